//! The venue's colour, as the variables of `web/base.css`.

use crate::db::Db;
use crate::problem::Result;
use crate::venue::{Palette, Profile};

pub async fn stylesheet(db: &Db) -> Result<String> {
    let Some(colour) = Profile::load(&mut db.read().await?).await?.colour else {
        return Ok(String::new());
    };
    let Palette { brand, on_brand, light, dark } = Palette::of(Some(&colour));
    let [light, dark] =
        [light, dark].map(|it| format!("--accent: {}; --accent-soft: {};", it.accent, it.soft));
    Ok(format!(
        ":root {{ --brand: {brand}; --on-brand: {on_brand}; {light} }}\n\
         @media screen and (prefers-color-scheme: dark) {{ :root {{ {dark} }} }}\n"
    ))
}
