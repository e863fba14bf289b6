pub mod checks;
pub mod clock;
pub mod decode;
pub mod ids;
pub mod money;
pub mod problem;
pub mod seats;
pub mod spreadsheet;
