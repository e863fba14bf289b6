//! Descriptions. Markdown here cannot carry HTML, a script link or another site's picture.

use pulldown_cmark::{Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, html};
use url::Url;

/// HTML that was typed is shown as text, and a line ends where it was ended.
pub fn to_html(markdown: &str) -> String {
    let mut is_link_kept = false;
    let safe = parse(markdown).filter_map(|event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
        Event::End(TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
        Event::SoftBreak => Some(Event::HardBreak),
        Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
        Event::Start(Tag::Link { link_type, ref dest_url, .. }) => {
            is_link_kept = link_type == LinkType::Email || is_plain_link(dest_url);
            is_link_kept.then_some(event)
        }
        Event::End(TagEnd::Link) => std::mem::take(&mut is_link_kept).then_some(event),
        Event::Start(Tag::Heading { level, .. }) => {
            let (id, classes, attrs) = Default::default();
            Some(Event::Start(Tag::Heading { level: below_title(level), id, classes, attrs }))
        }
        Event::End(TagEnd::Heading(level)) => Some(Event::End(TagEnd::Heading(below_title(level)))),
        other => Some(other),
    });
    let mut text = String::new();
    html::push_html(&mut text, safe);
    text
}

/// The first paragraph, without its formatting.
pub fn summary(markdown: &str) -> String {
    let paragraph = parse(markdown)
        .skip_while(|event| *event != Event::Start(Tag::Paragraph))
        .take_while(|event| *event != Event::End(TagEnd::Paragraph));
    let words = paragraph.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) | Event::InlineHtml(text) => Some(text.into_string()),
        Event::SoftBreak | Event::HardBreak => Some(" ".to_owned()),
        _ => None,
    });
    words.collect()
}

fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH)
}

fn is_plain_link(target: &str) -> bool {
    Url::parse(target).is_ok_and(|url| matches!(url.scheme(), "https" | "http" | "mailto" | "tel"))
}

/// The page has the only first-level heading.
fn below_title(level: HeadingLevel) -> HeadingLevel {
    level.clamp(HeadingLevel::H2, HeadingLevel::H3)
}

#[test]
fn only_formatting_and_plain_links_get_through() {
    for (markdown, html) in [
        ("# Cast\n*A*\nB", "<h2>Cast</h2>\n<p><em>A</em><br />\nB</p>"),
        ("<script>x()</script>", "<p>&lt;script&gt;x()&lt;/script&gt;</p>"),
        ("a <img src=x onerror=y>", "<p>a &lt;img src=x onerror=y&gt;</p>"),
        ("[a](javascript:x()) [b](JaVa&#9;Script:x()) [c](data:text/html,x)", "<p>a b c</p>"),
        ("<javascript:x()> [a][r]\n\n[r]: vbscript:x", "<p>javascript:x() a</p>"),
        ("![a poster](https://example.org/p.png)", "<p>a poster</p>"),
        ("[a](https://example.org/\"x)", "<p><a href=\"https://example.org/%22x\">a</a></p>"),
        ("<a@example.org>", "<p><a href=\"mailto:a@example.org\">a@example.org</a></p>"),
    ] {
        assert_eq!(to_html(markdown).trim(), html);
    }
    assert_eq!(summary("# Title\nA **bold**\nstart.\n\nMore."), "A bold start.");
}
