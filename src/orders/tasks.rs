//! The jobs that a change to an order can queue. They are defined apart from the code that
//! runs them, since that code changes orders in turn.

use serde::{Deserialize, Serialize};

use crate::books::Order;
use crate::clock::Time;
use crate::context::Context;
use crate::db::Tx;
use crate::jobs::outbox::{self, Task};
use crate::problem::Result;

#[derive(Serialize, Deserialize)]
pub struct SendMail {
    pub id: String,
    pub order_id: String,
    pub news: News,
    /// The refunds that the news is about. Storage version 5 has none.
    pub refund_ids: Option<Vec<String>>,
}

/// The same, when a whole audience gets one. It has a worker of its own, so no ticket waits behind it.
#[derive(Serialize, Deserialize)]
pub struct SendBulkMail(pub SendMail);

impl Task for SendBulkMail {
    const KIND: &str = "send_bulk_mail";

    fn subject(&self) -> &str {
        &self.0.order_id
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    Tickets,
    Refund {
        amount: i64,
    },
    /// Money came that bought nothing, and is going back.
    Unhonoured {
        amount: i64,
    },
    /// A deposit, or a balance that came after the tickets.
    PaymentReceived {
        amount: i64,
    },
    /// A ticket has a new price. The order says if more is due.
    Repriced {
        refunded: i64,
    },
    /// A part-paid order has expired or been cancelled.
    DepositReturned {
        amount: i64,
    },
    ShowCancelled {
        show_id: String,
        amount: i64,
    },
    ShowMoved {
        show_id: String,
        previous_start: Time,
    },
    /// Goes to the address that was replaced.
    EmailChanged {
        previous: String,
    },
    Reminder {
        show_id: String,
        starts_at: Time,
    },
    Renewal,
    Invoice {
        id: String,
    },
    /// What staff have written to a show's audience.
    Message {
        id: String,
    },
    /// The links of all the coming orders that have this one's address.
    Links {
        locale: Option<String>,
    },
}

impl News {
    fn is_for_an_audience(&self) -> bool {
        use News::{Message, Reminder, Renewal, ShowCancelled, ShowMoved};
        matches!(
            self,
            ShowCancelled { .. } | ShowMoved { .. } | Reminder { .. } | Message { .. } | Renewal
        )
    }
}

#[derive(Serialize, Deserialize)]
pub struct SendRefund {
    pub order_id: String,
    pub refund_id: String,
}

/// Asks the provider what became of a payment.
#[derive(Serialize, Deserialize)]
pub struct SettlePayment {
    pub order_id: String,
    pub payment_id: String,
    /// Whether to stop it first, if the buyer could still pay.
    pub close: bool,
}

/// Turns the deposits of an order that has expired into refunds, and credits its invoices.
#[derive(Clone, Serialize, Deserialize)]
pub struct ReturnDeposits {
    pub order_id: String,
}

macro_rules! order_tasks {
    ($($task:ident $kind:literal),*) => {$(
        impl Task for $task {
            const KIND: &str = $kind;

            fn subject(&self) -> &str {
                &self.order_id
            }
        }
    )*};
}

order_tasks!(
    SendMail "send_mail",
    SendRefund "send_refund",
    SettlePayment "settle_payment",
    ReturnDeposits "return_deposits"
);

/// A mail to the buyer of each of these orders, which must have an address.
pub async fn tell_buyers(
    tx: &mut Tx,
    ctx: &Context,
    order_ids: Vec<String>,
    news: News,
) -> Result<()> {
    let mails = order_ids.into_iter().map(|order_id| (order_id, news.clone(), Vec::new()));
    queue_mail(tx, ctx, mails.collect()).await
}

/// Each is an order's id, its news, and the refunds that this is about.
async fn queue_mail(
    tx: &mut Tx,
    ctx: &Context,
    mails: Vec<(String, News, Vec<String>)>,
) -> Result<()> {
    if ctx.mailer.is_none() {
        return Ok(());
    }
    let mail = |(order_id, news, refund_ids)| SendMail {
        id: tx.random.id("mail"),
        order_id,
        news,
        refund_ids: Some(refund_ids),
    };
    let (bulk, single): (Vec<_>, Vec<_>) =
        mails.into_iter().map(mail).partition(|mail| mail.news.is_for_an_audience());
    outbox::enqueue_all(tx, &Vec::from_iter(bulk.into_iter().map(SendBulkMail))).await?;
    outbox::enqueue_all(tx, &single).await
}

impl Order {
    pub async fn tell_buyer(&self, tx: &mut Tx, ctx: &Context, news: News) -> Result<()> {
        Order::tell_each(tx, ctx, vec![(self, news)]).await
    }

    pub async fn tell_each(
        tx: &mut Tx,
        ctx: &Context,
        mut news: Vec<(&Order, News)>,
    ) -> Result<()> {
        news.retain(|(order, _)| order.buyer.email.is_some());
        let mail = |(order, news): (&Order, News)| {
            let refund_ids = order.refunds_behind(&news);
            (order.id.clone(), news, refund_ids)
        };
        queue_mail(tx, ctx, news.into_iter().map(mail).collect()).await
    }

    /// The newest refunds, if they add up to what the news says is going back.
    pub fn refunds_behind(&self, news: &News) -> Vec<String> {
        let mut left = match *news {
            News::Refund { amount } => amount,
            News::Unhonoured { amount }
            | News::Repriced { refunded: amount }
            | News::DepositReturned { amount }
            | News::ShowCancelled { amount, .. }
                if amount > 0 =>
            {
                amount
            }
            _ => return Vec::new(),
        };
        let mut ids = Vec::new();
        for refund in self.refunds.iter().rev().filter(|refund| refund.counts()) {
            ids.push(refund.id.clone());
            left -= refund.amount;
            if left == 0 {
                return ids;
            }
        }
        Vec::new()
    }
}
