//! `shiftreport context`.

mod lines;
mod table;

use std::path::Path;

use clap::error::ErrorKind;

use super::terminal::{self, Progress};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::pipeline::Project;
use crate::study::{self, ContextQuery, Occurrences};
use crate::wording::counted;

const DEFAULT_LINES: usize = 20;

/// Show a term's uses in context
///
/// It works on any corpus of texts, whatever `excerpts` says, since nothing is published. The term is matched as the
/// study's `text` settings would count it; `*` stands for any letters. Put quotes around a term that has a `*` or
/// several words.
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
    /// The most uses to show, evenly spread through the corpus [default: 20, or all with --csv]
    #[arg(short = 'n', long, value_name = "N")]
    limit: Option<usize>,
    /// Show this field of each use's document; may be repeated
    #[arg(short, long, value_name = "FIELD")]
    field: Vec<String>,
    /// Cut lines to this many columns [default: the terminal's, or no limit in a pipe]
    #[arg(short, long, value_name = "N", conflicts_with = "csv")]
    width: Option<usize>,
    /// Write CSV to standard output, with each use's file, line, date and unit
    #[arg(long)]
    csv: bool,
}

impl Context {
    pub fn run(self) -> Result<(), Diagnostics> {
        let (manifest, term) = match &self.words[..] {
            [term] => ("study.yaml", term),
            [manifest, term] => (manifest.as_str(), term),
            _ => clap::Error::raw(
                ErrorKind::TooManyValues,
                "give one term, in quotes if it has a `*` or several words\n",
            )
            .exit(),
        };
        let project = Project::load(Path::new(manifest), None)?;
        let query = ContextQuery {
            corpus: &self.corpus,
            term,
            analysis: self.analysis.as_deref(),
            most: self.limit.unwrap_or(if self.csv { usize::MAX } else { DEFAULT_LINES }),
            fields: &self.field,
            with_own_fields: self.csv,
        };
        let start = |bytes| -> Box<dyn Fn(u64) + Sync> {
            let progress = Progress::new(bytes);
            Box::new(move |bytes| progress.advance(bytes))
        };
        let found = study::context(&project.open()?, &query, start)?;
        terminal::print(&self.written(&found)?)?;
        let shown = if found.shown.len() < found.uses {
            format!("; {} shown, and `--limit` gives more", found.shown.len())
        } else {
            String::new()
        };
        let (uses, documents) = (counted(found.uses as f64, "use"), counted(found.documents as f64, "document"));
        terminal::done("Found", &format!("{uses} of `{term}` in {documents} of `{}`{shown}", self.corpus));
        Ok(())
    }

    fn written(&self, found: &Occurrences) -> Result<String, Diagnostic> {
        if self.csv {
            return table::csv(found).map_err(|error| Diagnostic::new(format!("cannot write CSV: {error}")));
        }
        let of_terminal = || terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| usize::from(width.0));
        Ok(lines::aligned(&found.shown, self.width.or_else(of_terminal)))
    }
}
