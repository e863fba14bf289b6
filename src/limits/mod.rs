//! What happens to a request before its route: the limits for each client address, and its lane.

mod address;
mod allowance;
mod bucket;
mod holders;
mod unpaid;

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{ConnectInfo, MatchedPath, Request};
use axum::http::Method;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use futures_util::StreamExt;
use moka::sync::Cache;

use crate::auth::Caller;
use crate::carts::Client;
use crate::context::Ctx;
use crate::db::Lane;
use crate::problem::Result;
use allowance::Allowance;
use holders::Holders;

const MAX_ADDRESSES: u64 = 50_000;

pub struct Limits {
    ctx: Ctx,
    allowances: Cache<IpAddr, Arc<Allowance>>,
    holders: Holders,
}

/// Marks a request for a page that is to be served without the database.
#[derive(Clone)]
pub struct OverLimit;

#[derive(Clone, Copy, PartialEq)]
enum Cost {
    /// Answered from memory, or asked by Stripe or a load balancer.
    Free,
    CachedRead,
    /// A read that only adorns a page, which is served plain rather than refused.
    Adornment,
    Read,
    Write,
    Stream,
}

fn classify(method: &Method, route: &str) -> (Lane, Cost) {
    let cost = if method.is_safe() { Cost::Read } else { Cost::Write };
    // The demo's sandbox has the same routes under a prefix.
    let route = route.find("/v1/").map_or(route, |start| &route[start..]);
    match route {
        "/readyz" | "/v1/providers/stripe/events" => (Lane::Paying, Cost::Free),
        "/v1/shows/{id}/availability" | "/v1/shows/{id}/queue" | "/v1/shows/{id}/queue/place" => {
            (Lane::Arriving, Cost::CachedRead)
        }
        "/v1/shows/{id}/availability/stream" => (Lane::Arriving, Cost::Stream),
        "/" | "/theme.css" => (Lane::Arriving, Cost::Adornment),
        "/v1/orders/recover" => (Lane::Arriving, cost),
        "/v1/carts/{id}/checkout" => (Lane::Paying, cost),
        _ if route.starts_with("/v1/orders/") || route.starts_with("/v1/providers/") => {
            (Lane::Paying, cost)
        }
        _ if route.starts_with("/v1/carts/") => (Lane::Holding, cost),
        "/metrics" => (Lane::Arriving, cost),
        _ if route.starts_with("/v1/") && route != "/v1/shop" => (Lane::Arriving, cost),
        _ => (Lane::Arriving, Cost::Free),
    }
}

/// The cart, order or payment of a request that leads to paying and takes no more places.
fn holder<'r>(parts: &'r Parts, caller: Option<&'r Caller>, lane: Lane) -> Option<&'r str> {
    let path = parts.uri.path();
    match caller {
        _ if lane == Lane::Arriving || path.contains("/holds") => None,
        Some(buyer @ Caller::Buyer(_)) => Some(buyer.id()),
        _ => path.strip_prefix("/v1/providers/stripe/return/").filter(|id| id.len() < 50),
    }
}

impl Limits {
    pub fn new(ctx: Ctx) -> Limits {
        let cache =
            Cache::builder().max_capacity(MAX_ADDRESSES).time_to_idle(Duration::from_secs(3600));
        Limits { ctx, allowances: cache.build(), holders: Holders::new() }
    }

    pub async fn apply(&self, request: Request, next: Next) -> Result<Response> {
        let (mut parts, body) = request.into_parts();
        let route = parts.extensions.get::<MatchedPath>().map_or("", MatchedPath::as_str);
        let (lane, cost) = classify(&parts.method, route);
        if cost == Cost::Adornment
            && self.allowance(&parts).is_some_and(|it| it.reads.take().is_err())
        {
            parts.extensions.insert(OverLimit);
        }
        if matches!(cost, Cost::Free | Cost::Adornment) {
            return Ok(lane.carry(next.run(Request::from_parts(parts, body))).await);
        }
        // An unknown credential is the route's to refuse, and counts like none.
        let caller = Caller::unless_doubtful(&mut parts, &self.ctx).await;
        if let Some(Caller::Staff(_)) = caller {
            return Ok(next.run(Request::from_parts(parts, body)).await);
        }
        let (allowance, db, mut stream) = (self.allowance(&parts), &self.ctx.db, None);
        let now = db.clock.now();
        if let Some(allowance) = &allowance {
            let paid = match cost {
                Cost::Write => allowance.writes.take(),
                Cost::Read | Cost::Free | Cost::Adornment => allowance.reads.take(),
                Cost::CachedRead => allowance.cached_read(now),
                Cost::Stream => allowance.stream().map(|open| stream = Some(open)),
            };
            match (paid, holder(&parts, caller.as_ref(), lane)) {
                (Err(refusal), Some(id)) => self.holders.excuse(db, id, allowance, refusal).await?,
                (paid, _) => paid?,
            }
            parts.extensions.insert::<Client>(allowance.client.for_one_request());
        }
        let response = lane.carry(next.run(Request::from_parts(parts, body))).await;
        if cost == Cost::CachedRead && response.status().is_client_error() {
            allowance.inspect(|allowance| allowance.count_miss(now));
        }
        Ok(match stream {
            Some(open) if response.status().is_success() => response.map(|body| {
                // The body owns the permit, which so lasts as long as the stream.
                Body::from_stream(body.into_data_stream().inspect(move |_| _ = open.num_permits()))
            }),
            _ => response,
        })
    }

    fn allowance(&self, parts: &Parts) -> Option<Arc<Allowance>> {
        let settings = &self.ctx.settings;
        let rate = std::num::NonZeroU32::new(settings.rate_limit)?;
        let ConnectInfo(peer) = parts.extensions.get::<ConnectInfo<SocketAddr>>()?;
        let address = address::of_client(peer.ip(), &parts.headers, &settings.trusted_proxy);
        Some(
            self.allowances
                .get_with(address, || Arc::new(Allowance::new(&self.ctx, address, rate))),
        )
    }
}
