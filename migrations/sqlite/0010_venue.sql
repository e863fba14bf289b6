CREATE TABLE pictures (
    id         TEXT PRIMARY KEY,
    media_type TEXT NOT NULL,
    file       BLOB NOT NULL,
    -- The copy for pages and mail. Null where the file itself will do.
    small_type TEXT,
    small_file BLOB
) STRICT;

-- One row.
CREATE TABLE profile (
    version        INTEGER NOT NULL,
    name           TEXT,
    colour         TEXT,
    address        TEXT,
    contact_email  TEXT,
    contact_phone  TEXT,
    website_url    TEXT,
    terms_url      TEXT,
    privacy_url    TEXT,
    locale         TEXT NOT NULL DEFAULT 'en',
    send_reminders INTEGER NOT NULL DEFAULT FALSE,
    logo           TEXT NOT NULL DEFAULT 'null'
) STRICT;
INSERT INTO profile (version) VALUES (1);

CREATE TABLE productions (
    id              TEXT PRIMARY KEY,
    version         INTEGER NOT NULL,
    title           TEXT NOT NULL,
    description     TEXT NOT NULL,
    running_minutes INTEGER,
    poster          TEXT NOT NULL
) STRICT;
ALTER TABLE shows ADD COLUMN production_id TEXT REFERENCES productions;
CREATE INDEX shows_by_production ON shows (production_id, starts_at) WHERE production_id IS NOT NULL;

ALTER TABLE carts ADD COLUMN buyer_phone TEXT;
ALTER TABLE orders ADD COLUMN buyer_phone TEXT;
ALTER TABLE orders ADD COLUMN locale TEXT;
ALTER TABLE orders ADD COLUMN terms_accepted_at INTEGER;
ALTER TABLE orders ADD COLUMN marketing_consent_at INTEGER;

-- The address in one letter case. The server fills it in with the name key, as it starts.
ALTER TABLE orders ADD COLUMN email_key TEXT;
UPDATE orders SET name_key = NULL WHERE name_key IS NOT NULL;
CREATE INDEX orders_by_email ON orders (email_key) WHERE email_key IS NOT NULL;

-- How often an address has been sent its links since a day began for it.
CREATE TABLE recoveries (
    pseudonym TEXT PRIMARY KEY,
    mails     INTEGER NOT NULL,
    since     INTEGER NOT NULL
) STRICT;
CREATE INDEX recoveries_by_age ON recoveries (since);

CREATE TABLE messages (
    id         TEXT PRIMARY KEY,
    show_id    TEXT NOT NULL REFERENCES shows ON DELETE CASCADE,
    subject    TEXT NOT NULL,
    text       TEXT NOT NULL,
    recipients INTEGER NOT NULL,
    sent_by    TEXT NOT NULL,
    created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX messages_by_show ON messages (show_id, id);

-- A show's audience is reminded once of each start that it has.
CREATE TABLE reminders (
    show_id   TEXT NOT NULL REFERENCES shows ON DELETE CASCADE,
    starts_at INTEGER NOT NULL,
    PRIMARY KEY (show_id, starts_at)
) STRICT;
