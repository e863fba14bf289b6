CREATE INDEX tickets_by_show ON tickets (show_id, id);

-- The server's version vector for a show: it has scans 1 to last_number of each device.
CREATE TABLE door_devices (
    show_id     TEXT NOT NULL REFERENCES shows ON DELETE CASCADE,
    device      TEXT NOT NULL,
    last_number INTEGER NOT NULL,
    PRIMARY KEY (show_id, device)
) STRICT, WITHOUT ROWID;

-- Each time that a guest passed a door. Rows are only added. Made WITHOUT ROWID, it would be
-- searched by show alone, and not through the index below.
CREATE TABLE scans (
    show_id    TEXT NOT NULL REFERENCES shows ON DELETE CASCADE,
    device     TEXT NOT NULL,
    number     INTEGER NOT NULL,
    scan_id    TEXT NOT NULL,
    -- No foreign key: what an offline door did is a fact, whatever has become of the ticket.
    ticket_id  TEXT NOT NULL,
    direction  TEXT NOT NULL,
    door       TEXT NOT NULL,
    scanned_at INTEGER NOT NULL,
    seen       TEXT NOT NULL,
    PRIMARY KEY (show_id, device, number)
) STRICT;
CREATE INDEX scans_by_ticket ON scans (show_id, ticket_id);

-- What a ticket's scans add up to. Whoever adds a scan holds this row's lock.
CREATE TABLE admissions (
    show_id          TEXT NOT NULL REFERENCES shows ON DELETE CASCADE,
    ticket_id        TEXT NOT NULL,
    inside           INTEGER NOT NULL DEFAULT FALSE,
    conflict         INTEGER NOT NULL DEFAULT FALSE,
    first_scanned_at INTEGER,
    last_scanned_at  INTEGER,
    last_door        TEXT,
    version          TEXT NOT NULL DEFAULT '{}',
    PRIMARY KEY (show_id, ticket_id)
) STRICT, WITHOUT ROWID;
