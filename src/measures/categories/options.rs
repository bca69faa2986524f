//! The keys of a `categories` measure.

use std::sync::Arc;

use serde::Serialize;

use crate::diagnostic::Located;
use crate::lexicon::{CategorySource, Labelled, Origin, wildcard_start};
use crate::measures::measure::MeasureScope;
use crate::parts::Shape;
use crate::settings::{LexiconSpec, WordList};
use crate::yaml::{Item, Keys};

const EXAMPLE: &str = "{type: categories, categories: {pace: [slow, drag*], acting: [cast]}}";
const MOST_CATEGORIES: usize = 1000;

#[derive(Debug, Serialize)]
pub struct CategoryOptions {
    /// The name of the lexicon that has the categories, unless the manifest lists them.
    #[serde(rename = "lexicon")]
    pub file_name: Option<String>,
    #[serde(skip)]
    pub lexicon: Arc<LexiconSpec>,
    #[serde(skip)]
    pub shape: Shape,
}

impl CategoryOptions {
    pub fn read(keys: &mut Keys, scope: &mut MeasureScope) -> Option<Self> {
        let (file_name, source) = match (keys.item("lexicon"), keys.item("categories")) {
            (Some(lexicon), wanted) => {
                let spec = scope.lexicons.find(lexicon)?;
                scope.name = spec.name.clone();
                (Some(spec.name.clone()), of_file(lexicon, &spec, wanted)?)
            }
            (None, Some(lists)) => (None, inline(lists)?),
            (None, None) => return keys.missing(&["categories", "lexicon"], EXAMPLE),
        };
        // Entries are whole words in lower case. They may be stop words or hold some, and a rate is of all the text.
        let text = &mut scope.text;
        (text.words.lowercase, text.words.stem, text.ngrams.value) = (true, None, 1);
        (text.min_count, text.min_units, text.sample, text.phrasing.multiwords.auto) = (None, None, None, false);
        // An entry such as `eyes` would never match a lemma.
        text.words.lemmas = None;
        // An author's own list stays, since it may be there to keep names off the site.
        text.words.stop_words.retain(|list| !matches!(list, WordList::Language(_)));
        let lexicon = Arc::new(LexiconSpec::of_categories(file_name.as_deref().unwrap_or_default(), source));
        Some(Self { file_name, lexicon, shape: scope.shape })
    }
}

fn of_file(item: Item, spec: &LexiconSpec, wanted: Option<Item>) -> Option<CategorySource> {
    let Origin::File(file) = &spec.origin else {
        let problem = item.error(format!("the lexicon `{}` has scores, and no categories", spec.name));
        return item.fail(problem.hint("use it with `type: lexicon`, or name a file of categories"));
    };
    if !spec.scores.is_empty() {
        let problem = item.error(format!("the lexicon `{}` has `scores`, which are in no category", spec.name));
        return item.fail(problem.hint("name a lexicon without them"));
    }
    let wanted = match wanted {
        Some(names) if names.is_map() => return names.expected("a list of the lexicon's categories to show"),
        Some(names) => names.each(Item::text)?,
        None => Vec::new(),
    };
    Some(CategorySource::File(file.clone(), wanted))
}

fn inline(item: Item) -> Option<CategorySource> {
    let lists = if item.is_map() { item.entries()? } else { Vec::new() };
    if lists.is_empty() {
        return item.expected("a map from each category to its words, as in `{pace: [slow, drag*]}`");
    }
    item.at_most(MOST_CATEGORIES, lists.len(), "category")?;
    let category = |(name, entries): (Located<String>, Item)| {
        if entries.members().is_empty() {
            return entries.expected("at least one word");
        }
        Some((name.value, entries.each(entry)?))
    };
    // Every list is read before any failure counts, so that all the problems are reported at once.
    let lists: Vec<Option<_>> = lists.into_iter().map(category).collect();
    Some(CategorySource::Inline(Labelled::from_lists(lists.into_iter().collect::<Option<_>>()?)))
}

fn entry(item: Item) -> Option<String> {
    let text = item.string()?;
    let is_misplaced = |word: &str| wildcard_start(word).unwrap_or(word).contains('*');
    if text.contains(char::is_alphanumeric) && text.split_whitespace().any(is_misplaced) || text.trim() == "*" {
        let problem = item.error("a `*` can only end a word");
        return item.fail(problem.hint("write the start of the word, as in `drag*`, or list each form"));
    }
    Some(text)
}
