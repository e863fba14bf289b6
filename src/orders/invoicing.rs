//! Drawing up invoices and credit notes, and numbering them without gaps.

use std::collections::HashMap;

use crate::books::{
    Invoice, InvoiceKind, InvoiceLine, InvoiceSeller, InvoiceTicket, Order, taxes_of, total_of,
};
use crate::clock::Time;
use crate::db::{Json, Tx};
use crate::language::Voice;
use crate::packages::Package;
use crate::problem::Result;
use crate::shows::Show;
use crate::venue::Profile;

impl Order {
    /// It has no number until the order is saved.
    pub(super) async fn add_invoice(
        &mut self,
        tx: &mut Tx,
        billing_address: String,
        due_at: Time,
    ) -> Result<()> {
        let invoice = self.draw_up(tx, self.lines_to_invoice()?, billing_address).await?;
        let amount_due = invoice.total.min(self.balance_due()).max(0);
        self.invoices.push(Invoice {
            amount_due,
            due_at: (amount_due > 0).then_some(due_at),
            ..invoice
        });
        Ok(())
    }

    pub(super) async fn add_credit_note_if_due(&mut self, tx: &mut Tx) -> Result<()> {
        let Some((lines, last)) = self.lines_to_credit().zip(self.invoices.last()) else {
            return Ok(());
        };
        let corrects = self.invoices_behind(&lines);
        let note = self.draw_up(tx, lines, last.billing_address.clone()).await?;
        self.invoices.push(Invoice { kind: InvoiceKind::CreditNote, corrects, ..note });
        Ok(())
    }

    async fn draw_up(
        &self,
        tx: &mut Tx,
        mut lines: Vec<InvoiceLine>,
        billing_address: String,
    ) -> Result<Invoice> {
        let profile = Profile::load(tx).await?;
        let shows = Show::find_each(tx, &Vec::from_iter(self.show_ids())).await?;
        let packages = Package::find_each(tx, &self.package_ids()).await?;
        let tickets = HashMap::<_, _>::from_iter(self.tickets.iter().map(|it| (&it.id, it)));
        for line in &mut lines {
            line.ticket = line.ticket_id.as_ref().and_then(|id| {
                let ticket = tickets.get(id)?;
                let show = shows.iter().find(|show| show.id == ticket.show_id)?;
                let package = packages.iter().find(|it| Some(&it.id) == ticket.package_id.as_ref());
                Some(InvoiceTicket {
                    show_id: show.id.clone(),
                    title: show.title.clone(),
                    starts_at: show.starts_at,
                    time_zone: show.time_zone.clone(),
                    label: ticket.label.clone(),
                    seat_id: ticket.seat_id,
                    ticket_type: ticket.ticket_type.clone(),
                    package: package.map(|package| package.title.clone()),
                })
            });
        }
        let Profile { name, address, contact_email, contact_phone, .. } = profile;
        let Profile { legal_name, tax_number, payment_details, locale, .. } = profile;
        let name = legal_name.or(name);
        Ok(Invoice {
            id: tx.random.id("inv"),
            kind: InvoiceKind::Invoice,
            number: 0,
            order_id: self.id.clone(),
            order_reference: self.reference.clone(),
            issued_at: tx.now,
            time_zone: shows.first().map_or("UTC", |show| &show.time_zone).to_owned(),
            locale: self.locale.clone().filter(|it| Voice::speaks(it)).unwrap_or(locale),
            seller: InvoiceSeller {
                name,
                address,
                contact_email,
                contact_phone,
                tax_number,
                payment_details,
            },
            billing_address,
            taxes: taxes_of(&lines),
            currency: self.currency.clone(),
            total: total_of(&lines),
            tax: lines.iter().map(|line| line.tax).sum(),
            amount_due: 0,
            due_at: None,
            corrects: Vec::new(),
            lines,
        })
    }
}

/// A sequence would lose a number at every rollback. This counter's row stays locked until the commit,
/// and rolls back with the document, so it is taken last and only by writes that issue one.
pub(super) async fn number_and_insert(
    tx: &mut Tx,
    invoice: &mut Invoice,
    position: i64,
) -> Result<()> {
    let next = tx.sql(
        "UPDATE invoice_counters SET last_number = last_number + 1 WHERE kind = $1 RETURNING last_number",
    );
    (invoice.number,) = next.bind(invoice.kind).one().await?;
    tx.sql(
        "INSERT INTO invoices (kind, number, order_id, position, total, document)
         VALUES ($1, $2, $3, $4, $5, $6)",
    )
    .bind(invoice.kind)
    .bind(invoice.number)
    .bind(&invoice.order_id)
    .bind(position)
    .bind(invoice.total)
    .bind(Json(&*invoice))
    .run()
    .await
    .map(drop)
}
