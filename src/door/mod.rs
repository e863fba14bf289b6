//! The door: admitting guests, with a network or without. `docs/door.md` explains the design.

mod guests;
mod history;
mod reports;
mod scan;
mod store;
mod sync;
mod vector;

use utoipa_axum::routes;

use crate::http::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(scan::scan_ticket))
        .routes(routes!(sync::sync_scans))
        .routes(routes!(guests::find_guests))
        .routes(routes!(guests::get_door_list))
        .routes(routes!(reports::get_attendance))
        .routes(routes!(reports::list_conflicts))
}
