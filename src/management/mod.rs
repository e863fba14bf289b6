//! What spans features: editing, copying and cancelling shows, and deleting packages.

mod buyers;
mod cancel;
mod copy;
mod edit;
mod packages;

use utoipa_axum::routes;

pub use cancel::wind_up_show;

use crate::http::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(edit::edit_show, edit::delete_show))
        .routes(routes!(packages::delete_package))
        .routes(routes!(copy::copy_show))
        .routes(routes!(buyers::count_buyers))
        .routes(routes!(cancel::cancel_show))
        .routes(routes!(cancel::get_cancellation))
}
