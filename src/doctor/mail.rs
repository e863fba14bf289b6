//! The mail server.

use std::time::Duration;

use super::finding::Finding;
use crate::context::settings::Settings;
use crate::mail::{Letter, Mailer};

const TIMEOUT: Duration = Duration::from_secs(30);

pub async fn check(settings: &Settings, mail_to: Option<&str>) -> Finding {
    let mailer = match settings.mailer() {
        Ok(Some(mailer)) => mailer,
        Ok(None) => {
            let advice = "none will be sent; set --smtp-url and --mail-from".to_owned();
            return if mail_to.is_some() {
                Finding::Fault(advice)
            } else {
                Finding::Warning(advice)
            };
        }
        Err(advice) => return Finding::fault(advice),
    };
    tokio::time::timeout(TIMEOUT, try_out(&mailer, mail_to)).await.unwrap_or_else(|_| {
        Finding::fault(
            "the server did not answer; check the host and port in --smtp-url, and use smtps:// \
             for port 465",
        )
    })
}

async fn try_out(mailer: &Mailer, mail_to: Option<&str>) -> Finding {
    if let Err(error) = mailer.try_connecting().await {
        let advice = if error.status().is_some() {
            "the server refuses us; check the user and password in --smtp-url"
        } else if error.is_client() {
            "this port offers no encrypted login; use smtps://, or the port for STARTTLS, usually 587"
        } else {
            "cannot connect; check the host and port in --smtp-url, and the server's certificate. \
             Port 465 takes smtps://, and others smtp://"
        };
        return Finding::fault(format!("{advice} ({error})"));
    }
    let outcome = match mail_to {
        None => "the server answers; add --mail-to ADDRESS to send a mail".to_owned(),
        Some(to) => match mailer.send(test_letter(to)).await {
            Ok(()) => {
                format!("the server took a mail for {to}; see that it arrives, and not as spam")
            }
            Err(refusal) => {
                let remedy =
                    "check --mail-to, the login, and that the server may send for --mail-from";
                return Finding::fault(format!("{refusal}; {remedy}"));
            }
        },
    };
    if mailer.may_expose_password {
        return Finding::warning(format!("{outcome}. Add ?tls=required to keep the password safe"));
    }
    Finding::fine(outcome)
}

fn test_letter(to: &str) -> Letter {
    let text = "This is a test from boxoffice doctor. Tickets will come from the same sender.";
    Letter {
        id: crate::random::Random::system().id("mail"),
        to: to.to_owned(),
        subject: "Your box office can send mail".to_owned(),
        text: text.to_owned(),
        html: format!("<p>{text}</p>"),
        ..Letter::default()
    }
}
