-- The spellings by which the buyer's name is found. SQL cannot work them out, so the server fills
-- in the null ones as it starts.
ALTER TABLE orders ADD COLUMN name_key TEXT;
CREATE INDEX orders_without_name_key ON orders (id) WHERE name_key IS NULL;

-- By which a door that got no answer recognises its own scan.
ALTER TABLE admissions ADD COLUMN last_scan_id TEXT;

-- A guest who is inside is scanned out even if the ticket has moved to another show.
CREATE INDEX tickets_by_id ON tickets (id);
