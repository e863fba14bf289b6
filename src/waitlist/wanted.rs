//! What those on the list want. Many want the same, so only the first of each kind is looked at.

use super::entry::{Entry, Party};
use crate::clock::Time;
use crate::db::Conn;
use crate::problem::Result;
use crate::seats::Vacancy;
use crate::seats::areas::Area;
use crate::seats::best::Wish;
use crate::shows::Terms;
use crate::text;

pub enum Fit {
    Seats(Vec<i64>),
    Standing(Area),
}

impl Entry {
    /// The first entry in line, of those `made_before`, that `vacancy` suits, and the best places for it.
    pub async fn first_to_fit(
        conn: &mut Conn,
        terms: &Terms,
        made_before: Time,
        vacancy: &Vacancy,
    ) -> Result<Option<(Entry, Fit)>> {
        if vacancy.is_empty() {
            return Ok(None);
        }
        let kinds = conn.sql(
            "SELECT * FROM waiting_list WHERE id IN (
               SELECT min(id) FROM waiting_list
               WHERE waits_for IN ($1, (SELECT production_id FROM shows WHERE id = $1)) AND status = 'waiting'
                 AND created_at < $2
               GROUP BY quantity, accessible_quantity, category)
             ORDER BY id",
        );
        let kinds: Vec<Entry> = kinds.bind(&terms.show_id).bind(made_before).all().await?;
        Ok(kinds
            .into_iter()
            .find_map(|entry| entry.party.fit(terms, vacancy).map(|fit| (entry, fit))))
    }
}

impl Party {
    /// Nobody is offered standing places in a hall with seats, unless they have named the category.
    fn fit(&self, terms: &Terms, vacancy: &Vacancy) -> Option<Fit> {
        // It may have been asked for on another date, with other limits.
        if self.quantity > terms.most_for_one_party() {
            return None;
        }
        let allows = |category: &str| {
            self.category.as_ref().is_none_or(|wanted| text::same(wanted, category))
                && terms.price_list(false).find(category, None).is_ok()
        };
        let (quantity, accessible) = (self.quantity as usize, self.accessible_quantity as usize);
        let would_stand = accessible == 0 && (self.category.is_some() || !vacancy.has_seats());
        let has_room = |area: &&Area| area.remaining >= self.quantity && allows(&area.category);
        let area = vacancy.areas.iter().find(has_room).filter(|_| would_stand);
        let seats = vacancy.best(&Wish { quantity, accessible, allows: &allows });
        seats.map(Fit::Seats).or(area.cloned().map(Fit::Standing))
    }
}
