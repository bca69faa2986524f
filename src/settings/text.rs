//! The `text` settings, which nest: study, analysis, measure.

use std::sync::Arc;

use serde::Serialize;

use super::corpus::Corpus;
use super::file_name::file_name;
use super::lemmas::{self, Lemmas};
use super::lexicon::LexiconSpec;
use super::named::Named;
use super::phrasing::Multiwords;
use super::reading::replacements;
use crate::corpus::names_a_file;
use crate::diagnostic::Located;
use crate::text::{self, Casing, Elision, Kept, Tag, TokenClass, Tokenizer, Tokenizing};
use crate::yaml::{Item, Keys};

/// Steps 1 to 9, resolved.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TextSettings {
    #[serde(flatten)]
    pub tokenizing: Tokenizing,
    #[serde(flatten)]
    pub phrasing: Phrasing,
    #[serde(flatten)]
    pub words: WordSettings,
    pub ngrams: Located<usize>,
    pub min_count: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_units: Option<Located<usize>>,
    pub sample: Option<Located<Sample>>,
}

impl TextSettings {
    /// What decides the ids that a corpus's documents have.
    pub fn tokens(&self) -> (&Tokenizing, &Phrasing) {
        (&self.tokenizing, &self.phrasing)
    }

    /// These settings as those of an analysis of `corpora`.
    pub fn for_corpora(mut self, corpora: &[Arc<Corpus>]) -> Self {
        self.phrasing.scope = Some(Arc::new(Scope { corpora: corpora.to_vec(), words: self.words.clone() }));
        self
    }
}

/// The steps that look at a token's neighbours.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Phrasing {
    #[serde(skip_serializing_if = "Multiwords::is_empty")]
    pub multiwords: Multiwords,
    /// Whether `drop` has `names`.
    #[serde(skip)]
    pub drops_names: bool,
    /// A measure's own, whose phrases are joined too.
    #[serde(skip)]
    pub lexicons: Vec<Arc<LexiconSpec>>,
    #[serde(skip)]
    pub negation: Option<Negation>,
    /// The settings that take out only what the author has listed, which no collocation may bring back.
    #[serde(skip)]
    pub barred: Option<WordSettings>,
    #[serde(skip)]
    pub scope: Option<Arc<Scope>>,
}

impl Phrasing {
    pub fn has_steps(&self) -> bool {
        !self.multiwords.is_empty() || self.drops_names || !self.lexicons.is_empty()
    }

    /// The key that has to see all the text before it can decide anything, if one has to.
    pub fn needs_pool(&self) -> Option<&'static str> {
        self.multiwords.auto.then_some("multiwords: auto").or(self.drops_names.then_some("drop: [names]"))
    }

    /// The corpora in whose text collocations and names are found.
    pub fn pool(&self) -> &[Arc<Corpus>] {
        self.scope.as_ref().filter(|_| self.needs_pool().is_some()).map_or(&[], |scope| &scope.corpora)
    }
}

/// What all the measures of an analysis share, so that they agree on what is a name, a phrase or a term of `near`.
#[derive(Debug)]
pub struct Scope {
    corpora: Vec<Arc<Corpus>>,
    pub words: WordSettings,
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        let [own, others] = [self, other].map(|scope| scope.corpora.iter().map(|corpus| &corpus.name));
        own.eq(others) && self.words == other.words
    }
}

/// A lexicon measure's `negation`.
#[derive(Clone, Debug, PartialEq)]
pub struct Negation {
    /// Empty for the English ones.
    pub negators: Vec<String>,
    /// The measure's own, since a word that it does not count is not negated.
    pub stop_windows: Vec<[f64; 2]>,
    pub words: WordSettings,
}

impl Negation {
    /// What a negated word starts with, whichever negator it had.
    pub fn prefix(&self) -> String {
        format!("{} ", self.negators.first().map_or("not".into(), |first| text::entry(first, self.words.casing)))
    }
}

/// Steps 3 to 6, which turn a token into a word or take it out.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WordSettings {
    pub drop: Vec<TokenClass>,
    pub lowercase: bool,
    pub casing: Casing,
    pub stop_words: Vec<WordList>,
    pub exclude: Vec<WordList>,
    pub vocabulary: Option<Arc<LexiconSpec>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pos: Vec<Tag>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lemmas: Option<Lemmas>,
    /// A Snowball stemmer's name.
    pub stem: Option<&'static str>,
    /// The `keep` of step 2, whose tokens these steps spare.
    #[serde(skip)]
    pub kept: Vec<Kept>,
}

impl WordSettings {
    /// These settings with the author's own lists as the only steps that take tokens out, if there are any such.
    pub fn with_own_lists_only(&self) -> Option<Self> {
        let own = self.stop_words.iter().filter(|list| !matches!(list, WordList::Language(_)));
        let only = Self { stop_words: own.cloned().collect(), exclude: self.exclude.clone(), ..self.keeping_all() };
        (!only.stop_words.is_empty() || !only.exclude.is_empty()).then_some(only)
    }

    /// These settings without the steps that take tokens out.
    pub fn keeping_all(&self) -> Self {
        Self {
            drop: Vec::new(),
            pos: Vec::new(),
            stop_words: Vec::new(),
            exclude: Vec::new(),
            vocabulary: None,
            ..self.clone()
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum WordList {
    Language(&'static str),
    File(#[serde(serialize_with = "file_name")] Located<String>),
    Words(Vec<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sample {
    Smallest,
    #[serde(untagged)]
    Terms(usize),
}

impl WordSettings {
    pub fn has_annotated_lemmas(&self) -> bool {
        self.lemmas == Some(Lemmas::Annotated)
    }

    /// The key that needs annotated text, if any does.
    pub fn key_needing_annotations(&self) -> Option<&'static str> {
        if self.has_annotated_lemmas() { Some("lemmas: true") } else { self.pos.first().map(|_| "pos") }
    }

    pub fn lemma_file(&self) -> Option<&Located<String>> {
        match self.lemmas.as_ref()? {
            Lemmas::File(path) => Some(path),
            Lemmas::English | Lemmas::Annotated => None,
        }
    }
}

impl Default for TextSettings {
    fn default() -> Self {
        let words = WordSettings {
            drop: Vec::new(),
            lowercase: true,
            casing: Casing::Standard,
            stop_words: Vec::new(),
            exclude: Vec::new(),
            vocabulary: None,
            pos: Vec::new(),
            lemmas: None,
            stem: None,
            kept: Vec::new(),
        };
        Self {
            tokenizing: Tokenizing::default(),
            phrasing: Phrasing::default(),
            words,
            ngrams: 1.into(),
            min_count: None,
            min_units: None,
            sample: None,
        }
    }
}

/// `outer`, changed by the `text` key of `keys` if it has one.
pub fn nested(keys: &mut Keys, outer: &TextSettings, lexicons: &Named<LexiconSpec>) -> TextSettings {
    let mut settings = outer.clone();
    keys.get("text", |item| {
        item.keys("`text`", |keys| {
            tokenizing(keys, &mut settings.tokenizing);
            words(keys, &mut settings.words, &mut settings.tokenizing.elision, lexicons);
            lemmas::read(keys, &mut settings.words.lemmas, &mut settings.words.pos);
            settings.tokenizing.annotated = settings.words.key_needing_annotations().is_some();
            settings.words.kept.clone_from(&settings.tokenizing.keep);
            keys.set("multiwords", &mut settings.phrasing.multiwords, Multiwords::read);
            settings.phrasing.drops_names = settings.words.drop.contains(&TokenClass::Names);
            keys.set("ngrams", &mut settings.ngrams, |item| item.whole(1..=5).map(|n| item.locate(n)));
            keys.set("min_count", &mut settings.min_count, |item| {
                unless_off(item, |item| item.number_if("a number, 0 or more", |count| count >= 0.0))
            });
            keys.set("min_units", &mut settings.min_units, |item| unless_off(item, min_units));
            keys.set("sample", &mut settings.sample, |item| unless_off(item, sample));
            Some(())
        })
    });
    settings
}

fn unless_off<'a, T>(item: Item<'a>, read: impl FnOnce(Item<'a>) -> Option<T>) -> Option<Option<T>> {
    if item.is_off() { Some(None) } else { read(item).map(Some) }
}

fn min_units(item: Item) -> Option<Located<usize>> {
    let least = item.number_if("a whole number, 1 or more", |least| least >= 1.0 && least.fract() == 0.0)?;
    Some(item.locate(least as usize))
}

fn sample(item: Item) -> Option<Located<Sample>> {
    if item.is("smallest") {
        return Some(item.locate(Sample::Smallest));
    }
    let size = item.number_if("a whole number of terms, or `smallest`", |size| size >= 1.0 && size.fract() == 0.0)?;
    Some(item.locate(Sample::Terms(size as usize)))
}

fn tokenizing(keys: &mut Keys, tokenizing: &mut Tokenizing) {
    tokenizing.remove.extend(keys.get("remove", |item| item.each(Item::pattern)).unwrap_or_default());
    tokenizing.replace.extend(keys.get("replace", replacements).unwrap_or_default());
    keys.set("tokenizer", &mut tokenizing.tokenizer, |item| {
        if item.is_map() {
            let pattern = item.keys("`tokenizer`", |keys| keys.require("pattern", r"pattern: '\w+'", Item::pattern));
            return pattern.map(Tokenizer::Pattern);
        }
        item.choice(&[("words", &Tokenizer::Words), ("whitespace", &Tokenizer::Whitespace)]).cloned()
    });
    keys.set("keep", &mut tokenizing.keep, |item| {
        let kept = item.each(|item| item.choice(&[("links", Kept::Links), ("emails", Kept::Emails)]))?;
        if kept.contains(&Kept::Links) && tokenizing.tokenizer != Tokenizer::Words {
            let hint = "remove it: the other tokenizers drop no links";
            return item.fail(item.error("`keep: [links]` applies only to the `words` tokenizer").hint(hint));
        }
        Some(kept)
    });
}

fn words(keys: &mut Keys, words: &mut WordSettings, elision: &mut Option<Elision>, lexicons: &Named<LexiconSpec>) {
    let classes = TokenClass::ALL.map(|class| (class.name(), class));
    for class in keys.get("drop", |item| item.each(|item| item.choice(&classes))).unwrap_or_default() {
        if !words.drop.contains(&class) {
            words.drop.push(class);
        }
    }
    keys.set("lowercase", &mut words.lowercase, Item::flag);
    keys.set("language", &mut words.casing, |item| {
        let name = item.text()?;
        *elision = Elision::of(&name);
        text::casing_of(&name).or_else(|| {
            let problem = item.error(format!("`{}` is not a language that is known here", name.value));
            item.fail(problem.hint("give its ISO 639 code, such as `tr` or `en`"))
        })
    });
    keys.set("stop_words", &mut words.stop_words, stop_words);
    words.exclude.extend(keys.get("exclude", |item| match item.scalar() {
        Some(name) if names_a_file(name, item.folder) => item.text().map(WordList::File),
        _ => item.each(Item::string).map(WordList::Words),
    }));
    keys.set("vocabulary", &mut words.vocabulary, |item| unless_off(item, |item| lexicons.find(item)));
    keys.set("stem", &mut words.stem, |item| {
        unless_off(item, |item| {
            let name = item.text()?;
            let problem = || item.error(format!("there is no stemmer for `{}`", name.value));
            text::stemmer_named(&name)
                .or_else(|| item.fail(problem().suggest(&name, "stemmers", text::stemmer_names())))
        })
    });
}

fn stop_words(item: Item) -> Option<Vec<WordList>> {
    if item.is_off() {
        return Some(Vec::new());
    }
    if item.is_list() {
        let words = item.each(Item::string)?;
        // Codes such as `it`, `no` and `he` are also common words, so a list of languages needs their full names.
        let language = |word: &String| text::stop_list_named(word).filter(|name| name.eq_ignore_ascii_case(word));
        let languages: Option<Vec<_>> = words.iter().map(|word| language(word).map(WordList::Language)).collect();
        return Some(languages.unwrap_or(vec![WordList::Words(words)]));
    }
    let name = item.text()?;
    match text::stop_list_named(&name) {
        Some(language) => Some(vec![WordList::Language(language)]),
        None if name.contains(['.', '/', '\\']) => Some(vec![WordList::File(name)]),
        None => {
            let problem =
                item.error(format!("`{}` is neither a language with a stop list nor a file's path", name.value));
            item.fail(problem.suggest(&name, "languages", text::stop_list_names()))
        }
    }
}
