//! Dictionary forms of words: from a table, or from the annotations of the text.

use std::borrow::Cow;
use std::io::Read;
use std::sync::{Arc, LazyLock};

use foldhash::HashMap;

use super::{Annotation, Casing, entry};

/// Where a token's lemma comes from.
#[derive(Clone, Default)]
pub enum Lemmatizer {
    #[default]
    Off,
    Table(Arc<LemmaTable>),
    Annotations,
}

/// Forms and their lemmas, both in lower case.
pub struct LemmaTable {
    /// Tells it from any other table.
    pub id: String,
    lemmas: HashMap<Box<str>, Box<str>>,
    drops_possessives: bool,
}

impl Lemmatizer {
    /// The lemma of `token` with the token's capitals, or the token if it has none.
    pub fn lemma<'t>(&self, token: &'t str, annotation: Option<&'t Annotation>, casing: Casing) -> Cow<'t, str> {
        match self {
            Self::Off => token.into(),
            Self::Table(table) => table.lemma(token, casing),
            Self::Annotations => annotation.and_then(|own| own.lemma.as_deref()).unwrap_or(token).into(),
        }
    }

    pub fn table(&self) -> Option<&LemmaTable> {
        match self {
            Self::Table(table) => Some(table),
            Self::Off | Self::Annotations => None,
        }
    }
}

impl LemmaTable {
    /// `rows` are forms with their lemmas. The first row of a form counts.
    pub fn new<'a>(id: String, rows: impl IntoIterator<Item = [&'a str; 2]>, casing: Casing) -> Self {
        let mut lemmas = HashMap::default();
        for [form, lemma] in rows {
            lemmas.entry(entry(form, casing).into()).or_insert_with(|| entry(lemma, casing).into());
        }
        Self { id, lemmas, drops_possessives: false }
    }

    pub fn english() -> Arc<Self> {
        static ENGLISH: LazyLock<Arc<LemmaTable>> = LazyLock::new(|| {
            let mut text = String::new();
            let mut packed = flate2::read::GzDecoder::new(&include_bytes!("../../lemmas/english.txt.gz")[..]);
            packed.read_to_string(&mut text).expect("the built-in table is gzipped text");
            let lines = text.lines().filter_map(|line| line.split_once(' '));
            let rows = lines.flat_map(|(lemma, forms)| forms.split(' ').map(move |form| [form, lemma]));
            Arc::new(LemmaTable {
                drops_possessives: true,
                ..LemmaTable::new("english".into(), rows, Casing::Standard)
            })
        });
        ENGLISH.clone()
    }

    fn lemma<'t>(&self, token: &'t str, casing: Casing) -> Cow<'t, str> {
        let form = if self.drops_possessives { without_possessive(token) } else { token };
        // A phrase is a name or a fixed expression, whose words keep their forms.
        if form.contains(' ') {
            return form.into();
        }
        match self.lemmas.get(entry(form, casing).as_str()) {
            Some(lemma) => with_capitals_of(form, lemma, casing).into(),
            None => form.into(),
        }
    }
}

fn without_possessive(token: &str) -> &str {
    let owner = token.strip_suffix(['s', 'S']).and_then(|rest| rest.strip_suffix(['\'', '’']));
    owner.filter(|owner| !owner.is_empty()).unwrap_or(token)
}

/// `lemma` in capitals or with a first capital, if `form` is.
fn with_capitals_of(form: &str, lemma: &str, casing: Casing) -> String {
    let capitals = match form.chars().take_while(|c| !c.is_lowercase()).filter(|c| c.is_uppercase()).count() {
        0 => 0,
        2.. if !form.contains(char::is_lowercase) => usize::MAX,
        _ => 1,
    };
    let mut written = String::with_capacity(lemma.len());
    for (index, letter) in lemma.chars().enumerate() {
        // `ß` has no capital of its own, and `SS` would be lowercased to another word.
        let has_capital = || letter.to_uppercase().flat_map(char::to_lowercase).eq([letter]);
        match (letter, casing) {
            _ if index >= capitals => written.push(letter),
            ('i', Casing::Turkic) => written.push('İ'),
            ('ı', Casing::Turkic) => written.push('I'),
            _ if has_capital() => written.extend(letter.to_uppercase()),
            _ => written.push(letter),
        }
    }
    written
}
