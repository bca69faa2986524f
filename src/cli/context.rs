//! `shiftreport context`.

use std::fmt::Write;
use std::path::Path;

use anstyle::AnsiColor;
use clap::error::ErrorKind;

use super::terminal::{self, DIM, Progress};
use crate::diagnostic::Diagnostics;
use crate::evidence::Quotation;
use crate::pipeline::Project;
use crate::study::{self, ContextQuery};
use crate::wording::{counted, inert};

/// Show a term's uses in context
///
/// It works on any corpus of texts, whatever `excerpts` says, since nothing is published. The term is matched as the
/// study's `text` settings would count it; put quotes around one of several words.
#[derive(clap::Args)]
#[command(override_usage = "shiftreport context [OPTIONS] [MANIFEST] --corpus <NAME> <TERM>")]
pub struct Context {
    /// The study's manifest [default: study.yaml], and a word or phrase
    // One list, since clap loses an optional first positional when options stand between the two.
    #[arg(value_name = "TERM", required = true)]
    words: Vec<String>,
    /// The corpus to look in
    #[arg(short, long, value_name = "NAME")]
    corpus: String,
    /// Use this analysis's `text` settings instead of the study's
    #[arg(short, long, value_name = "ID")]
    analysis: Option<String>,
    /// The most uses to show, evenly spread through the corpus
    #[arg(short = 'n', long, value_name = "N", default_value_t = 20)]
    limit: usize,
}

impl Context {
    pub fn run(self) -> Result<(), Diagnostics> {
        let (manifest, term) = match &self.words[..] {
            [term] => ("study.yaml", term),
            [manifest, term] => (manifest.as_str(), term),
            _ => {
                clap::Error::raw(ErrorKind::TooManyValues, "give one term, in quotes if it has several words\n").exit()
            }
        };
        let project = Project::load(Path::new(manifest), None)?;
        let query = ContextQuery { corpus: &self.corpus, term, analysis: self.analysis.as_deref(), most: self.limit };
        let start = |bytes| -> Box<dyn Fn(u64) + Sync> {
            let progress = Progress::new(bytes);
            Box::new(move |bytes| progress.advance(bytes))
        };
        let found = study::context(&project.open()?, &query, start)?;
        let (marked, mut text) = (AnsiColor::Yellow.on_default().bold(), String::new());
        for Quotation { excerpt, source } in &found.quotations {
            let [source, before, term, after] =
                [source, &excerpt.before, &excerpt.term, &excerpt.after].map(|text| inert(text));
            let _ = writeln!(text, "{DIM}{source}:{DIM:#} {before}{marked}{term}{marked:#}{after}");
        }
        terminal::print(&text)?;
        let shown = if found.quotations.len() < found.uses {
            format!("; {} shown, and `--limit` gives more", found.quotations.len())
        } else {
            String::new()
        };
        let (uses, documents) = (counted(found.uses as f64, "use"), counted(found.documents as f64, "document"));
        terminal::done("Found", &format!("{uses} of `{term}` in {documents} of `{}`{shown}", self.corpus));
        Ok(())
    }
}
