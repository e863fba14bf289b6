//! Reaching the audience: messages, reminders, lost tickets and who wants news.

mod consents;
mod holders;
mod messages;
mod recover;
mod reminders;
mod trial;

use utoipa_axum::routes;

pub use reminders::queue_reminders;

use crate::http::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(messages::send_message, messages::list_messages))
        .routes(routes!(trial::preview_message))
        .routes(routes!(trial::test_message))
        .routes(routes!(recover::recover_orders))
        .routes(routes!(consents::export_consents))
}
