//! The write that takes a batch of payments, or records that they are to be opened at the provider.

use super::open;
use super::request::{NewPayment, TestOutcome};
use crate::auth::{Actor, Role};
use crate::books::{Method, Order, Payment, Sale};
use crate::clock::Time;
use crate::context::Ctx;
use crate::db::{BatchedWrite, Member, Tx};
use crate::http::Reply;
use crate::http::idempotency::{Keys, Once};
use crate::orders::tasks::News;
use crate::orders::{LockedOrder, OwnOrder};
use crate::problem::{Code, Result};
use crate::seats::places::Handover;
use crate::shows::{ShowStatus, Terms};

/// All of a batch are for orders with the same shows.
pub struct Paying {
    pub ctx: Ctx,
    pub own: OwnOrder,
    pub once: Once,
    pub asked: Result<NewPayment>,
}

/// No transaction calls the network, so one that needs the provider commits and says what to ask.
pub enum Next {
    Answer(Reply),
    Open(Box<Order>),
    Close(Box<Payment>),
}

enum Decision {
    /// Its money is already in hand.
    Take(Box<Payment>, Sale),
    /// The order has the change, and has yet to be saved.
    Open,
    Decline,
    Unchanged(Next),
}

struct Decided<'b> {
    member: &'b Member<Paying>,
    order: LockedOrder,
    shows: Vec<Terms>,
    by: Actor,
    decision: Decision,
}

impl AsRef<Once> for Paying {
    fn as_ref(&self) -> &Once {
        &self.once
    }
}

impl From<Reply> for Next {
    fn from(reply: Reply) -> Next {
        Next::Answer(reply)
    }
}

impl BatchedWrite for Paying {
    const NAME: &str = "pay_order";
    type Answer = Next;

    async fn write_all(tx: &mut Tx, batch: &[Member<Self>]) -> Result<()> {
        let keys = Keys::claim(tx, batch).await?;
        let mut asked = Vec::new();
        for member in Member::undecided(batch) {
            asked.extend(member.or_refuse(member.asked.clone()).map(|request| (member, request)));
        }
        if !asked.is_empty() {
            let mut decided = load_and_decide(tx, asked).await?;
            keep_places(tx, &mut decided).await?;
            save(tx, &batch[0].ctx, decided).await?;
        }
        keys.settle(tx, |next| if let Next::Answer(reply) = next { Some(reply) } else { None })
            .await
    }
}

async fn load_and_decide<'b>(
    tx: &mut Tx,
    asked: Vec<(&'b Member<Paying>, NewPayment)>,
) -> Result<Vec<Decided<'b>>> {
    let ids = Vec::from_iter(asked.iter().map(|(member, _)| &*member.own.id));
    let mut locked = LockedOrder::lock_each_at_gates(tx, &ids, &asked[0].0.own.show_ids).await?;
    let mut decided = Vec::new();
    for (member, request) in asked {
        let order = member.or_not_found(locked.remove(&member.own.id), "order");
        let Some((mut order, mut shows)) = order else { continue };
        if tx.is_shared && shows.iter().any(|terms| terms.status == ShowStatus::Cancelled) {
            member.send_alone();
            continue;
        }
        order.go_on_without_cancelled(tx, &member.ctx, &mut shows).await?;
        match member.or_refuse(member.decide(tx, request, &mut order, &shows).await) {
            Some(Decision::Unchanged(next)) => member.answer(next),
            Some(decision) => decided.push(Decided {
                member,
                order,
                shows,
                by: member.own.caller.actor(),
                decision,
            }),
            None => {}
        }
    }
    Ok(decided)
}

impl Paying {
    async fn decide(
        &self,
        tx: &mut Tx,
        request: NewPayment,
        order: &mut Order,
        shows: &[Terms],
    ) -> Result<Decision> {
        let Paying { ctx, own, once, .. } = self;
        let amount = order.amount_to_take(request.method, request.amount)?;
        shows.iter().try_for_each(Terms::ensure_goes_ahead)?;

        let mut fresh = Payment::new(&order.id, request.method, amount, &tx.moment());
        fresh.taken_by = own.caller.staff(Role::Seller).map(|staff| staff.name.clone());
        match order.open_payment().cloned() {
            Some(open) if open::is_being_opened_by_another(&open, once, tx.now) => {
                Err(open::in_progress())
            }
            Some(open) if (open.method, open.amount) != (fresh.method, fresh.amount) => {
                once.abandon(tx).await?;
                Ok(Decision::Unchanged(Next::Close(Box::new(open))))
            }
            Some(open) if open.session_id.is_some() => {
                Ok(Decision::Unchanged(open::opened(&open, once).into()))
            }
            open if request.method == Method::Online => {
                let return_url = request.return_url.unwrap_or_default();
                open::prepare(tx, ctx, order, open.unwrap_or(fresh), once, return_url).await?;
                Ok(Decision::Open)
            }
            _ if request.method == Method::Test
                && request.test_outcome == Some(TestOutcome::Decline) =>
            {
                fresh.fail();
                order.put_payment(fresh);
                Ok(Decision::Decline)
            }
            _ => {
                let sale = order.sale_by(Some(&fresh), shows, tx.now);
                Ok(Decision::Take(Box::new(fresh), sale))
            }
        }
    }
}

/// A sale turns its holds into sales, and a payment that opens makes them outlast it.
async fn keep_places(tx: &mut Tx, decided: &mut [Decided<'_>]) -> Result<()> {
    let (mut handovers, mut none_has_lapsed) = (Vec::new(), true);
    for Decided { order, decision, .. } in decided.iter() {
        let until = match decision {
            Decision::Take(_, Sale::Completes) => Time::FOREVER,
            Decision::Open if !order.has_been_paid() => order.holds_end(),
            _ => continue,
        };
        none_has_lapsed &= tx.now < order.holds_end();
        handovers.push(order.keeping_holds(until));
    }
    if none_has_lapsed && Handover::make_all(tx, &handovers).await? {
        return Ok(());
    }
    // Taking lapsed places again is for a lone request, which can wait for them.
    match decided {
        [Decided { order, shows, decision: Decision::Take(payment, sale), .. }]
            if !tx.is_shared =>
        {
            *sale = order.sell_for(tx, Some(payment), shows).await?;
            Ok(())
        }
        _ => Err(Order::expired()),
    }
}

async fn save(tx: &mut Tx, ctx: &Ctx, mut decided: Vec<Decided<'_>>) -> Result<()> {
    let mut news = Vec::new();
    for (index, Decided { order, decision, .. }) in decided.iter_mut().enumerate() {
        let Decision::Take(payment, sale) = decision else { continue };
        news.push(match sale {
            Sale::Completes => (index, News::Tickets),
            Sale::Stays => (index, News::PaymentReceived { amount: payment.amount }),
            Sale::PlacesLost | Sale::ShowCancelled => return Err(Order::expired()),
        });
        order.receive(Payment::clone(payment), *sale, tx.now);
    }
    LockedOrder::save_all(tx, decided.iter_mut().map(|it| (&mut it.order, &it.by)).collect())
        .await?;
    let news = news.into_iter().map(|(index, news)| (&*decided[index].order, news));
    Order::tell_each(tx, ctx, news.collect()).await?;
    for Decided { member, order, decision, .. } in decided {
        member.answer(match decision {
            Decision::Take(payment, _) => {
                Reply::ok(&order.payment(&payment.id)?.view()).created().into()
            }
            Decision::Open => Next::Open(Box::new(order.clone())),
            Decision::Decline => {
                let advice =
                    "The payment was declined. Try another card, under a new Idempotency-Key.";
                Reply::refused(&Code::PaymentDeclined.because(advice)).into()
            }
            Decision::Unchanged(next) => next,
        });
    }
    Ok(())
}
