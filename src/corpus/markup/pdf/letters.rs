//! Which letters a glyph stands for.

use encoding_rs::Encoding;
use hayro_interpret::font::Glyph;
use hayro_interpret::hayro_cmap::BfString;
use icu_normalizer::ComposingNormalizer;

/// How a glyph's letters are known.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    /// The file says.
    Stated,
    /// From its code, which in older files is most often ASCII.
    Guessed,
    Unknown,
}

/// Adds `glyph`'s letters to `text`.
pub(super) fn push_letters(glyph: &Glyph, text: &mut String) -> Source {
    let source = match glyph.as_unicode() {
        Some(BfString::Char(c)) => push_text(c.encode_utf8(&mut [0; 4]), text),
        Some(BfString::String(letters)) => push_text(&letters, text),
        None => Source::Unknown,
    };
    if source != Source::Unknown {
        return source;
    }
    match glyph.char_code() {
        // The ligatures of TeX's two encodings.
        11 | 27 => text.push_str("ff"),
        12 | 28 => text.push_str("fi"),
        13 | 29 => text.push_str("fl"),
        14 | 30 => text.push_str("ffi"),
        15 | 31 => text.push_str("ffl"),
        code @ 0x20..0x7f => text.push(char::from(code as u8)),
        _ => return Source::Unknown,
    }
    Source::Guessed
}

/// Adds `letters` to `text` as they would be typed, and not in the forms that fonts have for them.
pub(super) fn push_text(letters: &str, text: &mut String) -> Source {
    let start = text.len();
    let mut source = Source::Stated;
    for c in letters.chars() {
        match c {
            _ if c.is_whitespace() => text.push(' '),
            '\u{2010}' | '\u{2011}' => text.push('-'),
            // Chinese radicals that look like whole characters, ligatures, and the positional forms of Arabic.
            '\u{2f00}'..='\u{2fdf}' | '\u{fb00}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => {
                text.push_str(ComposingNormalizer::new_nfkc().normalize(c.encode_utf8(&mut [0; 4])).trim_start());
            }
            // Adobe's old-style digits and small capitals.
            '\u{f730}'..='\u{f739}' | '\u{f761}'..='\u{f77a}' => text.push(char::from(c as u8)),
            // A font that is wrongly marked as one of symbols.
            '\u{f020}'..='\u{f07e}' => {
                text.push(char::from(c as u8));
                source = Source::Guessed;
            }
            '\u{e000}'..='\u{f8ff}' | '\u{f0000}'.. | '\u{fffd}'..='\u{ffff}' => {}
            _ if c.is_control() => {}
            _ => text.push(c),
        }
    }
    if text.len() == start && !letters.is_empty() { Source::Unknown } else { source }
}

/// A string of the file's own, if it is in Unicode or ASCII.
pub(super) fn text_string(bytes: &[u8]) -> Option<String> {
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => Some(encoding.decode_with_bom_removal(bytes).0.into_owned()),
        None => bytes.is_ascii().then(|| String::from_utf8_lossy(bytes).into_owned()),
    }
}

/// The combining form of an accent. TeX draws `é` as an `e` and an accent over it.
pub(super) fn combining_accent(letters: &str) -> Option<char> {
    const SPACING: &str = "`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛";
    const COMBINING: &str =
        "\u{300}\u{301}\u{302}\u{302}\u{303}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{327}\u{328}";
    let accent: char = letters.parse().ok().filter(|c: &char| !c.is_ascii_alphanumeric())?;
    SPACING.chars().zip(COMBINING.chars()).find(|&(spacing, _)| spacing == accent).map(|(_, combining)| combining)
}
