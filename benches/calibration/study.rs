//! Runs one study of some rows through the library.

use std::borrow::Cow;

use serde_json::{Value, json};
use shiftreport::diagnostic::Diagnostics;
use shiftreport::pipeline::Project;
use shiftreport::study::{self, present};
use shiftreport::tape::Limits;

use crate::Outcome;

pub const MEASURES: [&str; 4] = ["labmt", "entropy", "jsd", "distinguishability"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Design {
    Pair,
    /// A pair with its period held constant.
    Adjusted,
    Timeline,
    /// A timeline with a line for each side.
    Lines,
    /// With a group for each side.
    Groups,
}

pub struct Row<'a> {
    pub unit: usize,
    pub side: usize,
    pub period: usize,
    pub text: Cow<'a, str>,
}

impl<'a> Row<'a> {
    pub fn new(unit: usize, side: usize, text: impl Into<Cow<'a, str>>) -> Self {
        Self { unit, side, period: 0, text: text.into() }
    }
}

/// The analysis's part of `results.json`. The manifest names no `unit`, so that has to be found from `unit_column`.
pub fn run(design: Design, unit_column: &str, rows: &[Row], seed: usize) -> Outcome<Value> {
    let folder = tempfile::tempdir()?;
    let mut table = csv::Writer::from_path(folder.path().join("rows.csv"))?;
    table.write_record([unit_column, "side", "year", "text"])?;
    for Row { unit, side, period, text } in rows {
        table.write_record([&format!("u{unit}"), &format!("s{side}"), &(2000 + period).to_string(), &**text])?;
    }
    table.flush()?;

    let explained = |problems: Diagnostics| format!("{problems:?}");
    let project = Project::parse("calibration.yaml", &manifest(design, seed), folder.path(), None);
    let report = study::run(&project.open().map_err(explained)?, Limits::default(), &|_| {}).map_err(explained)?;
    Ok(present::analysis_json(&report, &report.analyses[0]))
}

fn manifest(design: Design, seed: usize) -> String {
    let (kind, mut analysis) = match design {
        Design::Pair => ("comparisons", json!({"pair": ["a", "b"]})),
        Design::Adjusted => ("comparisons", json!({"pair": ["a", "b"], "adjust": {"every": "year"}})),
        Design::Timeline => ("timelines", json!({"corpus": "all", "every": "year", "against": "none"})),
        Design::Lines => ("timelines", json!({"corpus": "all", "every": "year", "by": "side", "against": "none"})),
        Design::Groups => ("groups", json!({"corpus": "all", "by": "side", "against": "none"})),
    };
    let mut measures = vec![json!({"type": "lexicon", "lexicon": "labmt"})];
    measures.extend(MEASURES[1..].iter().map(|&name| json!(name)));
    if matches!(design, Design::Timeline | Design::Groups) {
        measures.push(json!("log_odds"));
    }
    analysis["measures"] = json!(measures);
    let study = json!({
        "corpora": {
            "all": {"path": "rows.csv", "date_column": "year"},
            "a": {"from": "all", "where": {"side": "s0"}},
            "b": {"from": "all", "where": {"side": "s1"}},
        },
        kind: [analysis],
        "uncertainty": {"resamples": 199, "seed": seed},
        "output": {"max_rows": 1, "top": 10, "private": false},
    });
    format!("{study:#}")
}
