//! Stops the compiler at a measure that has no keys in the manifest's schema or no page in the book.

use super::measure::MeasureType;

const SCHEMA: &[u8] = include_bytes!("../study/schema.yaml");
const CONTENTS: &[u8] = include_bytes!("../../book/src/SUMMARY.md");

pub const fn require_schema_and_page(mut types: &[MeasureType]) {
    while let [MeasureType { name, page, .. }, rest @ ..] = types {
        assert!(has(SCHEMA, &["type: {const: ", name, "}"]), "a measure has no `type: {{const: NAME}}` in schema.yaml");
        assert!(has(CONTENTS, &["(measures/", page.0, ")"]), "a measure has no page in book/src/SUMMARY.md");
        types = rest;
    }
}

/// Whether `text` has `pieces` one after another. `str::contains` cannot run at compile time.
const fn has(mut text: &[u8], pieces: &[&str]) -> bool {
    while let [first, rest @ ..] = text {
        if *first == pieces[0].as_bytes()[0] && starts_with(text, pieces) {
            return true;
        }
        text = rest;
    }
    false
}

const fn starts_with(mut text: &[u8], mut pieces: &[&str]) -> bool {
    while let [piece, later @ ..] = pieces {
        let mut wanted = piece.as_bytes();
        while let ([first, rest @ ..], [found, after @ ..]) = (wanted, text) {
            if *first != *found {
                return false;
            }
            (wanted, text) = (rest, after);
        }
        if !wanted.is_empty() {
            return false;
        }
        pieces = later;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::has;

    #[test]
    fn pieces_are_found_only_whole_and_in_order() {
        let found = [&["b", "cd"][..], &["b", "d"], &["cd", "e"], &["ab"]].map(|pieces| has(b"aabcd", pieces));
        assert_eq!(found, [true, false, false, true]);
    }
}
