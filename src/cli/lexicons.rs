//! `shiftreport lexicons`.

use super::terminal::{self, BOLD};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::lexicon::{BUILT_IN, BuiltIn};
use crate::wording::{listed, plain};

/// List the built-in lexicons with their credits
#[derive(clap::Args)]
pub struct Lexicons {
    /// A lexicon's name, to print its BibTeX entry and its full licence notice too
    name: Option<String>,
}

impl Lexicons {
    pub fn run(self) -> Result<(), Diagnostics> {
        let Some(name) = self.name else {
            // The decades of one lexicon share a credit, and are listed together.
            let entries: Vec<String> = BUILT_IN.chunk_by(|a, b| a.credit == b.credit).map(entry).collect();
            terminal::print(&(entries.join("\n") + "\nUse one in a manifest as {type: lexicon, lexicon: labmt}.\n"))?;
            return Ok(());
        };
        let unknown = || {
            Diagnostic::new(format!("no built-in lexicon is named `{name}`")).suggest(
                &name,
                "lexicons",
                BUILT_IN.iter().map(|lexicon| lexicon.name),
            )
        };
        let lexicon = BUILT_IN.iter().find(|lexicon| lexicon.name.eq_ignore_ascii_case(&name)).ok_or_else(unknown)?;
        terminal::print(&format!(
            "{}\n{}\n\n{}\n",
            entry(std::slice::from_ref(lexicon)),
            lexicon.bibtex.trim(),
            lexicon.notice.trim()
        ))?;
        Ok(())
    }
}

fn entry(lexicons: &[BuiltIn]) -> String {
    let (first, names) = (&lexicons[0], lexicons.iter().map(|lexicon| lexicon.name).collect::<Vec<_>>());
    let names = names.chunks(4).map(|line| line.join(", ")).collect::<Vec<_>>().join(",\n");
    let windows = listed(first.stop_windows.iter().map(|&[low, high]| format!("{} to {}", plain(low), plain(high))));
    let windows = if windows.is_empty() { "no stop window".into() } else { format!("stop window {windows}") };
    format!(
        "{BOLD}{names}{BOLD:#}\n  {}\n  Reference {}; {windows}.\n  Credit: {}\n  Licence: {}\n",
        first.about,
        plain(first.reference),
        first.credit,
        first.licence
    )
}
