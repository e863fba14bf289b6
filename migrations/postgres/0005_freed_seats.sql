-- When the seat was last released, or its deadline brought forward: see src/seats/catch_up.rs.
-- Holds and sales leave it alone, so the index costs them nothing.
ALTER TABLE seats ADD COLUMN freed_at BIGINT;
CREATE INDEX seats_by_freeing ON seats (show_id, freed_at) WHERE freed_at IS NOT NULL;
