//! The languages' files.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};

#[derive(rust_embed::Embed)]
#[folder = "web/locales"]
struct Files;

pub struct Language {
    /// The name of its file, such as `de`.
    pub tag: String,
    messages: FluentBundle<FluentResource>,
}

/// English is first.
pub fn languages() -> &'static [Language] {
    static ALL: LazyLock<Vec<Language>> = LazyLock::new(|| {
        let mut all: Vec<_> = Files::iter().filter_map(|name| Language::read(&name)).collect();
        all.sort_by_key(|language| (language.tag != "en", language.tag.clone()));
        all
    });
    &ALL
}

impl Language {
    fn read(file_name: &str) -> Option<Language> {
        let tag = file_name.strip_suffix(".ftl")?.to_owned();
        let source = String::from_utf8(Files::get(file_name)?.data.into_owned()).ok()?;
        let mut messages = FluentBundle::new_concurrent(vec![tag.parse().ok()?]);
        // The marks would end up in subjects and in what people copy.
        messages.set_use_isolating(false);
        messages.add_resource_overriding(FluentResource::try_new(source).ok()?);
        Some(Language { tag, messages })
    }

    /// `id` names a message, or after a dot one of its attributes.
    pub fn format(&self, id: &str, values: &FluentArgs) -> Option<String> {
        let pattern = match id.split_once('.') {
            Some((id, attribute)) => {
                self.messages.get_message(id)?.get_attribute(attribute)?.value()
            }
            None => self.messages.get_message(id)?.value()?,
        };
        let mut faults = Vec::new();
        let text = self.messages.format_pattern(pattern, Some(values), &mut faults);
        debug_assert!(faults.is_empty(), "{id} in {}: {faults:?}", self.tag);
        Some(text.into_owned())
    }

    /// In its own words.
    pub fn name(&self) -> String {
        self.format("language", &FluentArgs::new()).unwrap_or_else(|| self.tag.clone())
    }
}
