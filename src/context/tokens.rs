//! Buyers' credentials. They are signed, so checking one needs no query and any replica can do it.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::db::Db;
use crate::problem::Result;

pub struct Tokens(Hmac<Sha256>);

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// Naming the show lets a hold find its hall without reading the cart first.
    Cart {
        cart_id: String,
        show_id: String,
    },
    Order {
        order_id: String,
        generation: i64,
    },
    /// From a waiting room.
    Pass {
        show_id: String,
        number: i64,
    },
    Waiting {
        entry_id: String,
    },
}

impl Tokens {
    /// The first process to start on a database chooses the secret for all of them.
    pub async fn load(db: &Db) -> Result<Tokens> {
        let (secret,): (String,) = db
            .write("load_token_secret", async |tx| {
let secret = tx.random.secret();
                tx.sql("INSERT INTO secrets (name, value) VALUES ('tokens', $1) ON CONFLICT DO NOTHING")
                    .bind(secret)
                    .run()
                    .await?;
                tx.sql("SELECT value FROM secrets WHERE name = 'tokens'").one().await
            })
            .await?;
        Ok(Tokens(Hmac::new_from_slice(secret.as_bytes()).expect("HMAC takes a key of any length")))
    }

    pub fn for_cart(&self, cart_id: &str, show_id: &str) -> String {
        self.sign(&format!("{cart_id}.{show_id}"))
    }

    pub fn for_order(&self, order_id: &str, generation: i64) -> String {
        self.sign(&format!("{order_id}.{generation}"))
    }

    pub fn for_pass(&self, show_id: &str, number: i64) -> String {
        self.sign(&format!("pass_{number}.{show_id}"))
    }

    pub fn for_waiting(&self, entry_id: &str) -> String {
        self.sign(&format!("{entry_id}.list"))
    }

    /// Stands for a network or email address in the database, and is of no use without the secret.
    pub fn pseudonym(&self, address: impl std::fmt::Display) -> String {
        let signature = self.0.clone().chain_update(format!("address {address}")).finalize();
        hex::encode(&signature.into_bytes()[..8])
    }

    fn sign(&self, claim: &str) -> String {
        let signature = self.0.clone().chain_update(claim).finalize().into_bytes();
        format!("{claim}.{}", hex::encode(&signature[..16]))
    }

    pub fn verify(&self, token: &str) -> Option<Token> {
        let (claim, signature) = token.rsplit_once('.')?;
        let signature: [u8; 16] = hex::FromHex::from_hex(signature).ok()?;
        self.0.clone().chain_update(claim).verify_truncated_left(&signature).ok()?;
        let (id, rest) = claim.split_once('.')?;
        Some(match (id.strip_prefix("pass_"), rest.parse()) {
            (Some(number), _) => {
                Token::Pass { show_id: rest.to_owned(), number: number.parse().ok()? }
            }
            (_, Ok(generation)) => Token::Order { order_id: id.to_owned(), generation },
            _ if rest == "list" => Token::Waiting { entry_id: id.to_owned() },
            _ => Token::Cart { cart_id: id.to_owned(), show_id: rest.to_owned() },
        })
    }
}
