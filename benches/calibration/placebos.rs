//! Ways to draw a study in which nothing differs, but for what the study holds constant.

use std::collections::BTreeMap;

use shiftreport::random::Random;

use crate::pool::{Document, Pool};
use crate::study::{Design, Row};

pub struct Placebo {
    pub name: &'static str,
    pub design: Design,
    /// What the column of the units is called.
    pub unit_column: &'static str,
    pub draw: Draw,
}

type Draw = for<'a> fn(&'a Pool, &mut Random) -> Vec<Row<'a>>;

const fn placebo(name: &'static str, design: Design, unit_column: &'static str, draw: Draw) -> Placebo {
    Placebo { name, design, unit_column, draw }
}

pub const OF_SPEECHES: &[Placebo] = &[
    placebo("Speeches, 6 and 8", Design::Pair, "id", |pool, random| units(pool, &[6, 8], random)),
    placebo("Speeches, 5 and 15", Design::Pair, "id", |pool, random| units(pool, &[5, 15], random)),
    placebo("Speeches, sides follow the era, adjusted", Design::Adjusted, "id", sides_by_era),
    placebo("Speeches, dealt to 4 periods", Design::Timeline, "id", |pool, random| {
        as_periods(units(pool, &[8, 8, 8, 8], random))
    }),
];

pub const OF_TWEETS: &[Placebo] = &[
    placebo("Tweets, 150 and 1,500", Design::Pair, "id", |pool, random| documents(pool, &[150, 1500], random)),
    placebo("Tweets, 40 runs of ten and 400 single", Design::Pair, "id", long_and_short),
    placebo("Accounts, 10 and 10, named `member`", Design::Pair, "member", |pool, random| {
        units(pool, &[10, 10], random)
    }),
    placebo("Accounts, 8 and 24, named `mp`", Design::Pair, "mp", |pool, random| units(pool, &[8, 24], random)),
    placebo("Accounts, 80 and 80", Design::Pair, "account", |pool, random| units(pool, &[80, 80], random)),
    placebo("Accounts, 20 and 20, rare terms only", Design::Pair, "account", |pool, random| {
        rare_terms(units(pool, &[20, 20], random))
    }),
    placebo("The same 20 accounts, only activity changes", Design::Pair, "account", changed_activity),
    placebo("The same 20 accounts, halves swapped at random", Design::Pair, "account", |pool, random| {
        rotated(pool, 20, 2, random).into_iter().map(|row| Row { side: row.period, period: 0, ..row }).collect()
    }),
    placebo("Accounts, sides follow the month, adjusted", Design::Adjusted, "account", sides_by_month),
    placebo("Accounts, dates shuffled, volume grows", Design::Timeline, "account", |pool, random| {
        growing(units(pool, &[30], random), random)
    }),
    placebo("Accounts, each calendar rotated", Design::Timeline, "account", |pool, random| {
        rotated(pool, 30, 6, random)
    }),
    placebo("Accounts as two random lines, true dates", Design::Lines, "account", |pool, random| {
        dated(pool, &[20, 20], 6, random)
    }),
    placebo("Accounts as two random lines, volume grows", Design::Lines, "account", |pool, random| {
        growing(units(pool, &[20, 20], random), random)
    }),
    placebo("Accounts in random groups of 6 to 24", Design::Groups, "account", |pool, random| {
        units(pool, &[6, 10, 16, 24], random)
    }),
    placebo("Tweets in random groups of 1 to 1,000", Design::Groups, "id", |pool, random| {
        documents(pool, &[1, 50, 150, 400, 1000], random)
    }),
];

/// Only one document in so many of each unit is kept, which keeps the units' relative sizes.
const THINNING: usize = 3;

/// The side of each of the things that these `sizes` count.
fn sides(sizes: &[usize]) -> impl Iterator<Item = usize> {
    sizes.iter().enumerate().flat_map(|(side, &size)| std::iter::repeat_n(side, size))
}

/// Whole units on sides of these `sizes`, each document in the one of so many `periods` that it was written in.
fn dated<'a>(pool: &'a Pool, sizes: &[usize], periods: usize, random: &mut Random) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    for (number, (unit, side)) in pool.draw(sizes.iter().sum(), random).into_iter().zip(sides(sizes)).enumerate() {
        let row = |own: &'a Document| Row {
            period: (own.time * periods as f64) as usize,
            ..Row::new(number, side, &own.text)
        };
        rows.extend(unit.documents.iter().step_by(THINNING).map(row));
    }
    rows
}

fn units<'a>(pool: &'a Pool, sizes: &[usize], random: &mut Random) -> Vec<Row<'a>> {
    dated(pool, sizes, 1, random)
}

/// Each document is a unit.
fn documents<'a>(pool: &'a Pool, sizes: &[usize], random: &mut Random) -> Vec<Row<'a>> {
    let drawn = pool.draw_documents(sizes.iter().sum(), random).into_iter().zip(sides(sizes));
    drawn.enumerate().map(|(number, (document, side))| Row::new(number, side, &document.text)).collect()
}

fn as_periods(rows: Vec<Row>) -> Vec<Row> {
    rows.into_iter().map(|row| Row { period: row.side, side: 0, ..row }).collect()
}

/// One side's documents are joined ten at a time.
fn long_and_short<'a>(pool: &'a Pool, random: &mut Random) -> Vec<Row<'a>> {
    let mut long = documents(pool, &[400, 400], random);
    let short = long.split_off(400);
    let joined = |run: &[Row]| Row::new(run[0].unit, 0, run.iter().map(|row| &*row.text).collect::<Vec<_>>().join(" "));
    long.chunks(10).map(joined).chain(short).collect()
}

/// Without the words that have ten uses or more.
fn rare_terms(rows: Vec<Row>) -> Vec<Row> {
    let words = |row: &Row| -> Vec<String> {
        row.text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let mut uses = BTreeMap::<String, usize>::new();
    rows.iter().flat_map(words).for_each(|word| *uses.entry(word).or_default() += 1);
    let rare = |row: &Row| words(row).into_iter().filter(|word| uses[word] < 10).collect::<Vec<_>>().join(" ");
    rows.iter().map(|row| Row::new(row.unit, row.side, rare(row))).collect()
}

/// Each account writes four times as much on one side, chosen at random, as on the other.
fn changed_activity<'a>(pool: &'a Pool, random: &mut Random) -> Vec<Row<'a>> {
    let busier: Vec<bool> = (0..20).map(|_| random.below(2) == 1).collect();
    let rows = units(pool, &[20], random).into_iter();
    rows.map(|row| Row { side: usize::from(busier[row.unit] != (random.below(5) == 0)), ..row }).collect()
}

/// So many accounts, each with its own so many `periods` moved round by a random step.
fn rotated<'a>(pool: &'a Pool, count: usize, periods: usize, random: &mut Random) -> Vec<Row<'a>> {
    let steps: Vec<usize> = (0..count).map(|_| random.below(periods as u64) as usize).collect();
    let rows = dated(pool, &[count], periods, random).into_iter();
    rows.map(|row| Row { period: (row.period + steps[row.unit]) % periods, ..row }).collect()
}

/// `rows` in six random periods, of which the last has four times the text of the first.
fn growing<'a>(rows: Vec<Row<'a>>, random: &mut Random) -> Vec<Row<'a>> {
    let periods: Vec<usize> = sides(&[2, 3, 4, 5, 6, 8]).collect();
    rows.into_iter().map(|row| Row { period: periods[random.below(periods.len() as u64) as usize], ..row }).collect()
}

/// Forty speeches of three eras, of which the later are likelier to be on the second side.
fn sides_by_era<'a>(pool: &'a Pool, random: &mut Random) -> Vec<Row<'a>> {
    let rows = dated(pool, &[40], 3, random).into_iter();
    rows.map(|row| Row { side: usize::from(random.below(4) as usize <= row.period), ..row }).collect()
}

/// Random sides of accounts, of which the first loses most of its late posts and the second most of its early ones.
fn sides_by_month<'a>(pool: &'a Pool, random: &mut Random) -> Vec<Row<'a>> {
    let mut rows = dated(pool, &[15, 25], 4, random);
    rows.retain(|row| random.below(4) as usize <= if row.side == 1 { row.period } else { 3 - row.period });
    rows
}
