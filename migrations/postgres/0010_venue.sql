CREATE TABLE pictures (
    id         TEXT COLLATE "C" PRIMARY KEY,
    media_type TEXT NOT NULL,
    file       BYTEA NOT NULL,
    -- The copy for pages and mail. Null where the file itself will do.
    small_type TEXT,
    small_file BYTEA
);

-- One row.
CREATE TABLE profile (
    version        BIGINT NOT NULL,
    name           TEXT,
    colour         TEXT,
    address        TEXT,
    contact_email  TEXT,
    contact_phone  TEXT,
    website_url    TEXT,
    terms_url      TEXT,
    privacy_url    TEXT,
    locale         TEXT NOT NULL DEFAULT 'en',
    send_reminders BOOLEAN NOT NULL DEFAULT FALSE,
    logo           JSONB NOT NULL DEFAULT 'null'
);
INSERT INTO profile (version) VALUES (1);

CREATE TABLE productions (
    id              TEXT COLLATE "C" PRIMARY KEY,
    version         BIGINT NOT NULL,
    title           TEXT NOT NULL,
    description     TEXT NOT NULL,
    running_minutes BIGINT,
    poster          JSONB NOT NULL
);
ALTER TABLE shows ADD COLUMN production_id TEXT COLLATE "C" REFERENCES productions;
CREATE INDEX shows_by_production ON shows (production_id, starts_at) WHERE production_id IS NOT NULL;

ALTER TABLE carts ADD COLUMN buyer_phone TEXT;
ALTER TABLE orders ADD COLUMN buyer_phone TEXT;
ALTER TABLE orders ADD COLUMN locale TEXT;
ALTER TABLE orders ADD COLUMN terms_accepted_at BIGINT;
ALTER TABLE orders ADD COLUMN marketing_consent_at BIGINT;

-- The address in one letter case. The server fills it in with the name key, as it starts.
ALTER TABLE orders ADD COLUMN email_key TEXT COLLATE "C";
UPDATE orders SET name_key = NULL WHERE name_key IS NOT NULL;
CREATE INDEX orders_by_email ON orders (email_key) WHERE email_key IS NOT NULL;

-- How often an address has been sent its links since a day began for it.
CREATE TABLE recoveries (
    pseudonym TEXT COLLATE "C" PRIMARY KEY,
    mails     BIGINT NOT NULL,
    since     BIGINT NOT NULL
);
CREATE INDEX recoveries_by_age ON recoveries (since);

CREATE TABLE messages (
    id         TEXT COLLATE "C" PRIMARY KEY,
    show_id    TEXT COLLATE "C" NOT NULL REFERENCES shows ON DELETE CASCADE,
    subject    TEXT NOT NULL,
    text       TEXT NOT NULL,
    recipients BIGINT NOT NULL,
    sent_by    TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX messages_by_show ON messages (show_id, id);

-- A show's audience is reminded once of each start that it has.
CREATE TABLE reminders (
    show_id   TEXT COLLATE "C" NOT NULL REFERENCES shows ON DELETE CASCADE,
    starts_at BIGINT NOT NULL,
    PRIMARY KEY (show_id, starts_at)
);
