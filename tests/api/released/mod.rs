//! What a release stored and promised still holds. The fixtures are in `tests/released/`.

mod answers;
mod description;
mod lines;
mod names;
mod recording;
mod unfinished;
mod upgraded;

fn fixture(format: i64, name: &str) -> String {
    let path = format!("{}/tests/released/{format}/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(&path).expect(&path)
}
