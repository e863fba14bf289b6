//! A pass: an entry's show and number, signed. Nothing is stored for it until it opens a cart.

use crate::context::tokens::{Token, Tokens};
use crate::problem::{Code, Problem, Result};

#[derive(Clone)]
pub struct Pass {
    pub show_id: String,
    pub number: i64,
}

impl Pass {
    pub fn read(tokens: &Tokens, text: &str) -> Result<Pass> {
        Pass::of(tokens.verify(text.trim()))
    }

    pub fn of(token: Option<Token>) -> Result<Pass> {
        match token {
            Some(Token::Pass { show_id, number }) => Ok(Pass { show_id, number }),
            _ => Err(Code::QueuePassRequired.because("This is not a pass from this box office.")),
        }
    }

    pub fn for_show(self, show_id: &str) -> Result<Pass> {
        let foreign = || {
            Code::QueuePassRequired.because("This pass is for another show.").about_show(show_id)
        };
        (self.show_id == show_id).then_some(self).ok_or_else(foreign)
    }

    pub fn required(show_id: &str) -> Problem {
        let advice =
            "This show has a waiting room. Enter it, and bring its pass when it is your turn.";
        Code::QueuePassRequired.because(advice).about_show(show_id)
    }
}
