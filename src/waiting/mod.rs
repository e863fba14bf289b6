//! The routes of the waiting room and of the waiting list. Their rules are in `queue` and `waitlist`.

mod entries;
mod joining;
mod live;
mod room;

use axum::Extension;
use utoipa_axum::routes;

pub use live::take_samples;

use crate::http::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(room::enter_queue))
        .routes(routes!(room::get_queue))
        .routes(routes!(room::get_queue_place))
        .routes(routes!(live::get_queue_report))
        .routes(routes!(joining::join_waiting_list, entries::list_waiting_entries))
        .routes(routes!(entries::get_waiting_entry, entries::leave_waiting_list))
        .routes(routes!(joining::confirm_waiting_entry))
        .layer(Extension(room::Answers::default()))
}
