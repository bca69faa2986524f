//! NLTK's stop lists, with the spellings that today's text has and they lack.

use super::Elision;
use super::language::stop_list_code;

/// What one list lacks. Its own entries all stay, since older text has those spellings.
struct Supplement {
    code: &'static str,
    /// Each gives every entry a further spelling, with the first text replaced by the second.
    respellings: &'static [(&'static str, &'static str)],
    words: &'static str,
}

const SUPPLEMENTS: &[Supplement] = &[
    // The list has these only with their vowel marks.
    Supplement {
        code: "ar", respellings: &[], words: "أنت أنى أيان إليك إليكن ثمة كأي كلما لعل لما هلا"
    },
    // It has a Latin `i` in Cyrillic words.
    Supplement { code: "be", respellings: &[("i", "і")], words: "" },
    // It is ancient Greek, and modern words without their accents and final sigma.
    Supplement { code: "el", respellings: &[], words: include_str!("greek_stop_words.txt") },
    Supplement { code: "he", respellings: &[], words: "עליכן" },
    // It was once read as Latin-1, which has no `ő`.
    Supplement { code: "hu", respellings: &[("õ", "ő")], words: "" },
    // It has these only doubled, with a hyphen at which words are split.
    Supplement { code: "id", respellings: &[], words: "masing sekurang semata seolah setidak" },
    Supplement { code: "kk", respellings: &[], words: "онан сенен" },
    Supplement { code: "pt", respellings: &[], words: "têm" },
    // It has a cedilla for the comma below, and many words only without their accents.
    Supplement {
        code: "ro",
        respellings: &[("ş", "ș"), ("ţ", "ț"), ("ș", "ş"), ("ț", "ţ")],
        words: "aceeași același aceștia adică altă alții așa atât atâta atâtea atâția câteva câți câțiva când căreia \
                cărora căruia către ceilalți decât față înainte înapoi încă încât însă între își printr puțini \
                toți",
    },
    Supplement { code: "ru", respellings: &[], words: "всё её ещё неё чём" },
    Supplement { code: "tg", respellings: &[], words: "хомӯш эҳтимол" },
    // Few keyboards have its two modifier letters.
    Supplement { code: "uz", respellings: &[("ʻ", "'"), ("ʻ", "‘"), ("ʼ", "'")], words: "" },
];

/// The entries of the stop list that `name` means.
pub fn stop_list(name: &str) -> Vec<String> {
    let Some(code) = stop_list_code(name) else { return Vec::new() };
    let mut entries: Vec<String> = stop_words::lookup(code).unwrap_or_default().iter().map(|&own| own.into()).collect();
    if let Some(supplement) = SUPPLEMENTS.iter().find(|supplement| supplement.code == code) {
        entries.extend(supplement.words.split_whitespace().map(String::from));
        for (old, new) in supplement.respellings {
            add_spellings(&mut entries, |entry| entry.replace(old, new));
        }
    }
    entries.extend(Elision::of(code).into_iter().flat_map(Elision::words).map(|&elided| elided.into()));
    if code == "el" {
        add_spellings(&mut entries, as_from_greek_capitals);
    }
    entries
}

/// Whether the stop list that `name` means has more than NLTK's.
pub fn has_added_stop_words(name: &str) -> bool {
    Elision::of(name).is_some() || SUPPLEMENTS.iter().any(|supplement| stop_list_code(name) == Some(supplement.code))
}

fn add_spellings(entries: &mut Vec<String>, respell: impl Fn(&str) -> String) {
    let respelt: Vec<String> = entries.iter().map(|entry| respell(entry)).collect();
    entries.extend(respelt);
    entries.sort();
    entries.dedup();
}

/// What `entry` becomes when it is written in capitals, which have no accents and one sigma, and lowercased again.
fn as_from_greek_capitals(entry: &str) -> String {
    let greek = icu_locale_core::langid!("el");
    icu_casemap::CaseMapper::new().uppercase_to_string(entry, &greek).to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::{Casing, Tokenizing, entry, stop_list_names};

    #[test]
    fn every_named_stop_list_has_words_and_english_keeps_good() {
        assert!(stop_list_names().all(|name| stop_list(name).len() > 20));
        assert!(stop_list("EN").contains(&"don't".into()) && !stop_list("english").contains(&"good".into()));
    }

    #[test]
    fn lists_match_words_as_they_are_written_today() {
        let texts = [
            ("greek", "Είναι από τους της στις ή όπως αυτός ΕΙΝΑΙ ΤΟΥΣ ΟΜΩΣ σ’ καὶ"),
            ("romanian", "Și şi sunteți sunteţi aceștia aceeaşi când între toți"),
            ("russian", "Её ее ещё еще всё"),
            ("hungarian", "Ők előtt első"),
            ("belarusian", "калі якія іх"),
            ("uzbek", "oʻsha o‘sha o’sha o'sha ya’ni"),
        ];
        for (language, text) in texts {
            let list: Vec<String> = stop_list(language).iter().map(|word| entry(word, Casing::Standard)).collect();
            for token in Tokenizing::default().tokens(text) {
                assert!(list.contains(&entry(&token, Casing::Standard)), "{token}");
            }
        }
    }
}
