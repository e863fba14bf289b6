pub mod export;
pub mod import;
pub mod layout;
