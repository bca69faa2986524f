//! The keys of a `lexicon` measure.

use std::sync::Arc;

use serde::Serialize;

use crate::math::Missing;
use crate::measures::measure::MeasureScope;
use crate::measures::shift::compute::ShiftOptions;
use crate::parts::Shape;
use crate::settings::{self, LexiconSpec, Negation};
use crate::yaml::{Item, Keys};

#[derive(Clone, Debug, Serialize)]
pub struct LexiconOptions {
    /// For the first and the second side; the same one twice unless two were given.
    pub lexicons: [Arc<LexiconSpec>; 2],
    pub stop_windows: Vec<[f64; 2]>,
    pub missing: Missing,
    /// The negators, which are the English ones if none is listed.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "as_written")]
    pub negation: Option<Vec<String>>,
    #[serde(flatten)]
    pub shift: ShiftOptions,
}

const MISSING: [(&str, Missing); 3] =
    [("borrow", Missing::Borrow), ("exclude", Missing::Exclude), ("error", Missing::Error)];

impl LexiconOptions {
    pub fn read(keys: &mut Keys, scope: &mut MeasureScope) -> Option<Self> {
        let reference = keys.get("reference", settings::reference);
        let stop_windows = keys.get("stop_windows", settings::stop_windows);
        let missing = keys.get("missing", |item| item.choice(&MISSING)).unwrap_or(Missing::Borrow);
        let negation = keys.get("negation", negators).flatten();
        let lexicons = keys.require("lexicon", "{type: lexicon, lexicon: labmt}", |item| read_lexicons(item, scope))?;
        if keys.item("reference").is_none() {
            require_one_scale(keys.item("lexicon")?, &lexicons)?;
        }
        let options = Self {
            stop_windows: stop_windows.unwrap_or_else(|| lexicons[0].stop_windows.clone()),
            shift: ShiftOptions { reference: reference.unwrap_or(lexicons[0].reference), phrases: None },
            lexicons,
            missing,
            negation,
        };
        // A lexicon lists whole words in lower case, and would match nothing else.
        scope.text.words.lowercase = true;
        scope.text.words.stem = None;
        scope.text.ngrams.value = 1;
        // A collocation that it does not list would hide the words that it does.
        scope.text.phrasing.multiwords.auto = false;
        scope.text.phrasing.lexicons = options.distinct().to_vec();
        scope.text.phrasing.negation = options.negation.clone().map(|negators| Negation {
            negators,
            stop_windows: options.stop_windows.clone(),
            words: scope.text.words.clone(),
        });
        let names: Vec<&str> = options.distinct().iter().map(|lexicon| lexicon.name.as_str()).collect();
        scope.name = names.join("-vs-");
        Some(options)
    }

    pub fn first(&self) -> &LexiconSpec {
        &self.lexicons[0]
    }

    pub fn has_two(&self) -> bool {
        self.lexicons[0].name != self.lexicons[1].name
    }

    /// The one lexicon, or the two.
    pub fn distinct(&self) -> &[Arc<LexiconSpec>] {
        if self.has_two() { &self.lexicons } else { &self.lexicons[..1] }
    }
}

fn negators(item: Item) -> Option<Option<Vec<String>>> {
    if !item.is_list() {
        let is_flag = item.is("true") || item.is("yes") || item.is("on") || item.is_off();
        return if is_flag {
            Some((!item.is_off()).then(Vec::new))
        } else {
            item.expected("`true`, or a list of negators such as `[pas, jamais]`")
        };
    }
    let word =
        |item: Item| item.string().filter(|word| !word.trim().contains(' ')).or_else(|| item.expected("one word"));
    item.each(word).map(|listed| (!listed.is_empty()).then_some(listed))
}

fn as_written<S: serde::Serializer>(negators: &Option<Vec<String>>, serializer: S) -> Result<S::Ok, S::Error> {
    match negators {
        Some(listed) if !listed.is_empty() => listed.serialize(serializer),
        _ => serializer.serialize_bool(negators.is_some()),
    }
}

fn read_lexicons(item: Item, scope: &MeasureScope) -> Option<[Arc<LexiconSpec>; 2]> {
    let find = |item| scope.lexicons.find(item);
    if !item.is_map() {
        return find(item).map(|lexicon| [lexicon.clone(), lexicon]);
    }
    if scope.shape != Shape::Pair {
        return item.fail(item.error("two lexicons need a pair of corpora").hint("name one lexicon here"));
    }
    item.keys("a pair of lexicons", |keys| {
        let first = keys.require("first", "first: socialsent-1960", find);
        let second = keys.require("second", "second: socialsent-2000", find);
        Some([first?, second?])
    })
}

fn require_one_scale(item: Item, [first, second]: &[Arc<LexiconSpec>; 2]) -> Option<()> {
    if first.reference == second.reference {
        return Some(());
    }
    let message = format!(
        "`{}` and `{}` are on different scales: their references are {} and {}",
        first.name, second.name, first.reference, second.reference
    );
    item.fail(item.error(message).hint("use two lexicons on one scale; if these are, give this measure a `reference`"))
}
