//! A show's plan as a whole: reading, replacing and copying it.

mod apply;
mod changes;
mod download;
mod store;
mod upload;
mod warnings;

use axum::Extension;
use utoipa_axum::routes;

pub(super) use store::{DEFAULT_CATEGORY, touch};
pub use store::{categories, copy, delete, seat_count};
pub use upload::{Conditions, UploadOptions, replace};

use crate::http::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(download::get_plan, upload::upload_plan))
        .layer(Extension(download::Encoded::default()))
        .routes(routes!(download::export_plan))
}
