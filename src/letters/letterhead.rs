//! What every letter has: the venue's name, logo and address, in the reader's language.

use crate::db::Conn;
use crate::language::Voice;
use crate::mail::File;
use crate::problem::Result;
use crate::venue::{Picture, Profile, Size};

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
            let found = Picture::file(conn, id, Size::Small).await?;
            logo = found.map(|(media_type, bytes)| File { name, media_type, bytes });
        }
        Ok(Letterhead { voice: profile.voice(locale), profile, logo })
    }
}
