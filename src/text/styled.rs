//! Letters that are only a way of printing other letters: ligatures, wide and narrow forms, bold and circled ones.
//!
//! They are a part of what NFKC changes. The rest changes meaning or where words end (`½`, `x²`, `№`, `™`, `…`, `①`),
//! or is how a language is spelt (Thai `ำ`, Armenian `և`, Korean `ㅋ`), and is left alone.

use icu_normalizer::ComposingNormalizerBorrowed;

const NFKC: ComposingNormalizerBorrowed<'static> = ComposingNormalizerBorrowed::new_nfkc();

/// Letters that are emoji too. They are letters only beside a styled one.
const EMOJI_LETTERS: [char; 4] = ['🅰', '🅱', '🅾', '🅿'];

/// Wide marks that a word or number may hold. Elsewhere they are the punctuation of Chinese and Japanese.
const WIDE_MARKS: [char; 4] = ['＇', '，', '．', '＿'];

pub fn is_styled(c: char) -> bool {
    match c {
        // The micro sign, long s, and Dutch, Catalan and Croatian pairs.
        'µ' | 'ſ' | 'ẛ' | 'Ĳ' | 'ĳ' | 'Ŀ' | 'ŀ' | 'Ǆ'..='ǌ' | 'Ǳ'..='ǳ' => true,
        ..'ℂ' => false,
        // The mathematical alphabets, some of whose letters were encoded earlier.
        '𝐀'..='𝟿' | 'ℂ' | 'ℊ'..='ℎ' | 'ℐ'..='ℓ' | 'ℕ' | 'ℙ'..='ℝ' | 'ℤ' | 'ℨ' | 'ℬ' | 'ℭ' | 'ℯ'..='ℱ' | 'ℳ' | 'ℴ' => {
            true
        }
        // Circled and squared letters.
        'Ⓐ'..='ⓩ' | '🄰'..='🅉' | '🅐'..='🅩' | '🅰'..='🆉' => !EMOJI_LETTERS.contains(&c),
        // Radicals, which PDFs give for the Chinese characters that look the same.
        '\u{2f00}'..='\u{2fd5}' => true,
        // Arabic signs for whole phrases, and vowel marks that stand on a space or a stroke.
        '\u{fc5e}'..='\u{fc63}' | '\u{fcf2}'..='\u{fcf4}' | '\u{fdfa}'..='\u{fdff}' => false,
        // Latin and Armenian ligatures, and the shapes that Hebrew and Arabic letters take in print.
        '\u{fb00}'..='\u{fdf9}' | '\u{fe80}'..='\u{fefc}' => !NFKC.is_normalized(c.encode_utf8(&mut [0; 4])),
        // Wide digits and letters, and narrow katakana.
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '\u{ff66}'..='\u{ff9f}' => true,
        _ => false,
    }
}

/// `text` with plain letters for styled ones. It may need composing afterwards.
pub fn unstyled(text: &str) -> String {
    let is_in_word = |c: &char| is_styled(*c) || EMOJI_LETTERS.contains(c) || WIDE_MARKS.contains(c);
    let characters: Vec<char> = text.chars().collect();
    let mut plain = String::with_capacity(text.len());
    for run in characters.chunk_by(|one, next| is_in_word(one) && is_in_word(next)) {
        if run.iter().copied().any(is_styled) {
            plain.extend(NFKC.normalize_iter(run.iter().copied().map(without_black_ground)));
        } else {
            plain.extend(run);
        }
    }
    plain
}

/// Unicode gives no plain form for the white capitals in black circles and squares.
fn without_black_ground(c: char) -> char {
    let first = match c {
        '🅐'..='🅩' => '🅐',
        '🅰'..='🆉' => '🅰',
        _ => return c,
    };
    char::from(b'A' + (u32::from(c) - u32::from(first)) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_styled_letter_becomes_plain_ones_and_never_a_space() {
        for c in ('\0'..=char::MAX).filter(|&c| is_styled(c) && c.is_alphanumeric()) {
            let plain = unstyled(&c.to_string());
            assert!(!plain.contains(is_styled) && !plain.contains(char::is_whitespace), "{c:?} gives {plain:?}");
        }
    }
}
