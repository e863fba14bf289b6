//! Plan files in and out, and where seats are drawn. Nothing here knows of shows or the database.

pub mod export;
pub mod import;
pub mod layout;
pub mod names;
