//! The step that invoices, and what must hold of an order's documents.

use super::order::OrderCopy;
use super::steps::Outcome;
use super::theatre::Theatre;
use crate::support::*;

impl Theatre {
    pub async fn invoice(&mut self) -> Option<Outcome> {
        let is_behind = |it: &OrderCopy| !it.invoices.is_empty() && it.invoiced() < it.net();
        let old = self.any_order_but_rather(|order| !order.has_lapsed(), is_behind)?;
        let answer = self.post(&old, "invoices", json!({ "billing_address": "A school" })).await;
        assert_eq!(self.read(&old.id).await.invoiced(), old.net(), "{old:#?}");
        if answer["code"] == "nothing_to_invoice" {
            let has_note = old.invoices.iter().any(|it| it.kind == "credit_note");
            return has_note.then_some("an order with a credit note has nothing to invoice");
        }
        answer.is(201);
        Some(if old.invoices.is_empty() {
            "an order is invoiced"
        } else {
            "an order is invoiced again"
        })
    }

    /// Then the documents add up to the books, also in their tax at each rate.
    pub async fn invoice_the_rest(&mut self) {
        for order in self.orders.clone() {
            self.post(&order, "invoices", json!({ "billing_address": "A school" })).await;
        }
        let mut by_rate = std::collections::BTreeMap::<_, [i64; 2]>::new();
        let mut add = |sum: &Value, amount: &str, sign: i64| {
            let entry = by_rate.entry(sum["tax_basis_points"].as_i64().unwrap_or(0)).or_default();
            for (side, member) in entry.iter_mut().zip([amount, "tax"]) {
                *side += sign * sum[member].as_i64().unwrap();
            }
        };
        for kind in ["invoice", "credit_note"] {
            let series = self.app.get(format!("/v1/invoices?kind={kind}&limit=1000")).admin().await;
            let taxes = series["items"].as_array().unwrap().iter().map(|it| &it["taxes"]);
            taxes.flat_map(|it| it.as_array().unwrap()).for_each(|sum| add(sum, "amount", 1));
        }
        let report = self.app.get("/v1/tax").admin().await.is(200);
        report["items"].as_array().unwrap().iter().for_each(|sum| add(sum, "gross", -1));
        assert!(by_rate.values().all(|difference| *difference == [0, 0]), "{by_rate:?}");
    }
}

pub fn follows_the_lines(earlier: &[OrderCopy], orders: &[OrderCopy]) {
    for (old, new) in earlier.iter().zip(orders).filter(|(old, _)| !old.invoices.is_empty()) {
        assert!(new.invoices.starts_with(&old.invoices), "{old:#?} became {new:#?}");
        assert!((0..=new.net()).contains(&new.invoiced()), "{new:#?}");
        let has_ended = old.status == "expired" || new.has_lapsed();
        let only_fell =
            !new.lines[old.lines.len()..].iter().any(|it| it.cause == "reprice" && it.amount > 0);
        if old.invoiced() == old.net() && only_fell && !has_ended {
            assert_eq!(new.invoiced(), new.net(), "{new:#?}");
        }
    }
    for kind in ["invoice", "credit_note"] {
        let series = orders.iter().flat_map(|order| &order.invoices).filter(|it| it.kind == kind);
        let mut numbers = Vec::from_iter(series.map(|document| document.number));
        numbers.sort();
        assert_eq!(numbers, Vec::from_iter(1..=numbers.len() as i64));
    }
}
