ALTER TABLE shows ADD COLUMN queue_per_minute INTEGER;
ALTER TABLE shows ADD COLUMN queue_turn_seconds INTEGER NOT NULL DEFAULT 600;
ALTER TABLE shows ADD COLUMN queue_entries_per_address INTEGER NOT NULL DEFAULT 20;
ALTER TABLE shows ADD COLUMN max_seats_per_buyer INTEGER;
ALTER TABLE shows ADD COLUMN max_unpaid_per_address INTEGER;
ALTER TABLE shows ADD COLUMN no_single_seats INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE shows ADD COLUMN waiting_list INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE shows ADD COLUMN offer_seconds INTEGER NOT NULL DEFAULT 86400;

-- The shows that a cart has been shown a pass for, and the entry that it is an offer to.
ALTER TABLE carts ADD COLUMN passes_for TEXT NOT NULL DEFAULT '[]';
ALTER TABLE carts ADD COLUMN offered_to TEXT;
CREATE INDEX carts_by_offer ON carts (offered_to) WHERE offered_to IS NOT NULL;

-- A waiting room. An entry is only a number, which its pass carries.
CREATE TABLE queues (
    show_id          TEXT PRIMARY KEY REFERENCES shows ON DELETE CASCADE,
    seed             TEXT NOT NULL,
    entries          INTEGER NOT NULL DEFAULT 0,
    drawn            INTEGER,
    admitted_through INTEGER NOT NULL DEFAULT 0,
    -- The rate since moved_at, and what it had earned by then and not spent.
    per_minute       INTEGER NOT NULL DEFAULT 0,
    credit           INTEGER NOT NULL DEFAULT 0,
    moved_at         INTEGER NOT NULL DEFAULT 0,
    -- When it was last open with nobody waiting.
    clear_at         INTEGER NOT NULL DEFAULT 0
) STRICT;

-- The first position that was let in during each second.
CREATE TABLE queue_turns (
    show_id  TEXT NOT NULL REFERENCES queues ON DELETE CASCADE,
    began_at INTEGER NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (show_id, began_at)
) STRICT;

CREATE TABLE queue_addresses (
    show_id     TEXT NOT NULL REFERENCES queues ON DELETE CASCADE,
    pseudonym   TEXT NOT NULL,
    entries     INTEGER NOT NULL,
    last_number INTEGER NOT NULL,
    PRIMARY KEY (show_id, pseudonym)
) STRICT;

-- What each pass was last used for.
CREATE TABLE queue_passes (
    show_id  TEXT NOT NULL REFERENCES queues ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    cart_id  TEXT NOT NULL,
    order_id TEXT,
    PRIMARY KEY (show_id, number)
) STRICT;
CREATE INDEX queue_passes_by_cart ON queue_passes (cart_id);

-- For the staff's chart.
CREATE TABLE queue_samples (
    show_id     TEXT NOT NULL REFERENCES queues ON DELETE CASCADE,
    taken_at    INTEGER NOT NULL,
    waiting     INTEGER NOT NULL,
    admitted    INTEGER NOT NULL,
    holding     INTEGER NOT NULL,
    paid        INTEGER NOT NULL,
    places_left INTEGER NOT NULL,
    PRIMARY KEY (show_id, taken_at)
) STRICT;

CREATE TABLE waiting_list (
    -- Its order is the order of the line.
    id                  TEXT PRIMARY KEY,
    -- The date that was asked on, and then the date of the offer.
    show_id             TEXT NOT NULL,
    -- The id of that show or of its production.
    waits_for           TEXT NOT NULL,
    status              TEXT NOT NULL,
    email               TEXT NOT NULL,
    email_key           TEXT NOT NULL,
    -- A pseudonym of the network address that asked.
    client              TEXT,
    locale              TEXT,
    quantity            INTEGER NOT NULL,
    accessible_quantity INTEGER NOT NULL,
    category            TEXT,
    created_at          INTEGER NOT NULL,
    offer_ends_at       INTEGER
) STRICT;
CREATE INDEX waiting_list_in_line ON waiting_list (waits_for, status, id);
CREATE INDEX waiting_list_by_email ON waiting_list (email_key);
