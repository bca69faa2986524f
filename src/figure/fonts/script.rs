//! Which kind of font a character calls for, and what to tell a user who has none.

use icu_properties::props::{DefaultIgnorableCodePoint, Emoji, EmojiModifier, EmojiPresentation, Script};
use icu_properties::{CodePointMapData, CodePointSetData, PropertyNamesLong};

use crate::diagnostic::Diagnostic;
use crate::text::is_emoji;

/// A script, as fonts divide them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Writing {
    Emoji,
    /// Chinese, Japanese and Korean, which one font covers.
    EastAsian,
    Symbols,
    /// By its name in Unicode.
    Script(&'static str),
}

/// Whether `c` only steers shaping, as joiners and variation selectors do, and so needs no glyph.
pub fn is_invisible(c: char) -> bool {
    !c.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
}

/// `term` with U+FE0F, which tokens lack, wherever a browser or font needs it to draw an emoji as a picture.
pub fn with_emoji_selectors(term: &str) -> String {
    let is_modifier = |c: char| CodePointSetData::new::<EmojiModifier>().contains(c);
    let is_text_by_default = |c: char| {
        is_emoji(c)
            && CodePointSetData::new::<Emoji>().contains(c)
            && !CodePointSetData::new::<EmojiPresentation>().contains(c)
    };
    let mut drawn = String::with_capacity(term.len());
    for (at, c) in term.char_indices() {
        let rest = &term[at + c.len_utf8()..];
        let is_chosen = rest.starts_with(|next| matches!(next, '\u{fe0e}' | '\u{fe0f}') || is_modifier(next));
        let is_key = c.is_ascii() && rest.starts_with('\u{20e3}');
        drawn.push(c);
        if is_key || is_text_by_default(c) && !is_chosen {
            drawn.push('\u{fe0f}');
        }
    }
    drawn
}

impl Writing {
    /// That of a grapheme cluster.
    pub fn of(cluster: &str) -> Self {
        let first = cluster.chars().next().unwrap_or(' ');
        let made_emoji =
            |c: char| matches!(c, '\u{fe0f}' | '\u{20e3}') || CodePointSetData::new::<EmojiModifier>().contains(c);
        // Tokenizers drop the selector that asks for a picture, and nobody means the dingbat `❤` in its place.
        let is_picture = CodePointSetData::new::<EmojiPresentation>().contains(first)
            || CodePointSetData::new::<Emoji>().contains(first)
                && (first >= '\u{2300}' || cluster.contains(made_emoji));
        match CodePointMapData::<Script>::new().get(first) {
            _ if is_picture => Self::Emoji,
            Script::Han | Script::Hiragana | Script::Katakana | Script::Hangul | Script::Bopomofo => Self::EastAsian,
            _ if matches!(first, '\u{3000}'..='\u{30ff}' | '\u{ff00}'..='\u{ffef}') => Self::EastAsian,
            Script::Common | Script::Inherited | Script::Unknown => Self::Symbols,
            script => PropertyNamesLong::<Script>::new().get(script).map_or(Self::Symbols, Self::Script),
        }
    }

    /// The families that suit Noto Sans, best first, including those that macOS and Windows come with.
    pub fn families(self) -> Vec<String> {
        let named = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
        match self {
            Self::Emoji => named(&["Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji", "Twemoji", "Noto Emoji"]),
            Self::EastAsian => named(&[
                "Noto Sans CJK SC",
                "Noto Sans CJK JP",
                "PingFang SC",
                "Hiragino Sans",
                "Apple SD Gothic Neo",
                "Microsoft YaHei",
                "Yu Gothic",
                "Malgun Gothic",
            ]),
            Self::Symbols => named(&["Noto Sans Symbols", "Noto Sans Symbols2", "Noto Sans Math", "Segoe UI Symbol"]),
            Self::Script("Latin" | "Greek" | "Cyrillic") => named(&["Noto Sans", "Segoe UI", "Arial"]),
            Self::Script(script) => {
                let noto = format!("Noto Sans {}", script.replace('_', " "));
                named(&[&noto, "Segoe UI", "Nirmala UI", "Leelawadee UI", "Geeza Pro", "Arial"])
            }
        }
    }

    /// The warning that no font has `example`.
    pub fn missing(self, example: char) -> Diagnostic {
        let (name, package) = match self {
            Self::Emoji => ("emoji".into(), "fonts-noto-color-emoji"),
            Self::EastAsian => ("Chinese, Japanese or Korean text".into(), "fonts-noto-cjk"),
            Self::Symbols => ("symbols".into(), "fonts-noto-core"),
            Self::Script(script) => (format!("{} letters", script.replace('_', " ")), "fonts-noto-core"),
        };
        let (code, family) = (u32::from(example), &self.families()[0]);
        Diagnostic::new(format!("no installed font has {name} such as U+{code:04X}, so PNG figures show boxes there"))
            .hint(format!("install the font {family}; on Debian and Ubuntu it is in the package `{package}`"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_term_is_drawn_as_the_emoji_that_was_typed() {
        let typed = ["❤\u{fe0f}", "‼\u{fe0f}", "1\u{fe0f}\u{20e3}", "🏳\u{fe0f}\u{200d}🌈", "☝🏽", "🎉", "🇺🇦"];
        for emoji in typed {
            assert_eq!(with_emoji_selectors(&crate::text::normalize(emoji)), emoji);
            assert_eq!((with_emoji_selectors(emoji).as_str(), Writing::of(emoji)), (emoji, Writing::Emoji));
        }
        assert_eq!(with_emoji_selectors("#1 © café"), "#1 © café");
    }
}
