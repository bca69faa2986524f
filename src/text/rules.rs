//! Steps 3 to 6 of `text`: from a token to a word, or to the reason why it is taken out.

use std::borrow::Cow;

use foldhash::HashSet;
use frostem::Stemmer;

use super::characters::has_emoji;
use super::emoticons::is_emoticon;
use super::{Annotation, Casing, Filler, Kept, Lemmatizer, Tag, address, entry, lowercase, normalize};

/// A kind of token that `drop` can take out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TokenClass {
    Numbers,
    Hashtags,
    Mentions,
    Emoji,
    Capitalized,
    /// No token is one by itself: the text around its uses decides.
    Names,
}

impl TokenClass {
    pub const ALL: [Self; 6] =
        [Self::Numbers, Self::Hashtags, Self::Mentions, Self::Emoji, Self::Capitalized, Self::Names];

    pub fn name(self) -> &'static str {
        ["numbers", "hashtags", "mentions", "emoji", "capitalized", "names"][self as usize]
    }

    pub fn holds(self, token: &str) -> bool {
        let after = |sigil| token.strip_prefix(sigil).is_some_and(|name: &str| name.contains(char::is_alphanumeric));
        match self {
            _ if is_emoticon(token) => self == Self::Emoji,
            Self::Numbers => {
                token.contains(char::is_numeric) && !token.contains(char::is_alphabetic) && !has_emoji(token)
            }
            Self::Hashtags => after('#'),
            Self::Mentions => after('@'),
            Self::Emoji => has_emoji(token),
            Self::Names => false,
            Self::Capitalized => {
                !token.starts_with(['#', '@'])
                    && token.chars().find(|c| c.is_alphanumeric()).is_some_and(char::is_uppercase)
            }
        }
    }
}

/// Why a token is no word. N-grams close up over a stop word and the reasons after it, and break at the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TakenOut {
    Dropped,
    Excluded,
    OutsideVocabulary,
    OtherTag,
    Away,
    StopWord,
    Joined,
    Negator,
}

/// Listed words, which match whatever their apostrophe or Unicode form.
#[derive(Clone, Debug, Default)]
pub struct WordSet {
    /// Entries that match in any case, lowercased.
    folded: HashSet<String>,
    /// Entries that match only as they are capitalised.
    exact: HashSet<String>,
}

impl WordSet {
    /// With `by_case`, an entry that has a capital matches only tokens spelt so.
    pub fn new<'a>(entries: impl IntoIterator<Item = &'a str>, casing: Casing, by_case: bool) -> Self {
        let mut set = Self::default();
        for written in entries {
            // `U.S.` in a list means the token that `U.S.` gives in a text.
            let token = written.strip_suffix('.').filter(|token| token.contains('.'));
            for spelling in token.into_iter().chain([written]) {
                let (exact, folded) = (normalize(spelling).trim().to_owned(), entry(spelling, casing));
                if by_case && exact != folded {
                    set.exact.insert(exact);
                } else {
                    set.folded.insert(folded);
                }
            }
        }
        set
    }

    pub fn is_empty(&self) -> bool {
        self.folded.is_empty() && self.exact.is_empty()
    }

    fn contains(&self, token: &str, folded: &str) -> bool {
        self.folded.contains(folded) || !self.exact.is_empty() && self.exact.contains(normalize(token).as_ref())
    }

    /// The entries of several words, which can match only an n-gram or a count table's term.
    pub fn phrases(&self) -> impl Iterator<Item = &str> {
        self.folded.iter().chain(&self.exact).map(String::as_str).filter(|entry| entry.contains(' '))
    }
}

pub struct Rules<'a> {
    pub drop: &'a [TokenClass],
    pub lowercase: bool,
    pub casing: Casing,
    pub stop_words: WordSet,
    pub exclude: WordSet,
    /// Whether a lowercased token is in the vocabulary.
    pub vocabulary: Option<&'a (dyn Fn(&str) -> bool + Sync)>,
    /// A Snowball stemmer's name.
    pub stem: Option<&'static str>,
    /// These are never stemmed. A link keeps its case too, since another case leads to another page.
    pub kept: &'a [Kept],
    pub lemmas: Lemmatizer,
    /// The tags that an annotated token must have one of, unless there are none.
    pub pos: &'a [Tag],
    /// By token id. It is empty if no token has any.
    pub annotations: &'a [Option<Annotation>],
}

impl Rules<'_> {
    /// A function from token to word that is ready for many calls.
    pub fn compile(&self) -> impl for<'t> Fn(&'t str) -> Result<Cow<'t, str>, TakenOut> + Sync {
        let word_of = self.compile_annotated();
        move |token| word_of(token, None)
    }

    /// Like [`compile`](Self::compile), for tokens that may have an annotation.
    pub fn compile_annotated(
        &self,
    ) -> impl for<'t> Fn(&'t str, Option<&'t Annotation>) -> Result<Cow<'t, str>, TakenOut> + Sync {
        let stemmer = self.stem.and_then(|name| Stemmer::try_from_name(name).ok());
        move |token, annotation| {
            let kept = self.kept_kind(token);
            let lemma = if kept.is_some() { token.into() } else { self.lemmas.lemma(token, annotation, self.casing) };
            self.admit(token, &lemma, annotation)?;
            Ok(match (kept, lemma) {
                (Some(Kept::Links), link) => link,
                (Some(Kept::Emails), _) => self.spelt(token, None),
                (None, Cow::Borrowed(lemma)) => self.spelt(lemma, stemmer),
                (None, Cow::Owned(lemma)) => self.spelt(&lemma, stemmer).into_owned().into(),
            })
        }
    }

    pub fn annotation(&self, id: usize) -> Option<&Annotation> {
        self.annotations.get(id)?.as_ref()
    }

    fn spelt<'t>(&self, word: &'t str, stemmer: Option<Stemmer>) -> Cow<'t, str> {
        let stem = stemmer.map(|stemmer| self.stem_of(word, stemmer)).filter(|stem| !stem.is_empty());
        stem.map_or_else(|| if self.lowercase { lowercase(word, self.casing) } else { word.into() }, Cow::Owned)
    }

    fn kept_kind(&self, token: &str) -> Option<Kept> {
        if self.kept.is_empty() {
            return None;
        }
        address::kind_of(token).filter(|kind| self.kept.contains(kind))
    }

    /// Snowball knows only small letters, so any capitals that are to stay are put back afterwards.
    fn stem_of(&self, token: &str, stemmer: Stemmer) -> String {
        let lowered = lowercase(token, self.casing);
        let stem = stemmer.stem(&lowered);
        if self.lowercase {
            return stem.into_owned();
        }
        let mut letters = lowered.chars().zip(token.chars());
        let as_written = |c| letters.next().filter(|&(small, _)| small == c).map_or(c, |(_, written)| written);
        stem.chars().map(as_written).collect()
    }

    /// A list holds a token if it has either its form or its `lemma`.
    fn admit(&self, token: &str, lemma: &str, annotation: Option<&Annotation>) -> Result<(), TakenOut> {
        if let Some(filler) = Filler::of(token) {
            return Err(filler.reason());
        }
        if self.drop.iter().any(|class| class.holds(token)) {
            return Err(TakenOut::Dropped);
        }
        if !self.pos.is_empty() && annotation.is_some_and(|own| own.tag.is_none_or(|tag| !self.pos.contains(&tag))) {
            return Err(TakenOut::OtherTag);
        }
        if self.stop_words.is_empty() && self.exclude.is_empty() && self.vocabulary.is_none() {
            return Ok(());
        }
        let folded = entry(token, self.casing);
        let folded_lemma = (lemma != token).then(|| entry(lemma, self.casing));
        let spellings = || [(token, &folded)].into_iter().chain(folded_lemma.iter().map(|folded| (lemma, folded)));
        let is_in = |set: &WordSet| spellings().any(|(written, folded)| set.contains(written, folded));
        if is_in(&self.exclude) {
            Err(TakenOut::Excluded)
        } else if is_in(&self.stop_words) {
            Err(TakenOut::StopWord)
        } else if self.vocabulary.is_some_and(|knows| !spellings().any(|(_, folded)| knows(folded))) {
            Err(TakenOut::OutsideVocabulary)
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain() -> Rules<'static> {
        let (stop_words, exclude) = Default::default();
        Rules {
            drop: &[],
            lowercase: true,
            casing: Casing::Standard,
            stop_words,
            exclude,
            vocabulary: None,
            stem: None,
            kept: &[],
            lemmas: Lemmatizer::Off,
            pos: &[],
            annotations: &[],
        }
    }

    fn words(rules: &Rules, tokens: &str) -> String {
        let word_of = rules.compile();
        tokens.split(' ').map(|token| word_of(token).unwrap_or("-".into())).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_dotted_capital_leaves_no_stray_dot_in_any_language() {
        assert_eq!(words(&plain(), "İzmir ISPARTA ΟΔΟΣ"), "izmir isparta οδος");
        assert_eq!(words(&Rules { casing: Casing::Turkic, ..plain() }, "İzmir ISPARTA"), "izmir ısparta");
    }

    #[test]
    fn capitals_give_the_word_that_small_letters_give() {
        assert_eq!(words(&plain(), "Ϊ\u{301} ΐ J\u{30c} ǰ İ\u{301} í"), "ΐ ΐ ǰ ǰ í í");
    }

    #[test]
    fn each_class_drops_only_its_own_tokens() {
        let tokens = "1,000 1960s #Tag @Me 🎉 Ahab ahab";
        let left = TokenClass::ALL.map(|class| words(&Rules { drop: &[class], ..plain() }, tokens));
        let expected = [
            "- 1960s #tag @me 🎉 ahab ahab",
            "1,000 1960s - @me 🎉 ahab ahab",
            "1,000 1960s #tag - 🎉 ahab ahab",
            "1,000 1960s #tag @me - ahab ahab",
            "1,000 1960s #tag @me 🎉 - ahab",
            "1,000 1960s #tag @me 🎉 ahab ahab",
        ];
        assert_eq!(left, expected);
    }

    #[test]
    fn lists_match_whatever_the_apostrophe_case_or_form() {
        let set = |entries: &[&str], by_case| WordSet::new(entries.iter().copied(), Casing::Standard, by_case);
        let stop_words = set(&["DON’T", "cafe\u{301}", "U.S.", "\u{200f}של"], false);
        let rules = Rules { stop_words, exclude: set(&["Coffin", "cry"], true), lowercase: false, ..plain() };
        assert_eq!(words(&rules, "don't Don’t Café u.s של Coffin coffin Cry"), "- - - - - - coffin -");
    }

    #[test]
    fn stemming_follows_lowercasing() {
        assert_eq!(words(&Rules { stem: Some("english"), ..plain() }, "Running nations"), "run nation");
    }

    #[test]
    fn a_word_that_keeps_its_capitals_has_the_same_stem() {
        let rules = Rules { stem: Some("english"), lowercase: false, ..plain() };
        assert_eq!(words(&rules, "using Using RUNNING Happy"), "use Use RUN Happi");
    }
}
