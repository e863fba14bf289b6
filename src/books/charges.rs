//! Adding the lines that take charges back. No show's part of an order ever falls below nothing.

use std::collections::{BTreeMap, HashMap};

use super::line::{Cause, Line, LineKind};
use super::order::Order;
use crate::clock::Time;
use crate::money;
use crate::pricing::included_tax;

/// The sum of the lines for one show, or for none, at one rate of tax.
struct Part {
    show_id: Option<String>,
    tax_basis_points: i64,
    amount: i64,
    tax: i64,
}

impl Part {
    fn lowered_by(&self, amount: i64, cause: Cause, now: Time) -> Line {
        // Whatever was rounded before, the last of a part takes the last of its tax, and no more.
        let tax = match amount == self.amount {
            true => self.tax,
            false => included_tax(amount, self.tax_basis_points).min(self.tax),
        };
        Line {
            kind: LineKind::Adjustment,
            cause,
            show_id: self.show_id.clone(),
            ticket_id: None,
            quantity: 0,
            amount: -amount,
            tax: -tax,
            tax_basis_points: self.tax_basis_points,
            created_at: now,
        }
    }
}

impl Order {
    /// The charges that no later line has reversed.
    pub(super) fn standing_charges(&self) -> impl Iterator<Item = &Line> {
        let subject = |line: &'_ Line| (line.kind, line.ticket_id.clone());
        let last: HashMap<_, _> = self.lines.iter().map(subject).zip(0..).collect();
        let lines = self.lines.iter().zip(0..);
        lines
            .filter(move |(line, index)| line.quantity > 0 && last[&subject(line)] == *index)
            .map(|(line, _)| line)
    }

    pub(super) fn reverse(&mut self, which: impl Fn(&Line) -> bool, cause: Cause, now: Time) {
        let charges = self.standing_charges().filter(|line| which(line));
        let reversals: Vec<_> = charges.map(|line| line.reversed(cause, now)).collect();
        self.lines.extend(reversals);
    }

    /// Lowers the order by `amount`, shared in proportion to each show's net. A donation goes last.
    pub(super) fn credit(&mut self, amount: i64, now: Time) {
        let rest = amount - self.lower(amount, Option::is_some, Cause::Refund, now);
        self.lower(rest, Option::is_none, Cause::Refund, now);
    }

    /// Follows `reverse`. Where an earlier credit has left a show less than was just reversed, the
    /// credit passes to the other shows, and what they cannot bear is the shortfall.
    pub(super) fn even_out(&mut self, cause: Cause, now: Time) {
        let mut to_pass_on = 0;
        for part in self.parts() {
            if part.amount < 0 || (part.amount == 0 && part.tax != 0) {
                self.lines.push(part.lowered_by(part.amount, cause, now));
                to_pass_on -= if part.show_id.is_some() { part.amount } else { 0 };
            }
        }
        self.lower(to_pass_on, Option::is_some, cause, now);
    }

    /// Returns how much of `amount` those parts could bear.
    fn lower(
        &mut self,
        amount: i64,
        by_show: fn(&Option<String>) -> bool,
        cause: Cause,
        now: Time,
    ) -> i64 {
        let mut parts = self.parts();
        parts.retain(|part| by_show(&part.show_id));
        let shares = money::share_out(amount, parts.iter().map(|part| part.amount));
        for (part, &share) in parts.iter().zip(&shares).filter(|(_, share)| **share > 0) {
            self.lines.push(part.lowered_by(share, cause, now));
        }
        shares.iter().sum()
    }

    fn parts(&self) -> Vec<Part> {
        let mut sums = BTreeMap::<_, (i64, i64)>::new();
        for line in &self.lines {
            let (amount, tax) = sums.entry((&line.show_id, line.tax_basis_points)).or_default();
            (*amount, *tax) = (*amount + line.amount, *tax + line.tax);
        }
        let part = |((show_id, tax_basis_points), (amount, tax)): ((&Option<_>, _), _)| Part {
            show_id: show_id.clone(),
            tax_basis_points,
            amount,
            tax,
        };
        sums.into_iter().map(part).collect()
    }
}
