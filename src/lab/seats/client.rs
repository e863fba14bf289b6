//! One buyer's connections, and the steps that the strategies are made of.

use crate::db::Session;
use crate::lab::redis::Redis;
use crate::problem::Result;

pub const PARTY: usize = 4;

/// Neighbouring seats, in order of id.
pub type Seats = [i64; PARTY];

#[derive(sqlx::FromRow)]
pub struct Seat {
    pub id: i64,
    pub holder: Option<i64>,
    pub version: i64,
}

pub fn all_free(seats: &[Seat]) -> bool {
    seats.iter().all(|seat| seat.holder.is_none())
}

pub struct Client {
    pub id: i64,
    pub db: Session,
    pub redis: Redis,
    pub retries: u64,
    pub deadlocks: u64,
}

impl Client {
    pub async fn read(&mut self, seats: &Seats) -> Result<Vec<Seat>> {
        self.db.sql("SELECT * FROM {table} WHERE id = ANY($1)").bind_list(seats).all().await
    }

    /// Checks nothing.
    pub async fn write(&mut self, seats: &Seats) -> Result<()> {
        let sql = "UPDATE {table} SET holder = $2, version = version + 1 WHERE id = ANY($1)";
        self.db.sql(sql).bind_list(seats).bind(self.id).run().await.map(drop)
    }

    pub async fn write_and_commit(&mut self, seats: &Seats) -> Result<()> {
        self.db.begin().await?;
        self.write(seats).await?;
        self.db.commit().await
    }

    /// Books the seats if every one still has the version that was `seen`.
    pub async fn swap(&mut self, seats: &Seats, seen: &[Seat]) -> Result<bool> {
        self.db.begin().await?;
        let update = self.db.sql(
            "UPDATE {table} SET holder = $2, version = version + 1
             WHERE id = ANY($1) AND (id, version) IN (($3, $4), ($5, $6), ($7, $8), ($9, $10))",
        );
        let update = update.bind_list(seats).bind(self.id);
        let update = seen.iter().fold(update, |query, seat| query.bind(seat.id).bind(seat.version));
        let changed = update.run().await?;
        self.db.commit_if(changed == PARTY as u64).await
    }

    pub fn keys(&self, seats: &Seats) -> Vec<String> {
        seats.iter().map(|seat| self.redis.key(seat)).collect()
    }
}
