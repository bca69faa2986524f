//! What a section says of the terms that it withholds.

use super::content::Block;
use super::context::Context;
use super::table::{Cell, SHOWN_AS};
use crate::tables::Withheld;
use crate::wording::{counted, percent, plain};

/// A table's row of sums, by column.
pub type Row<'a> = Vec<(&'static str, Cell<'a>)>;

/// The unranked row for so many withheld `terms`, if there are any, with their `sums` by column.
pub fn row<'a>(terms: usize, sums: impl IntoIterator<Item = (&'static str, f64)>) -> Option<Row<'a>> {
    if terms == 0 {
        return None;
    }
    let name = format!("({} withheld)", plain(terms as f64));
    // With phrases, it is the single terms that add up to the total.
    let mut row =
        vec![("term", name.clone().into()), (SHOWN_AS, name.into()), ("n", Cell::Number(1.0)), ("shown", false.into())];
    row.extend(sums.into_iter().map(|(key, sum)| (key, sum.into())));
    Some(row)
}

/// Adds a footnote to the figure of each block that lists terms. If there is any such block, returns a sentence on how
/// many are `withheld`.
pub fn mark(context: &Context, withheld: Withheld, blocks: &mut [Block]) -> Option<String> {
    let terms = context.text.terms.as_ref()?;
    let mut listing: Vec<&mut Block> = blocks.iter_mut().filter(|block| lists_terms(block)).collect();
    if listing.is_empty() {
        return None;
    }
    let footnote = format!("Withheld {} count in the results, but have no name or rank.", context.nouns());
    for figure in listing.iter_mut().flat_map(|block| &mut block.figure) {
        figure.chart.footnotes.push(footnote.clone());
    }
    let (noun, bigrams) = match context.text.bigrams.as_ref().map_or(0, |bigrams| bigrams.withheld.terms) {
        0 => (context.noun(), String::new()),
        bigrams => ("word", format!(", and {}", counted(bigrams as f64, "bigram"))),
    };
    Some(format!(
        "For privacy, this analysis withholds {} of its {} ({} of the text){bigrams}. Every result still counts them.",
        plain(withheld.terms as f64),
        counted(terms.counted() as f64, &format!("distinct {noun}")),
        percent(withheld.uses / terms.uses),
    ))
}

fn lists_terms(block: &Block) -> bool {
    block.table.iter().flat_map(|table| &table.columns).any(|column| column.key == Some("term"))
}
