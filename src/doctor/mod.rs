//! Tries the settings of `serve` on the things that they name, before a buyer does.

mod database;
mod finding;
mod mail;
mod public_url;
mod stripe;

use finding::Finding;

use crate::clock::Clock;
use crate::context::settings::Settings;

/// Gives each line to `print` as soon as it is known, and returns whether there was no fault.
pub async fn run(
    settings: &Settings,
    mail_to: Option<&str>,
    clock: &Clock,
    mut print: impl FnMut(String),
) -> bool {
    let mut is_sound = true;
    let mut report = |subject, finding: Finding| {
        is_sound &= !finding.is_fault();
        print(finding.line(subject));
    };
    if let Err(advice) = settings.check() {
        report("settings", Finding::fault(advice));
    }
    for (subject, finding) in database::check(settings, clock).await {
        report(subject, finding);
    }
    report("public URL", public_url::check(settings.public_url.as_ref(), settings.is_live()));
    report("mail", mail::check(settings, mail_to).await);
    report("Stripe", stripe::check(settings, clock).await);
    is_sound
}
