//! One group's comparisons with other groups, each of which leads to its own page.

use crate::figure::{Dots, Plot};
use crate::measures::shift::compute::{Pairing, Pairings};
use crate::measures::shift::kind::ShiftWords;
use crate::parts::Page;
use crate::section::prose::on_screen;
use crate::section::table::{Cell, Style, Table};
use crate::section::{Block, Context, DotLabel, FigureText, Quantity, ranked_dots, titles};
use crate::wording::{capitalized, counted};

/// What a pair's headline is of.
fn quantity(words: &ShiftWords) -> Quantity {
    let own = words.quantity.clone();
    if words.headline.is_divergence() {
        return own;
    }
    let name = format!("difference in {}", own.name);
    let unit = own.unit.as_ref().map(|unit| format!(" ({unit})")).unwrap_or_default();
    Quantity { axis: capitalized(&name) + &unit, name, ..own }
}

/// It gives the range and ranks no group, since each pair is tested only on its own page.
pub fn sentence(context: &Context, words: &ShiftWords, pairings: &Pairings) -> String {
    let (name, quantity) = (context.name(pairings.group), quantity(words));
    let sizes = || pairings.rows.iter().map(|row| row.value.abs());
    let (least, most) = (sizes().fold(f64::INFINITY, f64::min), sizes().fold(0.0, f64::max));
    let amount = quantity.amount(most);
    if let [only] = &pairings.rows[..] {
        return format!("Between {name} and {}, the {} is {amount}.", context.name(only.other), quantity.name);
    }
    let others = counted(pairings.rows.len() as f64, "other group");
    let least = quantity.number_like(least, most);
    format!("Between {name} and each of {others}, the {} is from {least} to {amount}.", quantity.name)
}

pub fn block<'a>(context: &Context<'a>, words: &ShiftWords, pairings: &'a Pairings) -> Block<'a> {
    let quantity = quantity(words);
    let scale = if quantity.is_share { 100.0 } else { 1.0 };
    let scaled = |row: &Pairing| Some((scale * row.value, row.interval.map(|ends| ends.map(|end| scale * end))));
    let values: Vec<_> = pairings.rows.iter().map(scaled).collect();
    let label = |row: usize| {
        let (text, address) = comparison(context, pairings, row);
        DotLabel { text, link: address.map(|address| context.rebased(address)) }
    };
    let (rows, note) = ranked_dots(&values, label);
    let axis = quantity.axis.clone() + if quantity.is_share { " (%)" } else { "" };
    let text = FigureText {
        title: context.main_group_title(&words.figure_title),
        subtitle: vec![format!("{} in each comparison with another group.", quantity.axis)],
        footnotes: note.into_iter().collect(),
        caption: caption(words, pairings),
        ..FigureText::default()
    };
    let figure = context.figure(text, Plot::Dots(Dots { rows, axis, zero_line: true, reference: None }));
    Block::new(figure, table(context, &quantity, pairings))
}

/// The title of one row's page, and the address of the measure's section there.
fn comparison(context: &Context, pairings: &Pairings, row: usize) -> (String, Option<String>) {
    let page: Option<&Page> = context.parts.pages.of_two([pairings.group, pairings.rows[row].other]);
    let title = page.map(|page| titles::of_page(context.parts, page)).unwrap_or_default();
    (title, page.map(|page| format!("{}#{}", page.address(), context.settings.id)))
}

fn caption(words: &ShiftWords, pairings: &Pairings) -> String {
    let mut sentences = vec!["Each dot is one comparison.".to_owned()];
    if pairings.rows.iter().any(|row| row.interval.is_some()) {
        sentences.push("Its line is a 95% interval.".into());
    }
    sentences.push(if words.headline.is_divergence() {
        "Any two texts differ somewhat by chance, and short ones differ more.".into()
    } else {
        "A value is above 0 when the group that is named first is the higher.".into()
    });
    sentences.push(on_screen("Select a dot to see its word shift."));
    sentences.join(" ")
}

fn table<'a>(context: &Context<'a>, quantity: &Quantity, pairings: &'a Pairings) -> Table<'a> {
    let (rows, names) = (&pairings.rows, &context.parts.names);
    let comparisons: Vec<_> = (0..rows.len()).map(|row| comparison(context, pairings, row)).collect();
    let mut table = Table { folded: true, ..context.short_table("", "The value in each comparison", rows.len()) };
    table.both("comparison", "Comparison", Style::Name, move |row| {
        let (title, address) = comparisons[row].clone();
        Cell::linked(title, address)
    });
    table.data("other", move |row| names[rows[row].other].as_str());
    let style = if quantity.is_share { Style::Percent(4) } else { Style::Digits(4) };
    table.both("value", &quantity.axis, style, move |row| rows[row].value);
    if rows.iter().any(|row| row.interval.is_some()) {
        table.page("95% interval", style, move |row| rows[row].interval);
        table.data("low", move |row| rows[row].interval.map(|[low, _]| low));
        table.data("high", move |row| rows[row].interval.map(|[_, high]| high));
    }
    table
}
