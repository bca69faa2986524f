//! Stop lists, stemmers and casing, by a language's English name or ISO 639 code.

use frostem::Algorithm;

use super::Casing;

/// NLTK's stop lists.
const STOP_LISTS: &[(&str, &str)] = &[
    ("albanian", "sq"),
    ("arabic", "ar"),
    ("azerbaijani", "az"),
    ("basque", "eu"),
    ("belarusian", "be"),
    ("bengali", "bn"),
    ("catalan", "ca"),
    ("chinese", "zh"),
    ("danish", "da"),
    ("dutch", "nl"),
    ("english", "en"),
    ("finnish", "fi"),
    ("french", "fr"),
    ("german", "de"),
    ("greek", "el"),
    ("hebrew", "he"),
    ("hinglish", "hinglish"),
    ("hungarian", "hu"),
    ("indonesian", "id"),
    ("italian", "it"),
    ("kazakh", "kk"),
    ("nepali", "ne"),
    ("norwegian", "no"),
    ("portuguese", "pt"),
    ("romanian", "ro"),
    ("russian", "ru"),
    ("slovenian", "sl"),
    ("spanish", "es"),
    ("swedish", "sv"),
    ("tamil", "ta"),
    ("tajik", "tg"),
    ("turkish", "tr"),
    ("uzbek", "uz"),
];

fn find_stop_list(name: &str) -> Option<(&'static str, &'static str)> {
    STOP_LISTS.iter().copied().find(|(full, code)| name.eq_ignore_ascii_case(full) || name.eq_ignore_ascii_case(code))
}

pub fn stop_list_names() -> impl Iterator<Item = &'static str> {
    STOP_LISTS.iter().map(|&(name, _)| name)
}

/// The full name of the stop list that `name` means.
pub fn stop_list_named(name: &str) -> Option<&'static str> {
    find_stop_list(name).map(|(name, _)| name)
}

pub fn stop_list_code(name: &str) -> Option<&'static str> {
    find_stop_list(name).map(|(_, code)| code)
}

pub fn stemmer_names() -> impl Iterator<Item = &'static str> {
    Algorithm::all().iter().map(|algorithm| algorithm.name())
}

/// The full name of the Snowball stemmer that `name` means.
pub fn stemmer_named(name: &str) -> Option<&'static str> {
    Algorithm::from_name(name).ok().map(Algorithm::name)
}

pub fn casing_of(language: &str) -> Option<Casing> {
    let language = language.split(['-', '_']).next()?.to_lowercase();
    let is_code = (2..=3).contains(&language.len()) && language.bytes().all(|byte| byte.is_ascii_lowercase());
    if ["tr", "tur", "turkish", "az", "aze", "azerbaijani"].contains(&language.as_str()) {
        return Some(Casing::Turkic);
    }
    (is_code || stop_list_named(&language).or(stemmer_named(&language)).is_some()).then_some(Casing::Standard)
}
