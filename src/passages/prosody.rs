//! Counts the words, sentences and syllables of English text, and tells whether it is English at all.
//!
//! Syllables are estimated from spelling, so that no pronouncing dictionary has to be shipped.

use std::ops::{Add, Sub};
use std::sync::LazyLock;

use foldhash::HashSet;

use super::sentences::sentences;
use crate::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prosody {
    pub words: u64,
    pub sentences: u64,
    pub syllables: u64,
    /// Words on the English stop list.
    function_words: u64,
    /// Words with a letter of another script.
    foreign_words: u64,
}

impl Prosody {
    /// The counts of each run of whole sentences with at least `least` words, and of what remains.
    pub fn of_runs(text: &str, least: u64) -> Vec<Prosody> {
        let (mut runs, mut letters) = (Vec::<Prosody>::new(), String::new());
        for sentence in sentences(text).map(|sentence| Self::of_sentence(sentence, &mut letters)) {
            match runs.last_mut() {
                Some(run) if run.words < least => *run = *run + sentence,
                _ => runs.push(sentence),
            }
        }
        runs
    }

    fn of_sentence(sentence: &str, letters: &mut String) -> Prosody {
        static FUNCTION_WORDS: LazyLock<HashSet<String>> =
            LazyLock::new(|| text::stop_list("english").into_iter().collect());
        let is_prose =
            |chunk: &&str| !(chunk.starts_with("http") || chunk.starts_with("www.") || chunk.starts_with('&'));
        let mut counts = Prosody::default();
        for word in sentence.split_whitespace().filter(is_prose).flat_map(|chunk| chunk.split(['-', '–', '—', '/']))
        {
            letters.clear();
            letters.extend(word.chars().filter(|c| c.is_alphabetic()).map(|c| c.to_ascii_lowercase()));
            if !letters.is_empty() {
                (counts.words, counts.sentences) = (counts.words + 1, 1);
                counts.syllables += syllables(letters.as_bytes());
                counts.function_words += u64::from(FUNCTION_WORDS.contains(letters.as_str()));
                counts.foreign_words += u64::from(letters.chars().any(|c| c > '\u{24f}'));
            }
        }
        counts
    }

    /// About two words in five of English are function words; other languages match that list far less often.
    pub fn is_english(self) -> bool {
        const ENOUGH_TO_TELL: u64 = 50;
        5 * self.foreign_words < self.words && (self.words < ENOUGH_TO_TELL || 5 * self.function_words >= self.words)
    }

    fn zip(self, other: Self, with: fn(u64, u64) -> u64) -> Self {
        Self {
            words: with(self.words, other.words),
            sentences: with(self.sentences, other.sentences),
            syllables: with(self.syllables, other.syllables),
            function_words: with(self.function_words, other.function_words),
            foreign_words: with(self.foreign_words, other.foreign_words),
        }
    }
}

impl Add for Prosody {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, u64::add)
    }
}

impl Sub for Prosody {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, u64::sub)
    }
}

fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u' | b'y')
}

/// Runs of vowels, less a silent `e`, plus the vowels that are sounded apart. The word is in lower case.
fn syllables(word: &[u8]) -> u64 {
    const SUFFIXES: [&[u8]; 7] = [b"ly", b"ment", b"ments", b"ful", b"less", b"ness", b"fore"];
    let stem = SUFFIXES.iter().find_map(|suffix| word.strip_suffix(*suffix).filter(|stem| stem.len() > 3));
    if let Some(stem) = stem {
        return syllables(stem) + 1;
    }
    let runs =
        (0..word.len()).filter(|&at| is_vowel(word[at]) && (at == 0 || !is_vowel(word[at - 1]) || is_apart(word, at)));
    let sounded_m = word.ends_with(b"sm") || word.ends_with(b"thm");
    (runs.count() as u64 + u64::from(sounded_m)).saturating_sub(u64::from(has_silent_e(word))).max(1)
}

/// Whether the vowel `at` starts a syllable although it follows another: `be·ing`, `ma·te·ri·al`, `ac·tu·al`.
fn is_apart(word: &[u8], at: usize) -> bool {
    match (&word[..at], &word[at..]) {
        (_, [b'i', b'n', b'g', ..]) | ([.., b'i'], b"er" | b"est") => true,
        ([.., b'c' | b't', b'i'], [b'a', b't', ..] | [b'e', b't', ..]) => true,
        ([.., b'c' | b't' | b's' | b'g' | b'x' | b'h' | b'n', b'i'] | [.., b'l', b'l', b'i'], _) => false,
        ([.., b'i'], [b'a' | b'o' | b'u', ..] | [b'e', b'r' | b't', ..]) => true,
        ([.., b'q' | b'g', b'u'], _) => false,
        ([.., b'u'], [b'a' | b'o', ..] | [b'e', b'n', ..]) => true,
        ([.., b'a' | b'e' | b'o', b'y'], [b'a' | b'o', ..] | [b'e', b'r' | b'e', ..]) => true,
        ([_, _, .., b'e'], [b'a'] | [b'a', b's']) | ([.., b'c', b'r', b'e'], [b'a', b't', ..]) => true,
        _ => false,
    }
}

fn has_silent_e(word: &[u8]) -> bool {
    let stem = match word {
        [.., b't' | b'd', b'e', b'd'] | [.., b's' | b'x' | b'z' | b'c' | b'g', b'e', b's'] => return false,
        [.., b'c' | b's', b'h', b'e', b's'] => return false,
        [stem @ .., b'e'] | [stem @ .., b'e', b'd' | b's'] => stem,
        _ => return false,
    };
    match *stem {
        [.., b'q' | b'g', b'u'] => !stem.ends_with(b"argu"),
        // As in `table` and `hundred`.
        [.., before, last @ (b'l' | b'r')] => is_vowel(before) || before == last || matches!(before, b'r' | b'w'),
        [.., last] => !is_vowel(last),
        [] => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn syllables_follow_the_spelling() {
        let by_count = [
            "the cat strength made makes walked league played",
            "table wanted houses being hundred nation lately million",
            "actual area government easier period",
            "material society education americans",
        ];
        for (words, count) in by_count.iter().zip(1..) {
            words.split(' ').for_each(|word| assert_eq!(syllables(word.as_bytes()), count, "{word}"));
        }
    }

    #[test]
    fn links_and_numbers_are_not_words_and_other_scripts_are_not_english() {
        let counts = Prosody::of_runs("The well-known cat sat in 1999. It purred! https://example.org", 100)[0];
        assert_eq!((counts.words, counts.sentences, counts.syllables, counts.is_english()), (8, 2, 8, true));
        assert!(!Prosody::of_runs("这是一个句子。", 100)[0].is_english());
        assert!(!Prosody::of_runs(&"Der kleine Hund läuft schnell nach Hause. ".repeat(9), 100)[0].is_english());
    }
}
