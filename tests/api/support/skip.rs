use std::io::Write;

/// Says that the running test, or a part of it, did not run. `eprintln!` would be captured.
pub fn skipped(because: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    let line = format!("SKIPPED {test}: {because}\n");
    std::io::stderr().write_all(line.as_bytes()).unwrap();
}
