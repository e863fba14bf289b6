fn main() {
    // `sqlx::migrate!` embeds these folders, and cargo would not notice a new file in them.
    println!("cargo:rerun-if-changed=migrations");
    // Nor a new language. A debug build reads them from the disk.
    if std::env::var("PROFILE").is_ok_and(|profile| profile == "release") {
        println!("cargo:rerun-if-changed=web/locales");
    }
}
