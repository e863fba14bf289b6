//! Allocating an order's money to its shows, so that each show's takings follow its lines.

use std::collections::BTreeMap;

use super::allocation::{Allocation, AllocationKind};
use super::order::Order;
use crate::clock::Time;
use crate::money;

type ByShow = BTreeMap<Option<String>, i64>;

impl Order {
    /// Shares out the payments and refunds that have no shares yet. Then no show has more money than
    /// its lines while another has less, so on a settled order each has exactly its own.
    pub fn allocate(&mut self, now: Time) {
        for payment in self.money_taken().cloned().collect::<Vec<_>>() {
            if !self.allocations.iter().any(|it| it.payment_id.as_ref() == Some(&payment.id)) {
                let wants = negated(self.surplus());
                let (shows, donation) = wants.into_iter().partition(|(show, _)| show.is_some());
                let shares = self.share(payment.amount, [shows, donation], &[]);
                self.record(Allocation::of(&payment), shares);
            }
        }
        for refund in self.refunds.clone() {
            let is_its = |it: &Allocation| it.refund_id.as_ref() == Some(&refund.id);
            if !self.allocations.iter().any(is_its) {
                let shares = self.share(
                    refund.amount,
                    [self.surplus(), self.held(|_| true)],
                    &refund.ticket_ids,
                );
                let allocation = Allocation {
                    kind: AllocationKind::Refund,
                    payment_id: refund.payment_id.clone(),
                    refund_id: Some(refund.id.clone()),
                    show_id: None,
                    amount: 0,
                    method: refund.method,
                    taken_by: None,
                    counted_at: None,
                };
                self.record(allocation, negated(shares));
            }
            for share in self.allocations.iter_mut().filter(|it| is_its(it)) {
                (share.taken_by, share.counted_at) = (refund.taken_by.clone(), refund.succeeded_at);
            }
        }
        while let Some((payment, pair)) = self.next_move() {
            let kind = AllocationKind::Move;
            self.record(Allocation { kind, counted_at: Some(now), ..payment }, pair);
        }
    }

    /// Shares `amount` within each set of limits in turn. Money that no show wants, like money of
    /// nothing, is counted with the first of `ticket_ids`, or else with the first ticket.
    fn share(&self, mut amount: i64, turns: [ByShow; 2], ticket_ids: &[String]) -> ByShow {
        let mut shares = ByShow::new();
        for limits in turns {
            let room = limits.iter().map(|(show, limit)| limit - shares.get(show).unwrap_or(&0));
            let parts = money::share_out(amount, room);
            for (show, part) in limits.into_keys().zip(parts).filter(|(_, part)| *part > 0) {
                *shares.entry(show).or_default() += part;
                amount -= part;
            }
        }
        if amount > 0 || shares.is_empty() {
            let named = self.tickets.iter().find(|ticket| Some(&ticket.id) == ticket_ids.first());
            let ticket = named.or(self.tickets.first());
            *shares.entry(ticket.map(|ticket| ticket.show_id.clone())).or_default() += amount;
        }
        shares
    }

    /// From a show with too much to one with too little, out of the newest payment that is there.
    fn next_move(&self) -> Option<(Allocation, ByShow)> {
        let surplus = self.surplus();
        let (from, spare) = surplus.iter().find(|(_, amount)| **amount > 0)?;
        let (to, lack) = surplus.iter().find(|(_, amount)| **amount < 0)?;
        self.payments.iter().rev().find_map(|payment| {
            let there = *self.held(|it| it.payment_id.as_ref() == Some(&payment.id)).get(from)?;
            let amount = there.min(*spare).min(-lack);
            let pair = ByShow::from([(from.clone(), -amount), (to.clone(), amount)]);
            (amount > 0).then(|| (Allocation::of(payment), pair))
        })
    }

    fn record(&mut self, like: Allocation, shares: ByShow) {
        let share = |(show_id, amount)| Allocation { show_id, amount, ..like.clone() };
        self.allocations.extend(shares.into_iter().map(share));
    }

    /// Each show's part of `money_held`.
    fn held(&self, which: impl Fn(&Allocation) -> bool) -> ByShow {
        let has_failed =
            |id: &String| self.refunds.iter().any(|refund| refund.id == *id && !refund.counts());
        let mut sums = ByShow::new();
        for share in &self.allocations {
            if which(share) && !share.refund_id.as_ref().is_some_and(has_failed) {
                *sums.entry(share.show_id.clone()).or_default() += share.amount;
            }
        }
        sums
    }

    /// The money that each show has beyond its lines.
    fn surplus(&self) -> ByShow {
        let mut sums = self.held(|_| true);
        for line in &self.lines {
            *sums.entry(line.show_id.clone()).or_default() -= line.amount;
        }
        sums
    }
}

fn negated(amounts: ByShow) -> ByShow {
    amounts.into_iter().map(|(show, amount)| (show, -amount)).collect()
}
