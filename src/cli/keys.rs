//! `boxoffice keys`.

use clap::{Args, Subcommand};

use crate::auth::{Role, keys};
use crate::context::settings::DatabaseSettings;
use crate::db::Open;
use crate::problem::{Code, Result};

#[derive(Args)]
pub struct Keys {
    #[command(flatten)]
    database: DatabaseSettings,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Create a key and print it; it cannot be shown again
    Create {
        /// Who or what uses it; shown in the takings
        #[arg(long, env = "BOXOFFICE_NAME")]
        name: String,
        #[arg(long, env = "BOXOFFICE_ROLE")]
        role: Role,
    },
    /// List the keys, without their secrets
    List,
    /// Stop a key from working, at once and on every replica
    Revoke {
        /// Its id, or its name if no other working key has that
        key: String,
    },
}

impl Keys {
    pub async fn run(self) -> Result<()> {
        let db = match self.command {
            Command::Create { .. } => self.database.open(Open::AndMigrate).await?,
            _ => self.database.open(Open::Existing).await?,
        };
        match self.command {
            Command::Create { name, role } => {
                println!("{}", keys::create(&db, name, role).await?.key.unwrap_or_default());
            }
            Command::List => {
                for key in keys::all(&db).await? {
                    let state = if key.revoked_at.is_some() { "revoked" } else { "active" };
                    println!(
                        "{}  {:6}  {state:7}  {}",
                        key.id,
                        key.role.name(),
                        key.name.escape_debug()
                    );
                }
            }
            Command::Revoke { key: wanted } => {
                let mut found = keys::all(&db).await?;
                found.retain(|key| {
                    key.id == wanted || (key.name == wanted && key.revoked_at.is_none())
                });
                let [key] = found.as_slice() else {
                    let advice = format!(
                        "{} keys match; give an id from `boxoffice keys list`",
                        found.len()
                    );
                    return Err(Code::NotFound.because(advice));
                };
                keys::revoke(&db, key.id.clone()).await?;
            }
        }
        Ok(())
    }
}
