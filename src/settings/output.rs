//! The `output` and `uncertainty` sections, and the figure options that measures share with `output`.

use serde::Serialize;

use crate::diagnostic::Located;
use crate::math::Normalization;
use crate::yaml::{Item, Keys};

const PX_PER_MM: f64 = 96.0 / 25.4;

#[derive(Clone, Debug)]
pub struct Output {
    pub dir: Located<String>,
    /// A built-in theme's name, or a folder.
    pub theme: Located<String>,
    pub templates: Option<Located<String>>,
    pub figures: Vec<FigureFormat>,
    pub tables: Vec<TableFormat>,
    /// The site's public address, ending in `/`.
    pub base_url: Option<String>,
    /// As CSS names it.
    pub paper: &'static str,
    pub max_rows: usize,
    /// Whether the site withholds what could identify a person or a file.
    pub private: bool,
    pub figure: FigureOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FigureFormat {
    Svg,
    Png,
    Pdf,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TableFormat {
    Csv,
    Parquet,
}

impl FigureFormat {
    pub fn name(self) -> &'static str {
        ["SVG", "PNG", "PDF"][self as usize]
    }
}

impl TableFormat {
    pub fn name(self) -> &'static str {
        ["CSV", "Parquet"][self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FigureOptions {
    #[serde(flatten)]
    pub top: Top,
    pub title: Option<String>,
    pub width_px: f64,
    /// `None` leaves it to the measure.
    pub detailed: Option<bool>,
    pub insets: bool,
    pub normalization: Normalization,
    #[serde(skip)]
    pub marked: Vec<MarkedTerm>,
}

/// A term that the author points out in a figure.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkedTerm {
    pub term: Located<String>,
    pub note: Option<String>,
}

/// How many terms a figure shows.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Top {
    #[serde(rename = "top")]
    Overall(usize),
    #[serde(rename = "top_per_side")]
    PerSide(usize),
}

impl Top {
    pub fn most(self) -> usize {
        match self {
            Top::Overall(count) => count,
            Top::PerSide(count) => 2 * count,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Resampling {
    pub resamples: usize,
    pub seed: u64,
}

impl Default for Resampling {
    fn default() -> Self {
        Self { resamples: 999, seed: 1 }
    }
}

impl Default for Output {
    fn default() -> Self {
        let figure = FigureOptions {
            top: Top::Overall(50),
            title: None,
            width_px: 170.0 * PX_PER_MM,
            detailed: None,
            insets: true,
            normalization: Normalization::Variation,
            marked: Vec::new(),
        };
        Self {
            dir: "_site".to_owned().into(),
            theme: "default".to_owned().into(),
            templates: None,
            figures: vec![FigureFormat::Svg, FigureFormat::Png],
            tables: vec![TableFormat::Csv],
            base_url: None,
            paper: "A4",
            max_rows: 100_000,
            private: true,
            figure,
        }
    }
}

pub fn output(item: Item) -> Option<Output> {
    item.keys("`output`", |keys| {
        let mut output = Output::default();
        keys.set("dir", &mut output.dir, Item::text);
        keys.set("private", &mut output.private, Item::flag);
        keys.set("theme", &mut output.theme, Item::text);
        keys.set_some("templates", &mut output.templates, Item::text);
        let figures = [("svg", FigureFormat::Svg), ("png", FigureFormat::Png), ("pdf", FigureFormat::Pdf)];
        keys.set("figures", &mut output.figures, |item| formats(item, &figures));
        let tables = [("csv", TableFormat::Csv), ("parquet", TableFormat::Parquet)];
        keys.set("tables", &mut output.tables, |item| formats(item, &tables));
        keys.set_some("base_url", &mut output.base_url, |item| {
            item.scalar().and_then(base_url).or_else(|| item.expected(BASE_URL_FORM))
        });
        keys.set("paper", &mut output.paper, |item| item.choice(&[("a4", "A4"), ("letter", "letter")]));
        keys.set("max_rows", &mut output.max_rows, |item| {
            let whole = |rows: f64| rows >= 1.0 && rows.fract() == 0.0;
            if item.is("all") {
                Some(usize::MAX)
            } else {
                item.number_if("a whole number, 1 or more, or `all`", whole).map(|rows| rows as usize)
            }
        });
        figure_options(keys, &mut output.figure);
        Some(output)
    })
}

fn formats<T: Copy + Ord>(item: Item, choices: &[(&str, T)]) -> Option<Vec<T>> {
    let mut formats = item.each(|item| item.choice(choices))?;
    formats.sort();
    formats.dedup();
    Some(formats)
}

pub const BASE_URL_FORM: &str = "the address of the site's folder, as in `https://example.org/study/`";

/// `text` ending in `/`, if it is the address of a folder on the web.
pub fn base_url(text: &str) -> Option<String> {
    let rest = text.strip_prefix("https://").or_else(|| text.strip_prefix("http://"))?;
    let is_flawed = |c: char| c.is_whitespace() || c.is_control() || "?#\"<>\\".contains(c);
    (!rest.is_empty() && !rest.starts_with('/') && !rest.contains(is_flawed))
        .then(|| format!("{}/", text.trim_end_matches('/')))
}

pub fn figure_options(keys: &mut Keys, figure: &mut FigureOptions) {
    keys.set("top", &mut figure.top, |item| item.whole(1..=1000).map(Top::Overall));
    keys.set("top_per_side", &mut figure.top, |item| item.whole(1..=500).map(Top::PerSide));
    if let (Some(top), Some(_)) = (keys.item("top"), keys.item("top_per_side")) {
        top.report(top.error("`top` and `top_per_side` cannot both be given").hint("remove one of them"));
    }
    keys.set_some("title", &mut figure.title, Item::string);
    keys.set("width", &mut figure.width_px, width_px);
    keys.set_some("detailed", &mut figure.detailed, Item::flag);
    keys.set("insets", &mut figure.insets, Item::flag);
    let choices = [("variation", Normalization::Variation), ("trajectory", Normalization::Trajectory)];
    keys.set("normalization", &mut figure.normalization, |item| item.choice(&choices));
    let highlighted = keys.get("highlight", |item| item.each(Item::text)).unwrap_or_default();
    figure.marked.extend(highlighted.into_iter().map(|term| MarkedTerm { term, note: None }));
    for (term, note) in keys.get("annotate", Item::entries).unwrap_or_default() {
        figure.marked.retain(|inherited| inherited.term != term || inherited.note.is_none());
        figure.marked.push(MarkedTerm { term, note: note.string() });
    }
}

fn width_px(item: Item) -> Option<f64> {
    const UNITS: [(&str, f64); 6] =
        [("mm", PX_PER_MM), ("cm", 10.0 * PX_PER_MM), ("in", 96.0), ("pt", 96.0 / 72.0), ("px", 1.0), ("", PX_PER_MM)];
    let width = item.scalar().and_then(|text| {
        UNITS
            .iter()
            .find_map(|&(unit, px)| Some(text.to_lowercase().strip_suffix(unit)?.trim().parse::<f64>().ok()? * px))
    });
    let fits = width.filter(|width| (60.0..=500.0).contains(&(width / PX_PER_MM).round()));
    fits.or_else(|| item.expected("a width from 60 to 500 millimetres, or one with its unit, as in `3.5in` or `800px`"))
}

pub fn uncertainty(item: Item) -> Option<Option<Resampling>> {
    if !item.is_map() {
        return item.flag().map(|on| on.then(Resampling::default));
    }
    item.keys("`uncertainty`", |keys| {
        let mut resampling = Resampling::default();
        keys.set("resamples", &mut resampling.resamples, |item| item.whole(19..=100_000));
        keys.set("seed", &mut resampling.seed, |item| item.whole(0..=usize::MAX).map(|seed| seed as u64));
        Some(Some(resampling))
    })
}
