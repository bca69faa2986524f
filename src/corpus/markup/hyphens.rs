//! Rejoins the words that a printer broke at the ends of lines.
//!
//! `exam-` and `ple` are one word, but `well-` and `known` keep their hyphen. The rest of the text tells which it is.

use foldhash::HashMap;

/// In `pre- and post-war`, the hyphen stands for the rest of a word.
const CONJUNCTIONS: [&str; 4] = ["and", "or", "und", "oder"];
/// Shorter words are often also syllables, as in `in-` and `formation`.
const SHORTEST_COMPOUND_PART: usize = 4;

pub(super) fn rejoined(text: &str) -> String {
    if !text.contains("-\n") {
        return text.into();
    }
    let pieces: Vec<&str> = text.split("-\n").collect();
    let words = Words::of(&pieces);
    let mut joined = String::with_capacity(text.len());
    joined.push_str(pieces[0]);
    for pair in pieces.windows(2) {
        joined.push_str(words.between(last_word(pair[0]), first_word(pair[1])));
        joined.push_str(pair[1]);
    }
    joined
}

/// Hyphens and combining accents are part of a word.
fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '\u{300}'..='\u{36f}')
}

fn first_word(text: &str) -> &str {
    text.split(|c| !is_in_word(c)).next().unwrap_or_default()
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c| !is_in_word(c)).next().unwrap_or_default()
}

/// How often the text has each word unbroken, and each pair that a hyphen links, in lower case.
struct Words(HashMap<String, usize>);

impl Words {
    /// `pieces` lie between the breaks.
    fn of(pieces: &[&str]) -> Self {
        let mut counts: HashMap<String, usize> = HashMap::default();
        for (index, &piece) in pieces.iter().enumerate() {
            let piece = if index > 0 { piece.trim_start_matches(is_in_word) } else { piece };
            let piece = if index + 1 < pieces.len() { piece.trim_end_matches(is_in_word) } else { piece };
            for word in piece.to_lowercase().split(|c| !is_in_word(c)).filter(|word| !word.is_empty()) {
                let parts: Vec<&str> = word.split('-').collect();
                for linked in parts.windows(parts.len().min(2)) {
                    *counts.entry(linked.join("-")).or_default() += 1;
                }
            }
        }
        Self(counts)
    }

    fn count(&self, word: &str) -> usize {
        self.0.get(&word.to_lowercase()).copied().unwrap_or(0)
    }

    /// What takes the place of the hyphen and the line's end between two words.
    fn between(&self, before: &str, after: &str) -> &'static str {
        let head = before.rsplit('-').next().unwrap_or_default();
        let tail = after.split('-').next().unwrap_or_default();
        // A dash, or the end of a paragraph.
        if head.is_empty() || tail.is_empty() {
            return "-\n";
        }
        let (as_one, as_two) = (self.count(&format!("{head}{tail}")), self.count(&format!("{head}-{tail}")));
        if as_one > 0 || as_two > 0 {
            return if as_two > as_one { "-" } else { "" };
        }
        if CONJUNCTIONS.contains(&after) {
            return "-\n";
        }
        let has_digit = head.ends_with(char::is_numeric) || tail.starts_with(char::is_numeric);
        let changes_case = head.ends_with(char::is_uppercase) != tail.starts_with(char::is_uppercase);
        let is_word = |part: &str| part.chars().count() >= SHORTEST_COMPOUND_PART && self.count(part) > 0;
        // Printers break a word that has hyphens only at those.
        let has_other_hyphens = head != before || tail != after;
        if has_digit || changes_case || has_other_hyphens || (is_word(head) && is_word(tail)) { "-" } else { "" }
    }
}
