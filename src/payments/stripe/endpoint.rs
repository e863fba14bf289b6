//! The parts of Stripe's API that we call. Stripe grants permissions and counts calls by these.

#[derive(Clone, Copy, Debug)]
pub enum Endpoint {
    OpenSession,
    ReadSession,
    ExpireSession,
    ListSessions,
    Refund,
    ListRefunds,
}

impl Endpoint {
    pub const COUNT: usize = Endpoint::ListRefunds as usize + 1;

    /// What a restricted key needs for it.
    pub fn permission(self) -> &'static str {
        match self {
            Endpoint::Refund | Endpoint::ListRefunds => "write permission for Charges and Refunds",
            _ => "write permission for Checkout Sessions",
        }
    }
}
