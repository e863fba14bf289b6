-- Names the run that has the job. Until run_at, nobody else may start it.
ALTER TABLE jobs ADD COLUMN claim TEXT;

-- The provider's words.
ALTER TABLE refunds ADD COLUMN failure_reason TEXT;
ALTER TABLE refunds ADD COLUMN pending_reason TEXT;

-- An unpaid order can become a new cart, which keeps its deadline.
ALTER TABLE orders ADD COLUMN reopened_as TEXT;
ALTER TABLE carts ADD COLUMN reopened INTEGER NOT NULL DEFAULT 0;

ALTER TABLE orders ADD COLUMN email_changes TEXT NOT NULL DEFAULT '[]';

-- The cart, order or show that the answer is about, by which erasing a buyer finds it.
ALTER TABLE idempotency_keys ADD COLUMN subject TEXT;
UPDATE idempotency_keys
SET subject = COALESCE(body ->> 'order_id', body -> 'cart' ->> 'id', body ->> 'id');
CREATE INDEX idempotency_keys_by_subject ON idempotency_keys (subject);

-- Staff chose the deadline, so it can move with the show. Until now only its length told.
ALTER TABLE orders ADD COLUMN on_collection INTEGER NOT NULL DEFAULT FALSE;
UPDATE orders SET on_collection = TRUE
WHERE status = 'pending' AND version > 1
  AND expires_at <> created_at + (SELECT payment_seconds * 1000 FROM shows WHERE shows.id = show_id);

-- When the tickets were last mailed again, and of which version of the order.
ALTER TABLE orders ADD COLUMN resent_at INTEGER;
ALTER TABLE orders ADD COLUMN resent_version INTEGER;
