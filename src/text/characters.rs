//! The classes of character that the `words` tokenizer tells apart.

use icu_properties::props::{ExtendedPictographic, GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::{CodePointMapData, CodePointSetData};

/// Whether `c` belongs to a script that puts no spaces between words.
pub fn is_unspaced(c: char) -> bool {
    const SCRIPTS: [Script; 7] =
        [Script::Han, Script::Hiragana, Script::Katakana, Script::Thai, Script::Lao, Script::Khmer, Script::Myanmar];
    c >= '\u{e00}' && (c == 'ー' || SCRIPTS.contains(&CodePointMapData::<Script>::new().get(c)))
}

/// Whether `c` shows that a piece of text is an emoji: a pictograph, half a flag or a keycap.
///
/// `©`, `®` and `™` are pictographs to Unicode, and punctuation here.
pub fn is_emoji(c: char) -> bool {
    match c {
        // Most of the world's letters lie in these ranges, and are spared the search.
        ..='\u{2000}' | '\u{3300}'..='\u{1efff}' | '™' => false,
        '\u{1f1e6}'..='\u{1f1ff}' | '\u{20e3}' => true,
        _ => CodePointSetData::new::<ExtendedPictographic>().contains(c),
    }
}

/// Tokenizers other than `words` leave the selector that makes a picture of `©`.
pub fn has_emoji(piece: &str) -> bool {
    !piece.is_ascii() && (piece.contains(is_emoji) || piece.strip_prefix(['©', '®', '™']) == Some("\u{fe0f}"))
}

/// Whether `c` is invisible and only guides typesetting. Left in, it would make `co­operate` a second word.
pub fn is_typesetting(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Whether `c` only chooses how its neighbour is drawn: a variation selector, or the stroke that stretches Arabic.
pub fn is_styling(c: char) -> bool {
    matches!(c, '\u{640}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

/// Whether `c` is an accent or the like, which belongs to the letter before it.
pub fn is_mark(c: char) -> bool {
    GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ranges_that_are_passed_over_hold_no_picture_but_three_signs() {
        let pictures = CodePointSetData::new::<ExtendedPictographic>().iter_ranges().flatten();
        assert_eq!(pictures.filter_map(char::from_u32).filter(|&c| !is_emoji(c)).collect::<String>(), "©®™");
    }
}
