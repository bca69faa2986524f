//! Runs random splits through the library, as studies of many comparisons that share one reading of their corpus.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::thread;

use serde_json::{Map, Value, json};
use shiftreport::diagnostic::Diagnostics;
use shiftreport::pipeline::Project;
use shiftreport::random::Random;
use shiftreport::study::{self, present};
use shiftreport::tape::Limits;

use crate::Outcome;
use crate::pool::Pool;

pub const MEASURES: [&str; 3] = ["labMT", "Entropy", "JSD"];
const TABLE: &str = "pool.csv";

/// For each of [`MEASURES`], an estimate from each split.
pub type Estimates = [Vec<Estimate>; 3];
/// The numbers on each side of a split.
type Split = [Vec<usize>; 2];

#[derive(Clone, Copy)]
pub enum Resampled {
    Units,
    Tokens,
}

pub struct Estimate {
    pub total: f64,
    pub interval: [f64; 2],
    pub p_value: f64,
}

impl Estimate {
    /// From a measure's entry in `results.json`.
    fn of(measure: &Value) -> Option<Self> {
        let interval = &measure["interval"];
        Some(Self {
            total: measure["total"].as_f64()?,
            interval: [interval[0].as_f64()?, interval[1].as_f64()?],
            p_value: measure["p_value"].as_f64()?,
        })
    }
}

pub struct Trial<'a> {
    pool: &'a Pool,
    sides: [usize; 2],
}

impl<'a> Trial<'a> {
    pub fn new(pool: &'a Pool, sides: [usize; 2]) -> Outcome<Self> {
        if pool.units.len() < sides[0] + sides[1] {
            return Err(format!("{}: {} are too few for sides of {sides:?}", pool.name, pool.units.len()).into());
        }
        Ok(Self { pool, sides })
    }

    /// The first `count` splits. Each is too small to keep two cores busy, so every core runs studies of its own.
    pub fn run(&self, resampled: Resampled, count: usize) -> Outcome<Estimates> {
        let size = match resampled {
            Resampled::Units => 100,
            Resampled::Tokens => 10,
        };
        let cores = thread::available_parallelism()?.get();
        let work = |core: usize| -> Outcome<Vec<(usize, Estimates)>> {
            let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
            let batch = |start| Ok((start, self.batch(resampled, start..count.min(start + size))?));
            alone.install(|| (0..count).step_by(size).skip(core).step_by(cores).map(batch).collect())
        };
        let done: Vec<_> = thread::scope(|scope| {
            let workers: Vec<_> = (0..cores).map(|core| scope.spawn(move || work(core))).collect();
            workers.into_iter().map(|worker| worker.join().expect("a worker panicked")).collect::<Outcome<_>>()
        })?;
        let mut all = Estimates::default();
        for batch in done.into_iter().flatten().collect::<BTreeMap<_, _>>().into_values() {
            all.iter_mut().zip(batch).for_each(|(all, batch)| all.extend(batch));
        }
        Ok(all)
    }

    fn split(&self, index: usize) -> Split {
        let mut random = Random::new(1, self.pool.name, index);
        let drawn = random.distinct((self.sides[0] + self.sides[1]) as u64, self.pool.units.len() as u64);
        let mut first: Vec<usize> = drawn.into_iter().map(|unit| unit as usize).collect();
        random.shuffle(&mut first);
        let second = first.split_off(self.sides[0]);
        [first, second]
    }

    /// Each side's words, shuffled into documents of one length. To resample those is to resample tokens, since they
    /// keep no trace of which words were written together.
    fn shuffled(&self, index: usize) -> [Vec<String>; 2] {
        const DOCUMENTS_OF_SMALLER_SIDE: usize = 24;
        let mut random = Random::new(1, "tokens", index);
        let words = self.split(index).map(|units| {
            let documents = units.iter().flat_map(|&unit| &self.pool.units[unit]);
            let mut words: Vec<&str> = documents.flat_map(|text| text.split_whitespace()).collect();
            random.shuffle(&mut words);
            words
        });
        let length = words[0].len().min(words[1].len()).div_ceil(DOCUMENTS_OF_SMALLER_SIDE).max(1);
        words.map(|words| words.chunks(length).map(|chunk| chunk.join(" ")).collect())
    }

    fn batch(&self, resampled: Resampled, indices: Range<usize>) -> Outcome<Estimates> {
        let (folder, seed) = (tempfile::tempdir()?, indices.start);
        let (column, splits): (_, Vec<Split>) = match resampled {
            Resampled::Units => {
                write_table(folder.path(), self.pool.column, &self.pool.units)?;
                (self.pool.column, indices.map(|index| self.split(index)).collect())
            }
            Resampled::Tokens => {
                let sides: Vec<_> = indices.clone().flat_map(|index| self.shuffled(index)).collect();
                write_table(folder.path(), "number", &sides)?;
                ("number", (0..indices.len()).map(|at| [vec![2 * at], vec![2 * at + 1]]).collect())
            }
        };
        estimate(folder.path(), &manifest(column, &splits, seed))
    }
}

fn write_table(folder: &Path, column: &str, units: &[Vec<String>]) -> Outcome<()> {
    let mut table = csv::Writer::from_path(folder.join(TABLE))?;
    table.write_record([column, "text"])?;
    for (number, documents) in units.iter().enumerate() {
        documents.iter().try_for_each(|text| table.write_record([&number.to_string(), text]))?;
    }
    Ok(table.flush()?)
}

fn manifest(column: &str, splits: &[Split], seed: usize) -> String {
    let (mut corpora, mut comparisons) = (Map::from_iter([("pool".to_owned(), json!(TABLE))]), Vec::new());
    for (index, split) in splits.iter().enumerate() {
        let names = [format!("a{index}"), format!("b{index}")];
        for (name, numbers) in names.iter().zip(split) {
            corpora.insert(name.clone(), json!({"from": "pool", "where": {column: numbers}}));
        }
        comparisons.push(json!({"pair": names}));
    }
    let study = json!({
        "corpora": corpora,
        "measures": [{"type": "lexicon", "lexicon": "labmt"}, "entropy", "jsd"],
        "comparisons": comparisons,
        "uncertainty": {"resamples": 199, "seed": seed},
        "output": {"max_rows": 1, "top": 1},
    });
    format!("{study:#}")
}

fn estimate(folder: &Path, manifest: &str) -> Outcome<Estimates> {
    let explained = |problems: Diagnostics| format!("{problems:?}");
    let project = Project::parse("calibration.yaml", manifest, folder, None);
    let report = study::run(&project.open().map_err(explained)?, Limits::default(), &|_| {}).map_err(explained)?;
    let mut estimates = Estimates::default();
    for analysis in &report.analyses {
        let results = present::analysis_json(&report, analysis);
        for (estimates, measure) in estimates.iter_mut().zip(&analysis.measures) {
            estimates
                .push(Estimate::of(&results["measures"][measure.id()]).ok_or("a split has no interval or no p-value")?);
        }
    }
    Ok(estimates)
}
