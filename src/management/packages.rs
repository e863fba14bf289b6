//! Deleting a package.

use axum::extract::State;
use axum::http::StatusCode;

use crate::auth::Admin;
use crate::context::Ctx;
use crate::http::{IfMatch, Path};
use crate::packages::Package;
use crate::problem::{Code, Result};

/// Delete a package that has no orders
#[utoipa::path(delete, path = "/v1/packages/{id}", tag = "Packages", security(("bearer" = ["admin"])),
    responses(
        (status = 204, description = "Gone, with its access codes"),
        (status = 409, description = "`wrong_state`: it has orders; make it `closed` instead"),
        (status = 412)))]
pub async fn delete_package(
    State(ctx): State<Ctx>,
    _: Admin,
    Path(id): Path<String>,
    if_match: IfMatch,
) -> Result<StatusCode> {
    ctx.db
        .write("delete_package", async move |tx| {
            let package = Package::load(tx, &id).await?;
            if_match.check(&package)?;
            // Its renewals go with it, so this waits for an offer that is being made.
            let delete = tx.sql("DELETE FROM packages WHERE id = $1 AND version = $2");
            delete.bind(&id).bind(package.etag.version).swap().await?;
            let sold = tx.sql("SELECT id FROM tickets WHERE package_id = $1 LIMIT 1").bind(&id);
            if sold.value::<String>().await?.is_some() {
                let advice = "This package has orders, whose renewal needs it. Close it instead.";
                return Err(Code::WrongState.because(advice));
            }
            Ok(StatusCode::NO_CONTENT)
        })
        .await
}
