//! The one spelling that text, stop lists and lexicons are all brought to.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;
use icu_normalizer::ComposingNormalizerBorrowed;

use super::characters::{is_styling, is_typesetting};
use super::styled::{is_styled, unstyled};

const NFC: ComposingNormalizerBorrowed<'static> = ComposingNormalizerBorrowed::new_nfc();

/// Which language's rules turn capitals into small letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Casing {
    #[default]
    Standard,
    /// Turkish and Azerbaijani, where `I` becomes the dotless `ı`.
    Turkic,
}

/// `text` [tidied](tidy), with plain letters for ligatures and styled ones, and without variation selectors.
pub fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(|c| is_styled(c) || is_styling(c)) {
        return tidy(text);
    }
    let visible = text.replace(|c| is_styling(c) || is_typesetting(c), "");
    tidy(&unstyled(&visible)).into_owned().into()
}

/// `text` in NFC, with `'` for the typographic apostrophe and without the invisible marks of typesetting.
pub fn tidy(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        text.into()
    } else if text.contains(|c| c == '’' || is_typesetting(c)) {
        composed(text.replace(is_typesetting, "").replace('’', "'")).into()
    } else {
        NFC.normalize(text)
    }
}

fn composed(text: String) -> String {
    if NFC.is_normalized(&text) { text } else { NFC.normalize(&text).into_owned() }
}

/// `token` in lower case, and in NFC if it was: `ΐ` is one character, though its capital has to be two.
///
/// Unicode lowers `İ` to `i` and a combining dot outside Turkish, which nobody types, so that `İzmir` would
/// never meet `izmir`. It becomes a plain `i` in every language.
pub fn lowercase(token: &str, casing: Casing) -> Cow<'_, str> {
    if !token.chars().any(|c| c.is_ascii_uppercase() || !c.is_ascii()) {
        return token.into();
    }
    let lowered = match casing {
        Casing::Standard if token.contains('İ') => token.replace('İ', "i").to_lowercase(),
        Casing::Standard => token.to_lowercase(),
        Casing::Turkic => {
            const TURKISH: &LanguageIdentifier = &icu_locale_core::langid!("tr");
            CaseMapper::new().lowercase_to_string(token, TURKISH).into_owned()
        }
    };
    if token.is_ascii() || !NFC.is_normalized(token) { lowered.into() } else { composed(lowered).into() }
}

/// An entry of a lexicon or word list, spelt as the lowercased token that it should match.
pub fn entry(text: &str, casing: Casing) -> String {
    lowercase(normalize(text).trim(), casing).into_owned()
}
