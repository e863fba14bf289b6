//! The database, its durability and its clock.

use super::finding::Finding;
use crate::clock::{Clock, Time};
use crate::context::settings::Settings;
use crate::db::Schema;
use crate::db::inspect::{Medium, PostgresServer, Setup, SqliteFile, inspect};

/// Sales survive a minute, but a clock that is seconds out is not being kept right.
const MAX_SKEW_SECONDS: f64 = 5.0;

pub async fn check(settings: &Settings, clock: &Clock) -> Vec<(&'static str, Finding)> {
    let connections = settings.database.database_connections;
    let findings = match inspect(settings.database.url(settings.demo)).await {
        Err(problem) => vec![Finding::fault(problem)],
        Ok((_, Schema::TooNew)) => vec![Finding::fault(Schema::TOO_NEW)],
        Ok((Setup::Sqlite(file), schema)) => vec![
            usable(format!("SQLite at {}", file.path.display()), schema),
            durability_of_file(&file),
            Finding::fine("SQLite has no clock of its own to differ from"),
        ],
        Ok((Setup::Postgres(server), schema)) => vec![
            fitness(&server, schema, connections),
            durability_of_server(&server),
            skew(clock.now(), server.now),
        ],
    };
    ["database", "durability", "clock"].into_iter().zip(findings).collect()
}

fn usable(name: String, schema: Schema) -> Finding {
    let is_current = schema == Schema::Current;
    let state = if is_current { "up to date" } else { "to be created or updated by `serve`" };
    Finding::fine(format!("{name}; its tables are {state}"))
}

fn fitness(server: &PostgresServer, schema: Schema, connections: u32) -> Finding {
    let PostgresServer { version, encoding, max_connections, .. } = server;
    if server.read_only {
        Finding::fault("it is read-only, as a standby is; point --database-url at the primary")
    } else if encoding != "UTF8" {
        Finding::fault(format!("its encoding is {encoding}; create it with ENCODING 'UTF8'"))
    } else if schema != Schema::Current && !server.may_create_tables {
        Finding::fault("this user may not create tables; make it the owner of the database")
    } else if *max_connections <= connections.into() {
        Finding::fault(format!(
            "max_connections is {max_connections}; raise it, or lower --database-connections"
        ))
    } else {
        usable(format!("PostgreSQL {version}"), schema)
    }
}

fn durability_of_file(file: &SqliteFile) -> Finding {
    let risk = match file.medium {
        Medium::Disk => return Finding::fine("every commit is synced to disk"),
        Medium::Memory => "in memory, which a restart empties",
        Medium::Network => "on a network share, whose locks SQLite cannot rely on",
    };
    Finding::warning(format!("the file is {risk}; move it to a local disk"))
}

fn durability_of_server(server: &PostgresServer) -> Finding {
    let off = match (server.fsync, server.synchronous_commit.as_str()) {
        (false, _) => "fsync",
        (true, "off") => "synchronous_commit",
        (true, level) => {
            return Finding::fine(format!("fsync is on, synchronous_commit is {level}"));
        }
    };
    Finding::fault(format!("{off} is off, so a crash can lose paid orders; set it to on"))
}

fn skew(ours: Time, theirs: Time) -> Finding {
    let side = if ours < theirs { "behind" } else { "ahead of" };
    let seconds = ours.until(theirs).max(theirs.until(ours)).as_secs_f64();
    let text = format!("{seconds:.1} s {side} the database's");
    if seconds <= MAX_SKEW_SECONDS {
        return Finding::fine(text);
    }
    Finding::fault(format!("{text}; run NTP on both machines"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sound() -> PostgresServer {
        PostgresServer {
            encoding: "UTF8".into(),
            may_create_tables: true,
            max_connections: 100,
            fsync: true,
            synchronous_commit: "on".into(),
            ..PostgresServer::default()
        }
    }

    #[test]
    fn each_unfit_server_is_a_fault_that_names_its_cause() {
        let faults = |server| {
            [fitness(&server, Schema::MissingOrOld, 16), durability_of_server(&server)]
                .into_iter()
                .filter(Finding::is_fault)
                .map(|fault| fault.line(""))
                .collect::<String>()
        };
        assert_eq!(faults(sound()), "");
        for (server, cause) in [
            (PostgresServer { read_only: true, ..sound() }, "read-only"),
            (PostgresServer { encoding: "LATIN1".into(), ..sound() }, "LATIN1"),
            (PostgresServer { may_create_tables: false, ..sound() }, "create tables"),
            (PostgresServer { max_connections: 16, ..sound() }, "max_connections"),
            (PostgresServer { fsync: false, ..sound() }, "fsync is off"),
        ] {
            assert!(faults(server).contains(cause), "{cause}");
        }
    }
}
