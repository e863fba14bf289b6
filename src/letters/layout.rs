//! Lays a letter out, as text and as HTML. Mail programs want tables, and styles on each element.

use maud::{DOCTYPE, Markup, html};

use super::letterhead::Letterhead;
use crate::language::say;
use crate::mail::{File, Letter};
use crate::venue::Palette;

const SANS: &str = "font-family:-apple-system,'Segoe UI',Helvetica,Arial,sans-serif;";
const SERIF: &str = "font-family:Georgia,'Times New Roman',serif;";
const MUTED: &str = "color:#685a52;font-size:14px;";
const PARAGRAPH: &str = "margin:0 0 14px;";

#[derive(Default)]
pub struct Content {
    pub subject: String,
    pub heading: String,
    pub paragraphs: Vec<String>,
    pub links: Vec<Link>,
    pub dates: Vec<Date>,
    pub small_print: Vec<String>,
    pub calendar: Option<File>,
}

pub struct Link {
    /// What it leads to, where there are several.
    pub about: Option<String>,
    pub label: String,
    pub url: String,
}

/// The tickets for one show.
pub struct Date {
    /// Where there are several.
    pub heading: Option<String>,
    pub tickets: Vec<Printed>,
    /// Says how many more there are.
    pub rest: Option<String>,
}

pub struct Printed {
    pub title: String,
    pub when_and_where: String,
    pub place: String,
    pub price: String,
    pub code: String,
    pub qr: File,
}

impl Letterhead {
    pub fn letter(self, id: String, to: String, content: Content) -> Letter {
        let (text, html) = (text(&self, &content), html(&self, &content));
        let codes = content.dates.into_iter().flat_map(|date| date.tickets).map(|ticket| ticket.qr);
        Letter {
            id,
            to,
            subject: content.subject,
            text,
            html,
            images: codes.chain(self.logo).collect(),
            attachment: content.calendar,
            sender_name: self.profile.name,
            reply_to: self.profile.contact_email,
        }
    }
}

fn text(head: &Letterhead, content: &Content) -> String {
    let lead_in = |label: &str| say!(head.voice, "mail-lead-in", label = label);
    let links = content.links.iter().map(|Link { about, label, url }| {
        let about = about.as_ref().map_or(String::new(), |about| format!("{about}\n"));
        format!("{about}{}\n{url}", lead_in(label))
    });
    let ticket = |it: &Printed| {
        let code = say!(head.voice, "mail-code", code = &it.code);
        [&it.title, &it.when_and_where, &it.place, &it.price, &code].map(String::as_str).join("\n")
    };
    let tickets = content.dates.iter().flat_map(|Date { heading, tickets, rest }| {
        let heading = heading.iter().map(|heading| format!("== {heading} =="));
        heading.chain(tickets.iter().map(ticket)).chain(rest.clone())
    });
    let legal =
        legal_links(head).into_iter().map(|(label, url)| format!("{} {url}", lead_in(&label)));
    let signature = Vec::from_iter(contact(head).into_iter().chain(legal)).join("\n");
    let blocks = (content.paragraphs.iter().cloned().chain(links).chain(tickets))
        .chain(content.small_print.iter().cloned())
        .chain((!signature.is_empty()).then(|| format!("-- \n{signature}")));
    Vec::from_iter(blocks).join("\n\n") + "\n"
}

fn html(head: &Letterhead, content: &Content) -> String {
    let palette = Palette::of(head.profile.colour.as_deref());
    let accent = palette.light.accent;
    let letter = html! {
        (DOCTYPE)
        html lang=(head.voice.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="color-scheme" content="light only";
                title { (content.subject) }
            }
            body style={ "margin:0;padding:16px 8px;background:#faf6ef;color:#261d1a;font-size:16px;line-height:1.5;" (SANS) } {
                table role="presentation" align="center" width="100%" cellpadding="0" cellspacing="0" style="max-width:600px;table-layout:fixed;overflow-wrap:break-word" {
                    (masthead(head, &palette))
                    tr { td role="main" style="padding:24px;background:#ffffff;border:1px solid #e2d8c8;border-top:0;border-radius:0 0 12px 12px" {
                        h1 style={ "margin:0 0 18px;font-size:26px;line-height:1.2;" (SERIF) } { (content.heading) }
                        @for paragraph in &content.paragraphs { p style=(PARAGRAPH) { (with_breaks(paragraph)) } }
                        @for Link { about, label, url } in &content.links {
                            @if let Some(about) = about { p style="margin:22px 0 0;font-weight:bold" { (about) } }
                            p style="margin:14px 0 22px" {
                                a href=(url) style={ "display:inline-block;padding:12px 20px;border-radius:8px;color:#ffffff;font-weight:bold;text-decoration:none;background:" (accent) } { (label) }
                            }
                        }
                        @for Date { heading, tickets, rest } in &content.dates {
                            @if let Some(heading) = heading { h2 style={ "margin:28px 0 0;font-size:20px;line-height:1.3;" (SERIF) } { (heading) } }
                            @for printed in tickets { (ticket(head, &palette, printed)) }
                            @if let Some(rest) = rest { p style={ "margin:14px 0 0;" (MUTED) } { (rest) } }
                        }
                        @for note in &content.small_print { p style={ "margin:14px 0 0;" (MUTED) } { (note) } }
                    } }
                    tr { td role="contentinfo" align="center" style={ "padding:20px 24px;" (MUTED) } {
                        (with_breaks(&contact(head).join("\n")))
                        @for (label, url) in legal_links(head) {
                            br; a href=(url) style={ "display:inline-block;padding:2px;color:" (accent) } { (label) }
                        }
                    } }
                }
            }
        }
    };
    letter.into_string()
}

/// A logo stands on white, since it may be drawn in the venue's own colour.
fn masthead(head: &Letterhead, palette: &Palette) -> Markup {
    let name = head.profile.name.clone().unwrap_or_else(|| say!(head.voice, "box-office"));
    html! {
        tr { td role="banner" style={ "padding:16px 24px;border-radius:12px 12px 0 0;font-size:20px;font-weight:bold;" (SERIF) "background:" (palette.brand) ";color:" (palette.on_brand) } {
            @if let Some(logo) = &head.logo {
                img src={ "cid:" (logo.name) } alt="" height="40" style="max-width:100%;object-fit:contain;margin-right:12px;padding:4px;border-radius:6px;background:#ffffff;vertical-align:middle";
            }
            span style="display:inline-block;vertical-align:middle" { (name) }
        } }
    }
}

fn ticket(head: &Letterhead, palette: &Palette, ticket: &Printed) -> Markup {
    html! {
        table role="presentation" width="100%" cellpadding="0" cellspacing="0" style={ "margin-top:16px;table-layout:fixed;border:1px solid #e2d8c8;border-radius:8px;border-left:6px solid " (palette.brand) } {
            tr { td style="padding:14px 16px;border-bottom:1px dashed #8f8174" {
                div style={ "font-size:19px;font-weight:bold;" (SERIF) } { (ticket.title) }
                div { (ticket.when_and_where) }
                div style="margin-top:8px;font-weight:bold" { (ticket.place) }
                div style=(MUTED) { (ticket.price) }
            } }
            tr { td align="center" style="padding:8px 8px 14px" {
                img src={ "cid:" (ticket.qr.name) } width="220" height="220" alt=(say!(head.voice, "mail-qr-code"));
                br;
                code { (ticket.code) }
            } }
        }
    }
}

fn with_breaks(text: &str) -> Markup {
    html! { @for (index, line) in text.lines().enumerate() { @if index > 0 { br; } (line) } }
}

fn contact(head: &Letterhead) -> Vec<String> {
    let (profile, (name, address)) = (&head.profile, head.profile.place(""));
    let ways = [&profile.contact_email, &profile.contact_phone].map(Option::clone);
    [name, address].into_iter().chain(ways).flatten().collect()
}

fn legal_links(Letterhead { profile, voice, .. }: &Letterhead) -> Vec<(String, &str)> {
    let links = [
        (say!(voice, "mail-website"), &profile.website_url),
        (say!(voice, "mail-terms"), &profile.terms_url),
        (say!(voice, "mail-privacy"), &profile.privacy_url),
    ];
    links.into_iter().filter_map(|(label, url)| Some((label, url.as_deref()?))).collect()
}
