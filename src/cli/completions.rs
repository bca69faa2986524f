//! `shiftreport completions`.

use std::io::Write;

use clap::CommandFactory;
use clap_complete::Shell;

use crate::diagnostic::Diagnostics;

/// Print a script with which a shell completes commands and options
#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will read it
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Diagnostics> {
        // The generator panics if it cannot write, as to a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut super::Command::command(), env!("CARGO_PKG_NAME"), &mut script);
        Ok(super::terminal::printed(std::io::stdout().write_all(&script))?)
    }
}
