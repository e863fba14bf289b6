//! Which steps of a run would do the same in either order. Swapping those shows nothing new.
//!
//! It goes by whole tables, and so errs towards trying an order that makes no difference.

use std::collections::HashMap;

use super::steps::Step;
use super::tables::Tables;

/// A bit for each table, and one for all else that can be shared: locks on names, and the outside.
type Set = u128;
const ALL_ELSE: Set = 1 << 127;
/// Their new rows have new ids and no other key, so one insert never meets another.
const QUEUES: [&str; 2] = ["jobs", "new_events"];

#[derive(Clone, Copy, Default)]
pub struct Footprint {
    reads: Set,
    /// Takes or gives up a shared lock, as a foreign key does.
    shares: Set,
    /// Takes or gives up an exclusive one, as a write does.
    locks: Set,
    /// Without a lock that anybody could want.
    adds: Set,
    /// Only a commit changes what others read.
    publishes: Set,
}

impl Footprint {
    pub fn conflicts_with(&self, other: &Footprint) -> bool {
        let disturbs = |one: &Footprint, other: &Footprint| {
            one.locks & (other.locks | other.shares) != 0 || one.publishes & other.reads != 0
        };
        disturbs(self, other) || disturbs(other, self)
    }

    fn of_statement(sql: &str, tables: &Tables) -> Footprint {
        let words = Vec::from_iter(sql.split(|it: char| !it.is_alphanumeric() && it != '_'));
        let bit =
            |name: &str| tables.names.iter().position(|it| it == name).map_or(0, |it| 1 << it);
        let named = words.iter().fold(0, |set, word| set | bit(word));
        let linked = |from: fn(&(String, String)) -> [&String; 2]| {
            let links = tables.references.iter().map(from);
            links.filter(|link| named & bit(link[0]) != 0).fold(0, |set, link| set | bit(link[1]))
        };
        let has = |word| words.contains(&word);
        let mut it = Footprint { reads: named, ..Footprint::default() };
        if has("pg_advisory_xact_lock") {
            it.locks = ALL_ELSE;
        } else if has("INSERT") && !has("CONFLICT") && QUEUES.into_iter().any(has) {
            (it.shares, it.adds) = (named, named);
        } else if has("INSERT") {
            (it.locks, it.shares) = (named, linked(|(child, parent)| [child, parent]));
        } else if has("DELETE") {
            it.locks = named | linked(|(child, parent)| [parent, child]);
        } else if has("UPDATE") {
            it.locks = named;
        } else if has("SHARE") {
            it.shares = named;
        }
        it
    }

    pub fn of_each(steps: &[&Step], tables: &Tables) -> Vec<Footprint> {
        // What each connection's transaction has so far.
        let mut open = HashMap::<_, Footprint>::new();
        let footprint = |step: &&Step| {
            let Some(connection) = step.connection else {
                return Footprint { locks: ALL_ELSE, ..Footprint::default() };
            };
            let so_far = open.entry((step.actor, connection)).or_default();
            match &*step.what {
                "COMMIT" => Footprint {
                    publishes: so_far.locks | so_far.adds,
                    reads: 0,
                    ..std::mem::take(so_far)
                },
                "ROLLBACK" => Footprint { reads: 0, ..std::mem::take(so_far) },
                sql => {
                    let mut it = Footprint::of_statement(sql, tables);
                    // The statement after this one fixes what the whole snapshot will see.
                    let snapshot = if sql.contains("REPEATABLE READ") { Set::MAX } else { 0 };
                    it.reads |= std::mem::replace(&mut so_far.reads, snapshot);
                    so_far.locks |= it.locks;
                    so_far.shares |= it.shares;
                    so_far.adds |= it.adds;
                    it
                }
            }
        };
        steps.iter().map(footprint).collect()
    }
}
