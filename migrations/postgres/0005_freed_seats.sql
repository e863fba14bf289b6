-- When the seat was last released, or its deadline brought forward: see src/seats/catch_up.rs.
-- Taking a seat or keeping it longer leaves this alone, and so writes nothing to the index.
ALTER TABLE seats ADD COLUMN freed_at BIGINT;
CREATE INDEX seats_by_freeing ON seats (show_id, freed_at) WHERE freed_at IS NOT NULL;
