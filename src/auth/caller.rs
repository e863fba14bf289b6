//! Extractors that turn `Authorization: Bearer …` into a caller.

use axum::extract::FromRequestParts;
use axum::http::header;
use axum::http::request::Parts;
use futures_util::future::BoxFuture;
use secrecy::ExposeSecret;
use serde::Serialize;
use utoipa::ToSchema;

use super::keys::{self, Role};
use crate::context::Ctx;
use crate::context::tokens::Token;
use crate::db::Lane;
use crate::problem::{Code, Problem, Result};

#[derive(Clone)]
pub enum Caller {
    Anyone,
    Buyer(Token),
    Staff(Staff),
}

#[derive(Clone, Serialize, ToSchema)]
pub struct Staff {
    /// The key's id.
    pub id: String,
    pub name: String,
    pub role: Role,
}

impl Caller {
    /// The caller, if they hold a staff key that includes this role.
    pub fn staff(&self, role: Role) -> Option<&Staff> {
        match self {
            Caller::Staff(staff) if staff.role.includes(role) => Some(staff),
            _ => None,
        }
    }

    pub fn is_seller(&self) -> bool {
        self.staff(Role::Seller).is_some()
    }

    pub fn is_only_viewer(&self) -> bool {
        matches!(self, Caller::Staff(Staff { role: Role::Viewer, .. }))
    }

    pub fn is_admin(&self) -> bool {
        self.staff(Role::Admin).is_some()
    }

    pub fn require(&self, role: Role) -> Result<&Staff> {
        self.staff(role).ok_or_else(|| match self {
            Caller::Anyone => Caller::unknown(),
            _ => Code::Forbidden.because(format!(
                "This needs a staff key: {}.",
                match role {
                    Role::Door => "door, seller or admin",
                    Role::Viewer => "viewer, seller or admin",
                    Role::Seller => "seller or admin",
                    Role::Admin => "admin",
                }
            )),
        })
    }

    /// A buyer's token, which may reach only its own; or `None` for staff of `role`, who may reach any.
    pub fn token_unless(&self, role: Role) -> Result<Option<&Token>> {
        match self {
            Caller::Buyer(token) => Ok(Some(token)),
            _ => self.require(role).map(|_| None),
        }
    }

    /// Whom an idempotency key belongs to.
    pub fn id(&self) -> &str {
        match self {
            Caller::Anyone | Caller::Buyer(Token::Pass { .. } | Token::Waiting { .. }) => "",
            Caller::Buyer(Token::Cart { cart_id: id, .. } | Token::Order { order_id: id, .. })
            | Caller::Staff(Staff { id, .. }) => id,
        }
    }

    pub fn unknown() -> Problem {
        Code::Unauthorized.because(
            "Send Authorization: Bearer with a staff key or a buyer's token that is still valid.",
        )
    }

    /// The caller, unless finding out takes a query for a key that is probably made up.
    pub async fn unless_doubtful(parts: &mut Parts, ctx: &Ctx) -> Option<Caller> {
        Caller::of(parts, ctx, UnlistedKey::Refuse).await.ok()
    }

    async fn of(parts: &mut Parts, ctx: &Ctx, unlisted: UnlistedKey) -> Result<Caller> {
        if let Some(known) = parts.extensions.get::<Caller>() {
            return Ok(known.clone());
        }
        let Some(header) = parts.headers.get(header::AUTHORIZATION) else {
            return Ok(Caller::Anyone);
        };
        let caller = Caller::identify(ctx, header.to_str().unwrap_or_default(), unlisted).await?;
        parts.extensions.insert(caller.clone());
        Ok(caller)
    }

    async fn identify(ctx: &Ctx, authorization: &str, unlisted: UnlistedKey) -> Result<Caller> {
        let secret = match authorization.split_once(' ') {
            Some((scheme, secret)) if scheme.eq_ignore_ascii_case("bearer") => secret.trim(),
            _ => return Err(Caller::unknown()),
        };
        if let Some(token) = ctx.tokens.verify(secret) {
            return Ok(Caller::Buyer(token));
        }
        Caller::with_key(ctx, secret, unlisted).await
    }

    /// Boxed, or every route would have its own copy of the look-up.
    fn with_key<'a>(
        ctx: &'a Ctx,
        secret: &'a str,
        unlisted: UnlistedKey,
    ) -> BoxFuture<'a, Result<Caller>> {
        Box::pin(async move {
            // Comparing hashes gives nothing away by how long it takes.
            let hash = keys::hash(secret);
            if ctx.settings.admin_key.iter().any(|key| keys::hash(key.expose_secret()) == hash) {
                let (id, name) = ("admin-key".to_owned(), "admin".to_owned());
                return Ok(Caller::Staff(Staff { id, name, role: Role::Admin }));
            }
            // Staff must not queue behind a crowd, nor may made-up keys crowd out payments.
            let lane = match (keys::is_listed(ctx, &hash).await, unlisted) {
                (true, _) => Lane::Paying,
                (false, UnlistedKey::LookUp) => Lane::Arriving,
                (false, UnlistedKey::Refuse) => return Err(Caller::unknown()),
            };
            let key = lane.carry(async { keys::find(&mut ctx.db.read().await?, &hash).await });
            let key = key.await?.ok_or_else(Caller::unknown)?;
            Ok(Caller::Staff(Staff { id: key.id, name: key.name, role: key.role }))
        })
    }
}

enum UnlistedKey {
    /// It may be newer than the list.
    LookUp,
    Refuse,
}

impl FromRequestParts<Ctx> for Caller {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<Caller> {
        Caller::of(parts, ctx, UnlistedKey::LookUp).await
    }
}

/// Anyone but a viewer, whose key would otherwise hold seats and be spared the limits as staff are.
pub struct Shopper(pub Caller);

impl FromRequestParts<Ctx> for Shopper {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<Shopper> {
        match Caller::from_request_parts(parts, ctx).await? {
            caller if caller.is_only_viewer() => {
                Err(Code::Forbidden.because("This key only reads."))
            }
            caller => Ok(Shopper(caller)),
        }
    }
}

/// Staff of any role.
impl FromRequestParts<Ctx> for Staff {
    type Rejection = Problem;

    async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<Staff> {
        match Caller::from_request_parts(parts, ctx).await? {
            Caller::Staff(staff) => Ok(staff),
            other => other.require(Role::Door).cloned(),
        }
    }
}

macro_rules! role_extractors {
    ($($role:ident),*) => {$(
        /// Staff whose role includes this one.
        #[derive(Clone)]
        pub struct $role(pub Staff);

        impl FromRequestParts<Ctx> for $role {
            type Rejection = Problem;

            async fn from_request_parts(parts: &mut Parts, ctx: &Ctx) -> Result<Self> {
                let caller = Caller::from_request_parts(parts, ctx).await?;
                caller.require(Role::$role).cloned().map($role)
            }
        }
    )*};
}

role_extractors!(Door, Viewer, Seller, Admin);
