//! The conventions that every route shares.

mod body;
mod etag;
pub mod idempotency;
mod keys;
pub mod observe;
mod page;
mod params;
mod reply;
pub mod server;

pub use body::{File, Json, read_bytes};
pub use etag::{ETag, IfMatch, IfNoneMatch, OptionalIfMatch, Tagged};
pub use page::{List, Page};
pub use params::{Params, Path};
pub use reply::{Reply, csv_download};

pub type Routes = utoipa_axum::router::OpenApiRouter<crate::context::Ctx>;
