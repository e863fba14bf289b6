//! Deciding what to invoice and what to credit. Both follow from the difference between an order's
//! lines and its documents, so no change can forget a credit note, and no retry can make a second.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::invoice::{InvoiceKind, InvoiceLine, InvoiceTax};
use super::line::LineKind;
use super::order::Order;
use crate::problem::{Code, Result};

impl InvoiceLine {
    /// What is charged for. It has no show, so a ticket that only moves is not invoiced again.
    fn subject(&self) -> (LineKind, Option<String>) {
        (self.kind, self.ticket_id.clone())
    }
}

impl Order {
    /// Its invoices less its credit notes.
    pub fn amount_invoiced(&self) -> i64 {
        self.invoices.iter().map(|invoice| invoice.total).sum()
    }

    pub fn lines_to_invoice(&self) -> Result<Vec<InvoiceLine>> {
        if self.has_lapsed() {
            self.ensure_pending()?;
        }
        let none =
            || Code::NothingToInvoice.because("This order has nothing that is not invoiced.");
        Some(self.unbilled()).filter(|lines| !lines.is_empty()).ok_or_else(none)
    }

    /// What has been lowered since it was invoiced. What has been raised waits for an invoice.
    pub fn lines_to_credit(&self) -> Option<Vec<InvoiceLine>> {
        if self.invoices.is_empty() {
            return None;
        }
        let (unbilled, mut changes) = (self.unbilled(), HashMap::<_, [i64; 3]>::new());
        for line in &unbilled {
            let [amount, quantity, tax] = changes.entry(line.subject()).or_default();
            (*amount, *quantity, *tax) =
                (*amount + line.amount, *quantity + line.quantity, *tax + line.tax);
        }
        let (adjustments, charges): (Vec<_>, Vec<_>) =
            unbilled.iter().cloned().partition(|line| line.kind == LineKind::Adjustment);
        let (mut lines, raised): (Vec<_>, Vec<_>) =
            charges.into_iter().partition(|line| changes[&line.subject()] < [0; 3]);
        let adjusted = total_of(&adjustments);
        if adjusted + total_of(&raised) < 0 {
            // An amount comes first off what was never invoiced, and only the rest is credited.
            lines.extend(raised.into_iter().chain(adjustments));
        } else if adjusted >= 0 && !lines.is_empty() {
            // This much of these charges had been credited before.
            lines.extend(adjustments);
        }
        if lines.is_empty() {
            return None;
        }
        // No more can be credited than was invoiced: the rest was of something that had been raised.
        if self.amount_invoiced() + total_of(&lines) < 0 {
            lines = unbilled;
        }
        (total_of(&lines) <= 0).then_some(lines)
    }

    /// The numbers of the invoices that have these lines' tickets, or else of all.
    pub fn invoices_behind(&self, credited: &[InvoiceLine]) -> Vec<i64> {
        let tickets = HashSet::<_>::from_iter(credited.iter().map(InvoiceLine::subject));
        let invoices = self.invoices.iter().filter(|it| it.kind == InvoiceKind::Invoice);
        let mut behind = Vec::from_iter(invoices.clone());
        behind.retain(|it| it.lines.iter().any(|line| tickets.contains(&line.subject())));
        if behind.is_empty() {
            behind.extend(invoices);
        }
        behind.iter().map(|invoice| invoice.number).collect()
    }

    /// The order's lines less its documents', for each subject and rate. A lapsed order charges nothing.
    fn unbilled(&self) -> Vec<InvoiceLine> {
        let charged = self.lines.iter().filter(|_| !self.has_lapsed()).map(|line| InvoiceLine {
            kind: line.kind,
            ticket_id: line.ticket_id.clone(),
            quantity: line.quantity,
            amount: line.amount,
            tax: line.tax,
            tax_basis_points: line.tax_basis_points,
            ticket: None,
        });
        let billed = self.invoices.iter().flat_map(|invoice| &invoice.lines).cloned();
        let (mut sums, mut positions) = (Vec::new(), HashMap::new());
        for (line, sign) in charged.map(|it| (it, 1)).chain(billed.map(|it| (it, -1))) {
            let key = (line.subject(), line.tax_basis_points);
            let position = *positions.entry(key).or_insert_with(|| {
                sums.push(InvoiceLine {
                    quantity: 0,
                    amount: 0,
                    tax: 0,
                    ticket: None,
                    ..line.clone()
                });
                sums.len() - 1
            });
            let sum = &mut sums[position];
            sum.quantity += sign * line.quantity;
            sum.amount += sign * line.amount;
            sum.tax += sign * line.tax;
        }
        sums.retain(|sum| (sum.quantity, sum.amount, sum.tax) != (0, 0, 0));
        sums
    }
}

pub fn total_of(lines: &[InvoiceLine]) -> i64 {
    lines.iter().map(|line| line.amount).sum()
}

pub fn taxes_of(lines: &[InvoiceLine]) -> Vec<InvoiceTax> {
    let mut by_rate = BTreeMap::new();
    for &InvoiceLine { tax_basis_points, amount, tax, .. } in lines {
        let nothing = InvoiceTax { tax_basis_points, amount: 0, tax: 0 };
        let sum = by_rate.entry(tax_basis_points).or_insert(nothing);
        (sum.amount, sum.tax) = (sum.amount + amount, sum.tax + tax);
    }
    by_rate.into_values().collect()
}
