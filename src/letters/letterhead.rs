//! What every letter has: the venue's name, logo and address, in the reader's language.

use super::layout::{self, Content};
use crate::db::Conn;
use crate::language::Voice;
use crate::mail::{File, Letter};
use crate::problem::Result;
use crate::venue::{Picture, Profile};

pub struct Letterhead {
    pub profile: Profile,
    pub voice: Voice,
    /// It travels with the letter, as mail programs do not fetch pictures unasked.
    pub logo: Option<File>,
}

impl Letterhead {
    pub async fn load(conn: &mut Conn, locale: Option<&str>) -> Result<Letterhead> {
        let (profile, mut logo) = (Profile::load(conn).await?, None);
        if let Some(Picture { id, .. }) = &profile.logo {
            let name = format!("{id}@boxoffice");
            let found = Picture::small_file(conn, id).await?;
            logo = found.map(|(media_type, bytes)| File { name, media_type, bytes });
        }
        Ok(Letterhead { voice: profile.voice(locale), profile, logo })
    }

    pub fn letter(self, id: String, to: String, content: Content) -> Letter {
        let (text, html) = (layout::text(&self, &content), layout::html(&self, &content));
        let codes = content.tickets.into_iter().map(|ticket| ticket.qr);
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
