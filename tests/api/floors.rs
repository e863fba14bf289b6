//! Each group of modules in `lib.rs` is a floor, which knows only of the floors below it.

use std::path::{Path, PathBuf};

/// The module that each table belongs to, where that is not below every module with SQL.
const TABLES: [(&str, &[&str]); 15] = [
    ("audience", &["reminders"]),
    ("waiting", &["queue_samples"]),
    ("renewals", &["renewals"]),
    ("letters", &["messages", "recoveries"]),
    ("venue", &["profile", "pictures"]),
    ("door", &["scans", "admissions", "door_devices"]),
    ("webhooks", &["webhooks", "deliveries"]),
    (
        "orders",
        &[
            "orders",
            "order_metadata",
            "tickets",
            "lines",
            "payments",
            "refunds",
            "allocations",
            "invoices",
            "invoice_counters",
        ],
    ),
    ("carts", &["carts", "promo_codes", "access_codes", "queue_passes"]),
    ("queue", &["queues", "queue_turns", "queue_addresses"]),
    ("packages", &["packages"]),
    ("seats", &["seats", "areas", "plans", "quotas", "quota_holds"]),
    // `waitlist` has the waiting list, but a show's terms say whether anybody is on it.
    ("shows", &["shows", "show_gates", "productions", "waiting_list"]),
    ("events", &["events", "new_events", "event_shows", "event_counter"]),
    ("jobs", &["jobs", "leases"]),
];

struct Module {
    name: String,
    floor: usize,
    files: Vec<(PathBuf, String)>,
}

fn modules() -> Vec<Module> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = std::fs::read_to_string(src.join("lib.rs")).unwrap();
    let mut modules = Vec::new();
    for (floor, group) in lib.rsplit("\n\n").enumerate() {
        for name in group.lines().filter_map(|line| line.strip_suffix(';')?.rsplit(' ').next()) {
            let files = [read(&src.join(name)), read(&src.join(format!("{name}.rs")))].concat();
            assert!(!files.is_empty(), "{name}");
            modules.push(Module { name: name.to_owned(), floor, files });
        }
    }
    modules
}

fn read(path: &Path) -> Vec<(PathBuf, String)> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| read(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(std::fs::read_to_string(path).map(|it| (path.to_owned(), it))),
    }
}

/// The names that follow `prefix`: one, or a list in braces.
fn named_after<'t>(prefix: &str, text: &'t str) -> Vec<&'t str> {
    let word =
        |text: &'t str| text.trim_start().split(|c: char| c != '_' && !c.is_alphanumeric()).next();
    let names = text.split(prefix).skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    names.filter_map(word).collect()
}

/// Fails if a file is found by `uses` to name a module that is not its own and not below it.
fn check(uses: impl Fn(&str) -> Vec<&str>) {
    let (modules, mut faults, mut seen) = (modules(), Vec::new(), 0);
    for module in &modules {
        for (path, text) in &module.files {
            let names = uses(text);
            for used in
                modules.iter().filter(|it| it.name != module.name && names.contains(&&*it.name))
            {
                seen += 1;
                faults.extend(
                    (used.floor >= module.floor).then(|| format!("{path:?} uses {}", used.name)),
                );
            }
        }
    }
    assert!(seen > 0 && faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_module_imports_only_from_the_floors_below() {
    check(|text| named_after("crate::", text));
}

#[test]
fn sql_names_only_its_modules_tables_and_those_below() {
    check(|text| {
        let named =
            ["FROM ", "JOIN ", "INTO ", "UPDATE "].map(|word| named_after(word, text)).concat();
        let used = TABLES.iter().filter(|(_, tables)| tables.iter().any(|it| named.contains(it)));
        used.map(|(module, _)| *module).collect()
    });
}

#[test]
fn the_rules_know_nothing_of_http_or_the_database() {
    for module in modules().iter().filter(|it| ["books", "pricing", "plans"].contains(&&*it.name)) {
        for (path, text) in &module.files {
            let names = named_after("crate::", text);
            assert!(!["db", "http", "context"].iter().any(|it| names.contains(it)), "{path:?}");
        }
    }
}
