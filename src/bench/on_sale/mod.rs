//! A whole on-sale through the waiting room: entering, the draw, buying while a crowd polls, and
//! selling out.

mod draw;
mod pressure;
mod room;
mod sell_out;

use std::fmt::{self, Display};

use serde::Serialize;

use super::Size;
use super::api::Api;
use super::server::OwnServer;
use crate::problem::Result;

#[derive(Serialize)]
pub struct Figures {
    draw: draw::Figures,
    pressure: pressure::Figures,
    sell_out: sell_out::Figures,
}

/// Returns the faults too. `server` is `None` with `--url`.
pub async fn run(
    api: &Api,
    size: Size,
    server: Option<&mut OwnServer>,
) -> Result<(Figures, Vec<String>)> {
    let mut faults = Vec::new();
    let draw = draw::run(api, size, server.as_deref(), &mut faults).await?;
    let pressure = pressure::run(api, size, &mut faults).await?;
    let sell_out = sell_out::run(api, size, server, &mut faults).await?;
    Ok((Figures { draw, pressure, sell_out }, faults))
}

impl Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}\n{}\n", self.draw, self.pressure, self.sell_out)
    }
}
