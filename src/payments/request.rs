//! A request to pay, and what can be checked without the order.

use serde::Deserialize;
use utoipa::ToSchema;

use super::open;
use crate::auth::Role;
use crate::books::Method;
use crate::context::Context;
use crate::http::Json;
use crate::money;
use crate::orders::OwnOrder;
use crate::problem::{Checks, Problem, Result};

#[derive(Clone, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewPayment {
    /// `cash`, `terminal`, `transfer` and `comp` are for staff.
    pub method: Method,
    /// With `cash`, `terminal` and `transfer`, a part of `balance_due`. By default, all of it.
    #[schema(minimum = 1)]
    pub amount: Option<i64>,
    /// What the `test` method does.
    pub test_outcome: Option<TestOutcome>,
    /// Where a buyer goes after `stripe`: on this site, or one named by `--allow-origin`.
    #[schema(max_length = 2000)]
    pub return_url: Option<String>,
}

#[derive(Clone, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum TestOutcome {
    Approve,
    Decline,
}

impl NewPayment {
    /// What it gives has a `return_url`.
    pub fn read(ctx: &Context, own: &OwnOrder, body: &Json) -> Result<NewPayment> {
        let request: NewPayment = body.parse()?;
        check_method(ctx, own, request.method)?;
        check_amount(&request)?;
        let return_url = open::return_url(ctx, request.return_url.as_deref(), &own.id)?;
        Ok(NewPayment { return_url: Some(return_url), ..request })
    }
}

fn check_amount(request: &NewPayment) -> Result<()> {
    let Some(amount) = request.amount else { return Ok(()) };
    let mut checks = Checks::default();
    let advice = "is only for `cash`, `terminal` and `transfer`";
    checks.require(request.method.is_by_hand(), "/amount", advice);
    checks.number("/amount", amount, 1..=money::MAX_AMOUNT);
    checks.finish()
}

fn check_method(ctx: &Context, own: &OwnOrder, method: Method) -> Result<()> {
    if method.needs_staff() {
        return own.caller.require(Role::Seller).map(drop);
    }
    let offered = Method::offered_to_buyers(ctx).contains(&method);
    offered
        .then_some(())
        .ok_or_else(|| Problem::invalid("/method", "is not switched on; see GET /v1/shop"))
}

impl Method {
    pub fn offered_to_buyers(ctx: &Context) -> Vec<Method> {
        let online = ctx.provider.is_some().then_some(Method::Online);
        online
            .into_iter()
            .chain(ctx.settings.offers_test_payments().then_some(Method::Test))
            .collect()
    }
}
