//! Reads an analysis's `measures`: each one's type, the keys that all types share, and then its own.

use std::sync::Arc;

use crate::measures::{self, Measure, MeasureScope, MeasureType, TYPES};
use crate::parts::Shape;
use crate::settings::{self, Corpus, FigureOptions, LexiconSpec, MeasureSettings, Named, Notes, TextSettings};
use crate::tables::Needs;
use crate::yaml::{Item, Keys};

const MOST_MEASURES: usize = 100;

#[derive(Clone, Debug)]
pub struct ListedMeasure {
    pub measure_type: &'static MeasureType,
    pub measure: Arc<dyn Measure>,
    pub settings: MeasureSettings,
    pub needs: Needs,
}

/// What an analysis has from its study, and a measure from its analysis.
#[derive(Clone, Copy)]
pub struct Inherited<'a> {
    pub corpora: &'a Named<Corpus>,
    pub lexicons: &'a Named<LexiconSpec>,
    pub text: &'a TextSettings,
    pub figure: &'a FigureOptions,
}

/// The measures that `list` gives, or else the default ones for parts of this `shape`, which are placed at `owner`.
pub fn read(list: Option<Item>, owner: Item, shape: Shape, inherited: Inherited) -> Option<Vec<ListedMeasure>> {
    let Some(list) = list else {
        let read_default = |measure_type| owner.no_keys(|keys| read_keys(measure_type, keys, shape, inherited));
        return measures::defaults(shape).iter().map(read_default).collect();
    };
    if list.members().is_empty() {
        return list.expected("at least one measure, as in `[jsd]`");
    }
    list.at_most(MOST_MEASURES, list.members().len(), "measure")?;
    let listed = list.each(|item| read_one(item, shape, inherited))?;
    let ids = listed.iter().map(|ListedMeasure { settings, .. }| (settings.id.as_str(), &settings.place));
    settings::require_distinct_ids(list, "measure", ids);
    Some(listed)
}

/// A type's name, or a map with a `type`.
fn read_one(item: Item, shape: Shape, inherited: Inherited) -> Option<ListedMeasure> {
    if !item.is_map() {
        let measure_type = read_type(item, inherited.lexicons)?;
        return item.no_keys(|keys| read_keys(measure_type, keys, shape, inherited));
    }
    item.keys("this measure", |keys| {
        let Some(name) = keys.item("type") else {
            keys.abandon::<()>();
            return keys.missing(&["type"], "{type: jsd}");
        };
        let measure_type = read_type(name, inherited.lexicons).or_else(|| keys.abandon())?;
        read_keys(measure_type, keys, shape, inherited)
    })
}

fn read_type(item: Item, lexicons: &Named<LexiconSpec>) -> Option<&'static MeasureType> {
    let name = item.text()?;
    if let Some(known) = TYPES.iter().find(|known| item.is(known.name)) {
        return Some(known);
    }
    let problem = item.error(format!("there is no measure `{}`", name.value));
    item.fail(if lexicons.lookup(&name).is_some() {
        problem.hint(format!("to use that lexicon, write `{{type: lexicon, lexicon: {}}}`", name.value))
    } else if ["sentiment", "happiness", "mood"].iter().any(|word| item.is(word)) {
        problem.hint("that takes a lexicon, as in `{type: lexicon, lexicon: labmt}`")
    } else {
        problem.suggest(&name, "measures", TYPES.iter().map(|known| known.name))
    })
}

fn read_keys(
    measure_type: &'static MeasureType,
    keys: &mut Keys,
    shape: Shape,
    Inherited { corpora, lexicons, text, figure }: Inherited,
) -> Option<ListedMeasure> {
    let text = settings::nested_text(keys, text, lexicons);
    let mut figure = figure.clone();
    settings::figure_options(keys, &mut figure);
    let notes = keys.get("notes", Notes::read);
    // The analysis's own tables have these names, beside the measures' tables.
    let reserved: &[&str] = match shape {
        Shape::Pair => &["periods", "words"],
        Shape::Sequence => &["periods"],
        Shape::Set => &["groups", "words"],
    };
    let id = keys.get("id", |item| settings::identifier(item, reserved));

    let mut scope = MeasureScope { shape, lexicons, corpora, text, figure, name: measure_type.name.to_owned() };
    let measure = (measure_type.read)(keys, &mut scope)?;
    let settings = MeasureSettings {
        id: id.unwrap_or_else(|| settings::default_id(&scope.name, reserved)),
        place: keys.item("id").unwrap_or(keys.owner).place().clone(),
        notes,
        text: scope.text,
        figure: scope.figure,
    };
    Some(ListedMeasure { measure_type, needs: measure.needs(), measure, settings })
}
