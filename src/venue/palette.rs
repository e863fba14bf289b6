//! Shades of the venue's colour that can be read, whatever that colour is.

use std::fmt::{self, Display};

/// WCAG's least for text is 4.5. The rest is for rounding.
const READABLE: f64 = 4.6;
const BLACK: Colour = Colour([0, 0, 0]);
const WHITE: Colour = Colour([255, 255, 255]);
/// From `web/base.css`: the accent, and each scheme's `--paper` and `--sunken`.
const USUAL: Colour = Colour([0x8a, 0x1f, 0x2d]);
const LIGHT: [Colour; 2] = [Colour([0xfa, 0xf6, 0xef]), Colour([0xf1, 0xea, 0xdd])];
const DARK: [Colour; 2] = [Colour([0x19, 0x14, 0x13]), Colour([0x2e, 0x25, 0x22])];

#[derive(Clone, Copy)]
pub struct Colour([u8; 3]);

impl Colour {
    /// `#rrggbb` or `#rgb`.
    pub fn parse(text: &str) -> Option<Colour> {
        let digits = text.strip_prefix('#')?;
        let doubled = (digits.len() == 3).then(|| digits.chars().flat_map(|it| [it, it]).collect());
        hex::FromHex::from_hex(doubled.unwrap_or(digits.to_owned())).ok().map(Colour)
    }

    fn mixed(self, other: Colour, percent: u16) -> Colour {
        let channel = |index: usize| {
            let [from, to] = [self, other].map(|colour| u16::from(colour.0[index]));
            ((from * (100 - percent) + to * percent) / 100) as u8
        };
        Colour(std::array::from_fn(channel))
    }

    /// As WCAG 2 defines it.
    fn contrast(self, other: Colour) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        };
        let [a, b] = [self, other].map(|colour| {
            let [red, green, blue] = colour.0.map(linear);
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        a.max(b) / a.min(b)
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{}", hex::encode(self.0))
    }
}

pub struct Palette {
    /// The colour as it was given, for bands and bars.
    pub brand: Colour,
    pub on_brand: Colour,
    pub light: Scheme,
    pub dark: Scheme,
}

pub struct Scheme {
    /// For text and buttons.
    pub accent: Colour,
    /// A tinted background.
    pub soft: Colour,
}

impl Palette {
    pub fn of(colour: Option<&str>) -> Palette {
        let brand = colour.and_then(Colour::parse).unwrap_or(USUAL);
        let on_brand = if brand.contrast(WHITE) >= brand.contrast(BLACK) { WHITE } else { BLACK };
        let (light, dark) = (Scheme::of(brand, LIGHT, BLACK), Scheme::of(brand, DARK, WHITE));
        Palette { brand, on_brand, light, dark }
    }
}

impl Scheme {
    /// Moves the colour towards `ink` no further than it must.
    fn of(brand: Colour, [paper, sunken]: [Colour; 2], ink: Colour) -> Scheme {
        let soft = paper.mixed(brand, 10);
        let is_readable = |it: &Colour| it.contrast(sunken).min(it.contrast(soft)) >= READABLE;
        let accent = (0..=100).map(|percent| brand.mixed(ink, percent)).find(is_readable);
        Scheme { accent: accent.unwrap_or(ink), soft }
    }
}

#[test]
fn every_colour_gives_readable_text() {
    let steps = || (0..=255).step_by(17);
    let colours = steps().flat_map(|r| steps().flat_map(move |g| steps().map(move |b| [r, g, b])));
    // Each scheme's `--muted` and `--on-accent`.
    let others = [["#685a52", "#fffaf2"], ["#b8a99c", "#24170a"]].map(|it| it.map(Colour::parse));
    for colour in colours.map(|colour| Colour(colour).to_string()) {
        let Palette { brand, on_brand, light, dark } = Palette::of(Some(&colour));
        assert!(brand.contrast(on_brand) >= 4.5, "{colour}");
        for ((scheme, [paper, sunken]), others) in [(light, LIGHT), (dark, DARK)].iter().zip(others)
        {
            let [muted, on_accent] = others.map(Option::unwrap);
            for ground in [*paper, *sunken, scheme.soft, on_accent] {
                assert!(scheme.accent.contrast(ground) >= 4.5, "{colour} on {ground}");
            }
            assert!(muted.contrast(scheme.soft) >= 4.5, "{colour}");
        }
    }
}
