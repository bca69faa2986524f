//! The real text that placebos are drawn from.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use flate2::read::MultiGzDecoder;
use serde::Deserialize;
use shiftreport::random::Random;

use crate::Outcome;

pub struct Pool {
    pub units: Vec<Unit>,
}

#[derive(Default)]
pub struct Unit {
    /// Its president or its party.
    pub label: String,
    pub documents: Vec<Document>,
}

pub struct Document {
    pub text: String,
    /// How far through the pool's span of time it was written, from 0 up to 1.
    pub time: f64,
}

#[derive(Deserialize)]
struct Tweet {
    account: String,
    party: String,
    text: String,
}

impl Pool {
    /// Of files named `YEAR_president_party.txt`.
    pub fn of_speeches(folder: &Path) -> Outcome<Self> {
        let entries = fs::read_dir(folder).map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
        let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<Outcome<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
        paths.sort();
        let mut units = Vec::new();
        for (index, path) in paths.iter().enumerate() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let president = name.split_once('_').and_then(|(_, rest)| rest.rsplit_once('_')).unwrap_or_default().0;
            let speech = Document { text: fs::read_to_string(path)?, time: index as f64 / paths.len() as f64 };
            units.push(Unit { label: president.into(), documents: vec![speech] });
        }
        Self::of_enough(units)
    }

    /// With a unit for each account.
    pub fn of_tweets(path: &Path) -> Outcome<Self> {
        let file = File::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let is_gzipped = path.extension().is_some_and(|extension| extension == "gz");
        let bytes: Box<dyn Read> = if is_gzipped { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        let all: Vec<Tweet> = csv::Reader::from_reader(bytes).deserialize().collect::<Result<_, _>>()?;
        let (count, mut accounts) = (all.len() as f64, BTreeMap::<_, Unit>::new());
        for (index, Tweet { account, party, text }) in all.into_iter().enumerate() {
            let unit = accounts.entry(account).or_insert_with(|| Unit { label: party, ..Unit::default() });
            unit.documents.push(Document { text, time: index as f64 / count });
        }
        Self::of_enough(accounts.into_values().collect())
    }

    fn of_enough(units: Vec<Unit>) -> Outcome<Self> {
        const FEWEST: usize = 200;
        if units.len() < FEWEST {
            return Err(format!("a pool needs {FEWEST} units, and one has {}", units.len()).into());
        }
        Ok(Self { units })
    }

    /// So many different units, in no order.
    pub fn draw(&self, count: usize, random: &mut Random) -> Vec<&Unit> {
        let mut units: Vec<&Unit> = self.units.iter().collect();
        random.shuffle(&mut units);
        units.truncate(count);
        units
    }

    /// So many different documents, in no order.
    pub fn draw_documents(&self, count: usize, random: &mut Random) -> Vec<&Document> {
        let mut documents: Vec<&Document> = self.units.iter().flat_map(|unit| &unit.documents).collect();
        random.shuffle(&mut documents);
        documents.truncate(count);
        documents
    }
}
