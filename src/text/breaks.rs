//! What the punctuation between two tokens says of them.

use std::ops::{BitOr, BitOrAssign};

use super::characters::is_emoji;

/// Abbreviations whose full stop is nearly always followed by more of the sentence.
const ABBREVIATIONS: [&str; 24] = [
    "Mr", "Mrs", "Ms", "Messrs", "Dr", "Prof", "St", "Gen", "Col", "Capt", "Lt", "Sgt", "Gov", "Sen", "Rep", "Rev",
    "Hon", "Jr", "Sr", "vs", "viz", "cf", "Fig", "Vol",
];

/// Whether a full stop after `word` belongs to it, as after a title or initials.
pub fn is_abbreviation(word: &str) -> bool {
    let is_initials =
        word != "I" && word.split('.').all(|part| part.len() == 1 && part.starts_with(char::is_alphabetic));
    is_initials || ABBREVIATIONS.contains(&word)
}

/// What stands before a token. It fits in two bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Break(pub u8);

impl Break {
    pub const NONE: Self = Self(0);
    /// A clause ends, as at a comma.
    pub const PAUSE: Self = Self(1);
    /// Any word might have a capital here, as at the start of a line.
    pub const OPENING: Self = Self(2);
    /// Both, as between sentences, or at a quotation mark or a bracket.
    pub const FULL: Self = Self(3);

    pub fn pauses(self) -> bool {
        self.0 & Self::PAUSE.0 != 0
    }

    pub fn opens(self) -> bool {
        self.0 & Self::OPENING.0 != 0
    }

    /// What the `marks` say that follow `word`.
    pub fn after(word: &str, marks: &str) -> Self {
        Self::of(marks.strip_prefix('.').filter(|_| is_abbreviation(word)).unwrap_or(marks))
    }

    /// What some punctuation and white space says.
    pub fn of(marks: &str) -> Self {
        let (mut found, mut last) = (Self::NONE, ' ');
        let mut lines = 0;
        for mark in marks.chars() {
            lines += usize::from(mark == '\n');
            found |= match mark {
                '\n' if lines > 1 => Self::FULL,
                '\n' => Self::OPENING,
                '-' if last == '-' => Self::FULL,
                ',' | ';' | '、' | '，' | '；' | '،' | '؛' => Self::PAUSE,
                '.' | '!' | '?' | ':' | '"' | '(' | ')' | '[' | ']' | '{' | '}' | '|' => Self::FULL,
                _ if mark.is_ascii() => Self::NONE,
                _ if "…“”„‘«»‹›¿¡—–―•。！？：「」『』（）《》؟।॥۔։።".contains(mark) || is_emoji(mark) => {
                    Self::FULL
                }
                _ => Self::NONE,
            };
            last = mark;
        }
        found
    }
}

impl BitOr for Break {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Break {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
