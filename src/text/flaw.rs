//! Signs that a chunk of text will not give the words that its author wrote.

use encoding_rs::WINDOWS_1252;
use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use serde::{Deserialize, Serialize};

use super::characters::is_unspaced;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    /// UTF-8 that was read in an encoding of one byte a character, as in `donâ€™t`.
    EncodedTwice,
    /// Several words of a script that puts no spaces between them, in one token.
    Unspaced,
}

/// About how many words `token` runs together, if it is too long to be one word of an unspaced script.
pub fn unspaced_words(token: &str) -> Option<u32> {
    /// Thai and katakana spell a word in about this many letters.
    const LETTERS_IN_A_WORD: usize = 5;
    /// That is eight Chinese characters, as in the name of an institution.
    const LONGEST_WORD: usize = 24;
    let letters_of = |c: char| match CodePointMapData::<Script>::new().get(c) {
        Script::Han | Script::Hiragana => 3,
        _ => 1,
    };
    let letters: usize = token.chars().filter(|&c| is_unspaced(c)).map(letters_of).sum();
    (letters > LONGEST_WORD).then_some((letters / LETTERS_IN_A_WORD) as u32)
}

/// Whether `text` holds UTF-8 that was read as Windows-1252, Latin-1 or Mac Roman.
pub fn is_encoded_twice(text: &str) -> bool {
    text.char_indices().any(|(at, c)| match c {
        'Â'..='ô' => shows_windows_1252(&text[..at], &text[at..]),
        '‚' | '√' => shows_mac_roman(&text[..at], &text[at..]),
        _ => false,
    })
}

/// Real text can be valid UTF-8 by chance, where an accented letter meets a closing mark: `Fuß“`, `«IRMÃ»`.
fn shows_windows_1252(before: &str, text: &str) -> bool {
    const CLOSING: [char; 14] = ['’', '‘', '”', '“', '»', '«', '›', '‹', '…', '–', '—', '™', '®', '\u{a0}'];
    let Some(rest) = after_sequence(text) else { return false };
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        // Inari Sami words end so.
        (Some('â'), Some('š' | 'ž')) if before.ends_with(char::is_alphabetic) => false,
        // Punctuation, symbols and emoji.
        (Some('â' | 'ï' | 'ð'), _) => true,
        // Latin letters.
        (Some('Â'..='Å'), Some(second)) if before.ends_with(char::is_lowercase) || !CLOSING.contains(&second) => true,
        // Other scripts, whose every letter is a sequence.
        _ => after_sequence(rest).is_some(),
    }
}

/// The rest of `text`, if its first characters stand for the bytes of one character in UTF-8.
fn after_sequence(text: &str) -> Option<&str> {
    let mut characters = text.chars();
    let mut bytes = [u8::try_from(characters.next()?).ok()?, 0, 0, 0];
    let length = bytes[0].leading_ones() as usize;
    for byte in bytes.get_mut(1..length)? {
        *byte = byte_of(characters.next()?)?;
    }
    str::from_utf8(&bytes[..length]).is_ok().then_some(characters.as_str())
}

/// The byte that is `c` in Latin-1 or Windows-1252.
fn byte_of(c: char) -> Option<u8> {
    u8::try_from(c).ok().or_else(|| {
        let mut room = [0; 4];
        let (bytes, _, is_unmapped) = WINDOWS_1252.encode(c.encode_utf8(&mut room));
        (!is_unmapped).then(|| bytes[0])
    })
}

/// Curly quotes and dashes become `‚Ä` and a third character, and accented letters `√` and a second.
fn shows_mac_roman(before: &str, text: &str) -> bool {
    let is_punctuation =
        text.strip_prefix("‚Ä").is_some_and(|rest| rest.starts_with(['ô', 'ò', 'ú', 'ù', 'ì', 'î', '¶']));
    let is_letter = text
        .strip_prefix('√')
        .is_some_and(|rest| rest.starts_with(|c| ('†'..='≥').contains(&c) || ('¡'..='ÿ').contains(&c)));
    is_punctuation || is_letter && before.ends_with(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf_8_that_is_read_in_another_encoding_is_noticed_in_every_script() {
        for word in ["don’t", "é", "für", "voilà", "NÃO", "się", "свобода", "λόγος", "שלום", "自由", "ไทย", "🎉", "£5"]
        {
            let latin_1: String = word.bytes().map(char::from).collect();
            assert!(is_encoded_twice(&latin_1) && is_encoded_twice(&WINDOWS_1252.decode(word.as_bytes()).0), "{word}");
        }
        for word in ["don’t", "“so", "café", "niño", "für"] {
            assert!(is_encoded_twice(&encoding_rs::MACINTOSH.decode(word.as_bytes()).0), "{word}");
        }
    }

    #[test]
    fn real_text_that_could_be_utf_8_is_not() {
        let text = "NÃO SÃO «IRMÃ» AMANHÃ… “MAÇÃ” ĐÃ” PÅ” Fuß“ CAFÉ… liberté\u{a0}» prohlášeno ÚŽAS hâlâ tehálâš” ‚Ärger‘ √2 2√π";
        assert_eq!(text.split(' ').find(|chunk| is_encoded_twice(chunk)), None);
    }

    #[test]
    fn a_sentence_without_spaces_is_several_words_and_a_long_word_is_not() {
        assert_eq!(
            ["人人生而自由，在尊严和权利上一律平等。", "เราทุกคนเกิดมาอย่างอิสระและเสมอภาคกัน"].map(unspaced_words),
            [Some(10), Some(7)]
        );
        assert_eq!(
            ["中华人民共和国", "コミュニケーション", "สิทธิมนุษยชน", "internationalisation"].map(unspaced_words),
            [None; 4]
        );
    }
}
