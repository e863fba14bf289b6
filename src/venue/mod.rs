//! The venue itself: its profile, its colours and its pictures.

mod palette;
mod picture_file;
mod picture_routes;
mod pictures;
mod profile;
mod routes;

pub use palette::Palette;
pub use picture_file::PictureFile;
pub use pictures::{Picture, ReplacesPicture, Size};
pub use profile::Profile;
pub use routes::routes;
