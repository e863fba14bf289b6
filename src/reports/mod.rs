//! Sums and exports. All money comes from `lines` and `allocations`, so no two can disagree.

mod daily;
mod door_list;
mod entries;
mod ledger;
mod ledger_rows;
mod order_list;
mod period;
mod sales;
mod takings;
mod tax;

use utoipa_axum::routes;

use crate::http::Routes;

pub fn routes() -> Routes {
    Routes::new()
        .routes(routes!(sales::get_sales))
        .routes(routes!(daily::get_daily_sales))
        .routes(routes!(takings::get_takings))
        .routes(routes!(entries::list_takings_entries))
        .routes(routes!(tax::get_tax))
        .routes(routes!(ledger::export_ledger))
        .routes(routes!(order_list::export_orders))
        .routes(routes!(door_list::export_door_list))
}
