//! Who made a change, as the event log names them.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::caller::{Caller, Staff};

#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Actor {
    kind: ActorKind,
    /// The name of the staff key.
    #[schema(required)]
    name: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum ActorKind {
    Buyer,
    Staff,
    Provider,
    System,
}

impl Actor {
    /// For what a payment provider has told us.
    pub const PROVIDER: Actor = Actor { kind: ActorKind::Provider, name: None };
    /// For deadlines and other background work.
    pub const SYSTEM: Actor = Actor { kind: ActorKind::System, name: None };
}

impl Staff {
    pub fn actor(&self) -> Actor {
        Actor { kind: ActorKind::Staff, name: Some(self.name.clone()) }
    }
}

impl Caller {
    pub fn actor(&self) -> Actor {
        match self {
            Caller::Staff(staff) => staff.actor(),
            Caller::Anyone | Caller::Buyer(_) => Actor { kind: ActorKind::Buyer, name: None },
        }
    }
}
