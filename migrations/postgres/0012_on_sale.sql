ALTER TABLE shows ADD COLUMN queue_per_minute BIGINT;
ALTER TABLE shows ADD COLUMN queue_turn_seconds BIGINT NOT NULL DEFAULT 600;
ALTER TABLE shows ADD COLUMN queue_entries_per_address BIGINT NOT NULL DEFAULT 20;
ALTER TABLE shows ADD COLUMN max_seats_per_buyer BIGINT;
ALTER TABLE shows ADD COLUMN max_unpaid_per_address BIGINT;
ALTER TABLE shows ADD COLUMN no_single_seats BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE shows ADD COLUMN waiting_list BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE shows ADD COLUMN offer_seconds BIGINT NOT NULL DEFAULT 86400;

-- The shows that a cart has been shown a pass for, and the entry that it is an offer to.
ALTER TABLE carts ADD COLUMN passes_for JSONB NOT NULL DEFAULT '[]';
ALTER TABLE carts ADD COLUMN offered_to TEXT COLLATE "C";
CREATE INDEX carts_by_offer ON carts (offered_to) WHERE offered_to IS NOT NULL;

-- A waiting room. An entry is only a number, which its pass carries.
CREATE TABLE queues (
    show_id          TEXT COLLATE "C" PRIMARY KEY REFERENCES shows ON DELETE CASCADE,
    seed             TEXT NOT NULL,
    entries          BIGINT NOT NULL DEFAULT 0,
    drawn            BIGINT,
    admitted_through BIGINT NOT NULL DEFAULT 0,
    -- The rate since moved_at, and what it had earned by then and not spent.
    per_minute       BIGINT NOT NULL DEFAULT 0,
    credit           BIGINT NOT NULL DEFAULT 0,
    moved_at         BIGINT NOT NULL DEFAULT 0,
    -- When it was last open with nobody waiting.
    clear_at         BIGINT NOT NULL DEFAULT 0
);

-- The first position that was let in during each second.
CREATE TABLE queue_turns (
    show_id  TEXT COLLATE "C" NOT NULL REFERENCES queues ON DELETE CASCADE,
    began_at BIGINT NOT NULL,
    position BIGINT NOT NULL,
    PRIMARY KEY (show_id, began_at)
);

CREATE TABLE queue_addresses (
    show_id     TEXT COLLATE "C" NOT NULL REFERENCES queues ON DELETE CASCADE,
    pseudonym   TEXT COLLATE "C" NOT NULL,
    entries     BIGINT NOT NULL,
    last_number BIGINT NOT NULL,
    PRIMARY KEY (show_id, pseudonym)
);

-- What each pass was last used for.
CREATE TABLE queue_passes (
    show_id  TEXT COLLATE "C" NOT NULL REFERENCES queues ON DELETE CASCADE,
    number   BIGINT NOT NULL,
    cart_id  TEXT COLLATE "C" NOT NULL,
    order_id TEXT COLLATE "C",
    PRIMARY KEY (show_id, number)
);
CREATE INDEX queue_passes_by_cart ON queue_passes (cart_id);

-- For the staff's chart.
CREATE TABLE queue_samples (
    show_id     TEXT COLLATE "C" NOT NULL REFERENCES queues ON DELETE CASCADE,
    taken_at    BIGINT NOT NULL,
    waiting     BIGINT NOT NULL,
    admitted    BIGINT NOT NULL,
    holding     BIGINT NOT NULL,
    paid        BIGINT NOT NULL,
    places_left BIGINT NOT NULL,
    PRIMARY KEY (show_id, taken_at)
);

CREATE TABLE waiting_list (
    -- Its order is the order of the line.
    id                  TEXT COLLATE "C" PRIMARY KEY,
    -- The date that was asked on, and then the date of the offer.
    show_id             TEXT COLLATE "C" NOT NULL,
    -- The id of that show or of its production.
    waits_for           TEXT COLLATE "C" NOT NULL,
    status              TEXT NOT NULL,
    email               TEXT NOT NULL,
    email_key           TEXT COLLATE "C" NOT NULL,
    -- A pseudonym of the network address that asked.
    client              TEXT COLLATE "C",
    locale              TEXT,
    quantity            BIGINT NOT NULL,
    accessible_quantity BIGINT NOT NULL,
    category            TEXT,
    created_at          BIGINT NOT NULL,
    offer_ends_at       BIGINT
);
CREATE INDEX waiting_list_in_line ON waiting_list (waits_for, status, id);
CREATE INDEX waiting_list_by_email ON waiting_list (email_key);
