-- The answer as an LZ4 block, after its length in four bytes. Answers stored before keep their `body`.
ALTER TABLE idempotency_keys ADD COLUMN packed_body BLOB;
