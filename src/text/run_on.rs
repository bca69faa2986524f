//! Finds the space that a writer left out after a full stop or colon, as in `late.The`.
//!
//! To Unicode those marks join letters, which is right for `U.S`, `Ph.D`, `node.js`, `ASP.NET` and `EU:n`.

/// The endings of names and files that are also written with capitals, and that seldom start a sentence.
const ENDINGS: [&str; 20] = [
    "com", "org", "net", "gov", "edu", "io", "js", "txt", "csv", "pdf", "doc", "docx", "xls", "xlsx", "htm", "html",
    "jpg", "jpeg", "png", "exe",
];

const MARKS: [char; 2] = ['.', ':'];

pub fn has_marks(text: &str) -> bool {
    memchr::memchr2(b'.', b':', text.as_bytes()).is_some()
}

/// Where the first mark in `word` is that lies between two words.
pub fn find(word: &str) -> Option<usize> {
    memchr::memchr2_iter(b'.', b':', word.as_bytes()).find(|&at| parts_words(&word[..at], &word[at + 1..]))
}

fn parts_words(before: &str, after: &str) -> bool {
    let last = before.rsplit(MARKS).next().unwrap_or_default();
    let next = after.split(MARKS).next().unwrap_or_default();
    let is_long = |part: &str| part.chars().nth(1).is_some();
    if !next.starts_with(char::is_alphabetic) || next.starts_with(char::is_lowercase) {
        return false;
    }
    if !next.starts_with(char::is_uppercase) {
        // Without capitals, only initials tell an abbreviation. Indic scripts abbreviate by syllables, and use a
        // colon for a letter.
        let is_indic = next.starts_with(|c| matches!(c, '\u{900}'..='\u{dff}'));
        return is_long(last) && is_long(next) && !is_indic;
    }
    if ENDINGS.iter().any(|ending| next.eq_ignore_ascii_case(ending)) {
        return false;
    }
    if next.contains(char::is_lowercase) {
        // `U.S.Senate` is two words, and `M.Ed` is one.
        return is_long(before);
    }
    // Capitals after capitals are one name, as in `EE.UU`, and so is a degree such as `Ph.D`.
    let is_degree = last.starts_with(char::is_uppercase) && !is_long(next) && !matches!(next, "I" | "A");
    is_long(last) && last.ends_with(char::is_lowercase) && !is_degree
}
