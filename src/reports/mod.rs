//! Sums and exports.

mod lists;
mod sales;

use utoipa_axum::routes;

use crate::http::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sales::get_sales))
        .routes(routes!(sales::get_takings))
        .routes(routes!(lists::export_orders))
        .routes(routes!(lists::export_door_list))
}
