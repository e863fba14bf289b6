fn main() {
    // `sqlx::migrate!` embeds these folders, and cargo would not notice a new file in them.
    println!("cargo:rerun-if-changed=migrations");
}
