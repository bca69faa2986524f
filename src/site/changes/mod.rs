//! `changes.md`: how this build's results differ from an earlier `results.json`, short enough for a pull request.
//!
//! Both sides are read as JSON, so any measure that records a total, a series, top terms or a finding is covered.

mod earlier;
mod inputs;

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use self::earlier::{Earlier, Leaver};
use super::digest::{escape, recorded_verdict_text};
use crate::diagnostic::{Diagnostic, Place};
use crate::study::present::counted_settings;
use crate::study::{MeasureReport, Report};
use crate::wording::{self, counted};

const MOST_NAMED: usize = 10;
const MOST_LINES: usize = 40;
/// Sums differ in their last digits between processors.
const NOISE: f64 = 1e-9;

/// An earlier build's results, or nothing on a first run.
pub struct Baseline(Option<Value>);

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        let (shown, hint) = (path.display().to_string(), "give `--baseline` the `results.json` of an earlier build");
        let bytes = match std::fs::read(path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(Self(None)),
            bytes => bytes.map_err(|error| Diagnostic::new(format!("cannot read `{shown}`: {error}")).hint(hint))?,
        };
        let results: Value = serde_json::from_slice(&bytes).map_err(|error| {
            let place = Place::at(&shown, error.line() as u64, error.column() as u64);
            Diagnostic::new("the baseline is not valid JSON").at(&place).hint(hint)
        })?;
        if results["format"] != super::results::FORMAT || !results["analyses"].is_object() {
            let problem = Diagnostic::new("the baseline does not hold results in a format that this version reads");
            return Err(problem.at(&Place::file(&shown)).hint(hint));
        }
        Ok(Self(Some(results)))
    }

    pub fn is_absent(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn changes(&self, report: &Report, new: &Value) -> String {
        const TITLE: &str = "## What changed\n";
        let Some(old) = &self.0 else { return format!("{TITLE}\nThere are no earlier results to compare with.\n") };
        let was_private = old["analyses"].as_object().into_iter().flatten().all(|(_, own)| own["private"] == true);
        let is_public = report.analyses.iter().all(|analysis| !analysis.privacy.is_private);
        let inputs = inputs::changes(old, report, was_private || is_public);
        let inputs_changed = !inputs.is_empty();
        let (mut pairs, mut of_analyses) = (Vec::new(), Vec::new());
        for analysis in &report.analyses {
            let both = [old, new].map(|results| &results["analyses"][&analysis.id]);
            let earlier = Earlier::new(analysis, both, inputs_changed);
            for measure in &analysis.measures {
                let [old, new] = both.map(|own| &own["measures"][&measure.id()]);
                let name = escape(&format!("{}/{}", analysis.id, measure.id()));
                pairs.extend(old.is_object().then_some(Pair {
                    name,
                    old,
                    new,
                    report,
                    measure,
                    earlier,
                    inputs_changed,
                }));
            }
            of_analyses.extend(groups_and_sizes(&analysis.id, both, earlier));
        }
        let each = |line: fn(&Pair) -> Option<String>| pairs.iter().filter_map(line).collect::<Vec<_>>();
        let sections = [
            section("Findings that turned", "", each(turn)),
            section("Totals", "| Measure | Before | After | Change |\n|---|--:|--:|--:|\n", each(total)),
            section("Series and groups", "", each(series)),
            section("Top terms", "", each(top)),
            section("Inputs", "", inputs),
            section("The study", "", [study(old, new, of_analyses), each(settings), each(taken_out)].concat()),
        ];
        match sections.concat() {
            none if none.is_empty() => {
                format!("{TITLE}\nNothing: the inputs, totals, findings and top terms are as they were.\n")
            }
            sections => format!("{TITLE}{sections}"),
        }
    }
}

/// A measure that both builds have.
struct Pair<'a> {
    name: String,
    old: &'a Value,
    new: &'a Value,
    report: &'a Report,
    measure: &'a MeasureReport,
    earlier: Earlier,
    inputs_changed: bool,
}

impl Pair<'_> {
    /// Lines for the finding before, if that may be repeated, and after.
    fn findings(&self) -> String {
        let [old, new] = [self.old, self.new].map(|measure| measure["finding"].as_str().unwrap_or_default());
        let before = self.earlier.may_repeat(self.measure, old).then(|| format!("\n  - Before: {}", escape(old)));
        format!("{}\n  - After: {}", before.unwrap_or_default(), escape(new))
    }
}

/// Each as `ANALYSIS/MEASURE`.
fn measure_names(results: &Value) -> Vec<String> {
    let mut names = Vec::new();
    for (id, analysis) in results["analyses"].as_object().into_iter().flatten() {
        names.extend(analysis["measures"].as_object().into_iter().flatten().map(|(own, _)| format!("{id}/{own}")));
    }
    names
}

fn group_names(analysis: &Value) -> Vec<&str> {
    members(&analysis["groups"]).iter().filter_map(|group| group["name"].as_str().or(group.as_str())).collect()
}

fn members(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn section(heading: &str, header: &str, lines: Vec<String>) -> String {
    let more = lines.len().checked_sub(MOST_LINES + 1).map(|more| format!("\nAnd {} more.\n", more + 1));
    match &lines[..lines.len().min(MOST_LINES)] {
        [] => String::new(),
        shown => format!("\n### {heading}\n\n{header}{}\n{}", shown.join("\n"), more.unwrap_or_default()),
    }
}

fn named<S: AsRef<str>>(names: &[S]) -> String {
    let shown =
        names.iter().take(MOST_NAMED).map(|name| format!("‘{}’", escape(&wording::shortened(name.as_ref(), 120))));
    wording::listed(shown.chain(names.len().checked_sub(MOST_NAMED + 1).map(|more| format!("{} more", more + 1))))
}

fn missing_from<'a>(others: &[&str], names: &[&'a str]) -> Vec<&'a str> {
    let others: BTreeSet<&str> = others.iter().copied().collect();
    names.iter().copied().filter(|name| !others.contains(name)).collect()
}

fn moved(old: f64, new: f64) -> bool {
    (new - old).abs() > NOISE * old.abs().max(new.abs()).max(1e-3)
}

/// The total of `proportion` is always 0, so its share of words that differ stands in.
fn totals(pair: &Pair) -> Option<[f64; 2]> {
    let total = |measure: &Value| ["share_that_differs", "total", "value"].iter().find_map(|key| measure[key].as_f64());
    total(pair.old).zip(total(pair.new)).map(Into::into).filter(|&[old, new]: &[f64; 2]| moved(old, new))
}

fn turn(pair: &Pair) -> Option<String> {
    let verdicts =
        [pair.old, pair.new].map(|measure| measure["verdict"].as_str().map_or("no verdict", recorded_verdict_text));
    // A result that had no verdict has not turned by getting one.
    let verdict = (verdicts[0] != verdicts[1] && pair.old["verdict"].is_string()).then(|| {
        let [old, new] = verdicts.map(|text| escape(&text.to_lowercase()));
        format!("went from ‘{old}’ to ‘{new}’")
    });
    let sign = totals(pair).filter(|[old, new]| old * new < 0.0).map(|_| "changed its sign".to_owned());
    let how = Some(wording::listed(sign.into_iter().chain(verdict))).filter(|how| !how.is_empty())?;
    Some(format!("- **{}** {how}.{}", pair.name, pair.findings()))
}

fn total(pair: &Pair) -> Option<String> {
    let [old, new] = totals(pair)?;
    let decimals = wording::decimals_for(new - old, 2).max(wording::decimals_for(new, 3));
    let (sign, fixed) = (if new > old { "+" } else { "" }, |value| wording::fixed(value, decimals));
    let share = if old * new > 0.0 { format!(" ({})", wording::percent(((new - old) / old).abs())) } else { "".into() };
    Some(format!("| {} | {} | {} | {sign}{}{share} |", pair.name, fixed(old), fixed(new), fixed(new - old)))
}

/// The numbers of a measure's lines, or of its groups, in order.
fn values(measure: &Value) -> Vec<f64> {
    fn within(value: &Value) -> Vec<f64> {
        match value {
            Value::Array(members) => members.iter().flat_map(within).collect(),
            Value::Object(keys) => keys.values().flat_map(within).collect(),
            other => other.as_f64().into_iter().collect(),
        }
    }
    let lines = members(&measure["series"]).iter().map(|line| &line["values"]);
    lines.chain([&measure["groups"], &measure["closest"]]).flat_map(within).collect()
}

/// Values are matched by position, so only their number is compared once a period or group has come or gone.
fn series(pair: &Pair) -> Option<String> {
    let [old, new] = [pair.old, pair.new].map(values);
    let is_reworded = pair.old["finding"] != pair.new["finding"];
    // Withholding alone may reword a finding, and so may a first test.
    let is_newly_tested = pair.old["verdict"].is_null() && pair.new["verdict"].is_string();
    let has_other_form = is_newly_tested || pair.earlier.was_more_open && pair.measure.withheld.is_some();
    let steps: Vec<f64> =
        old.iter().zip(&new).filter(|&(&old, &new)| moved(old, new)).map(|(old, new)| new - old).collect();
    let how = match steps.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())) {
        _ if old.len() != new.len() => format!("has {} instead of {}", counted(new.len() as f64, "value"), old.len()),
        Some(most) => format!(
            "moved in {} of its {}, by up to {}",
            steps.len(),
            counted(new.len() as f64, "value"),
            wording::signed(most, 3)
        ),
        None if is_reworded && !has_other_form && pair.new["groups"].is_object() => "has another finding".into(),
        None => return None,
    };
    let findings = if is_reworded { pair.findings() } else { String::new() };
    Some(format!("- **{}** {how}.{findings}", pair.name))
}

/// The measure's top terms, and then each group's.
fn top(pair: &Pair) -> Option<String> {
    let groups = pair.new["groups"].as_object().into_iter().flatten();
    let groups = groups.map(|(name, new)| (format!(" for {}", escape(name)), [&pair.old["groups"][name], new]));
    let mut lines = String::new();
    for (whose, lists) in [(String::new(), [&pair.old["top"], &pair.new["top"]])].into_iter().chain(groups) {
        let [old, new] = lists.map(|list| {
            members(list).iter().filter_map(|bar| bar["term"].as_str().or(bar.as_str())).collect::<Vec<_>>()
        });
        let (mut entered, left) = (missing_from(&old, &new), missing_from(&new, &old));
        let that_are = |kind: Leaver| -> Vec<&str> {
            left.iter().copied().filter(|term| pair.earlier.leaver(pair.measure, term) == kind).collect()
        };
        // The last to enter have only taken the places of terms that are withheld now.
        entered.truncate(entered.len().saturating_sub(that_are(Leaver::Ignored).len()));
        let unnamed = that_are(Leaver::Counted).len();
        for (verb, terms, unnamed) in [("Entered", entered, 0), ("Left", that_are(Leaver::Named), unnamed)] {
            let unnamed =
                (unnamed > 0).then(|| format!("{} that the site no longer shows", counted(unnamed as f64, "term")));
            let told: Vec<String> = (!terms.is_empty()).then(|| named(&terms)).into_iter().chain(unnamed).collect();
            lines.extend((!told.is_empty()).then(|| format!("\n  - {verb}{whose}: {}", told.join(", and "))));
        }
    }
    (!lines.is_empty()).then(|| format!("- **{}**{lines}", pair.name))
}

fn settings(pair: &Pair) -> Option<String> {
    let [old, new] = [pair.old, pair.new].map(|measure| &measure["settings"]);
    let keys: BTreeSet<&String> =
        [old, new].into_iter().filter_map(Value::as_object).flat_map(|keys| keys.keys()).collect();
    // The earlier build may have spelt its lists out or counted them, whichever this one does.
    let text = &pair.measure.settings().text;
    let has_same_text =
        [json!(text), counted_settings(pair.report, text)].iter().any(|form| agrees(&old["text"], form));
    let differs = |key: &&String| if *key == "text" { !has_same_text } else { old[key] != new[key] };
    let changed: Vec<&String> = keys.into_iter().filter(differs).collect();
    (!changed.is_empty()).then(|| format!("- **{}** has other settings for {}", pair.name, named(&changed)))
}

/// Whether two maps of settings are the same, but for empty lists that the `old` one predates.
fn agrees(old: &Value, new: &Value) -> bool {
    let is_same = |(key, value): (&String, &Value)| old.get(key).map_or(*value == json!([]), |own| own == value);
    new.as_object().into_iter().flatten().all(is_same)
}

/// A list that is only counted may have other entries and as many, which shows in what it takes from the same text.
fn taken_out(pair: &Pair) -> Option<String> {
    let amounts = [
        ("/removed_passages", "‘remove’ and ‘replace’", "passage"),
        ("/steps/stop_words", "‘stop\\_words’", "token"),
        ("/steps/exclude", "‘exclude’", "token"),
    ];
    let clause = |(place, keys, noun): (&str, &str, &str)| {
        let [old, new] = [pair.old.pointer(place)?.as_f64()?, pair.new.pointer(place)?.as_f64()?];
        moved(old, new).then(|| format!("{} instead of {} by {keys}", counted(new, noun), wording::plain(old)))
    };
    let clauses = wording::listed(amounts.into_iter().filter_map(clause));
    (!clauses.is_empty() && !pair.inputs_changed).then(|| format!("- **{}** takes out {clauses}", pair.name))
}

fn lists<const N: usize>(noun: &str, kinds: [(&str, Vec<&str>); N]) -> Vec<String> {
    let line =
        |(verb, names): (&str, Vec<&str>)| format!("- {} {verb}: {}", counted(names.len() as f64, noun), named(&names));
    kinds.into_iter().filter(|(_, names)| !names.is_empty()).map(line).collect()
}

/// `of_analyses` are the lines about each analysis.
fn study(old: &Value, new: &Value, of_analyses: Vec<String>) -> Vec<String> {
    let names = [old, new].map(measure_names);
    let [before, after] = names.each_ref().map(|all| all.iter().map(String::as_str).collect::<Vec<_>>());
    let mut lines =
        lists("measure", [("added", missing_from(&before, &after)), ("removed", missing_from(&after, &before))]);
    lines.extend(of_analyses);
    lines.extend((old["uncertainty"] != new["uncertainty"]).then(|| "- `uncertainty` has other settings".into()));
    let generator = old["generator"].as_str().filter(|&own| own != new["generator"]);
    lines.extend(generator.map(|own| format!("- The earlier results are from {}", escape(own))));
    lines
}

/// The groups that came and went in the analysis `id`, and its corpora whose size changed.
fn groups_and_sizes(id: &str, [old, new]: [&Value; 2], earlier: Earlier) -> Vec<String> {
    if !old.is_object() {
        return Vec::new();
    }
    let [was, now] = [old, new].map(group_names);
    let (mut groups, removed) = (lists("group", [("added", missing_from(&was, &now))]), missing_from(&now, &was));
    if earlier.may_name_what_is_gone() || removed.is_empty() {
        groups.extend(lists("group", [("removed", removed)]));
    } else {
        groups.push(format!("- {} removed", counted(removed.len() as f64, "group")));
    }
    let resized = members(&new["corpora"]).iter().filter_map(|corpus| {
        let before = members(&old["corpora"]).iter().find(|own| own["name"] == corpus["name"])?;
        let [was, now] = [before, corpus].map(|own| {
            let [documents, tokens] = ["documents", "tokens"].map(|key| own[key].as_f64().unwrap_or_default());
            format!("{} in {}", counted(tokens, "token"), counted(documents, "document"))
        });
        let name = named(&[corpus["name"].as_str()?]);
        (was != now).then(|| format!("- In **{}**, {name} went from {was} to {now}", escape(id)))
    });
    groups.into_iter().map(|line| format!("{line}, in **{}**", escape(id))).chain(resized).collect()
}
