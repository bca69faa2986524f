//! `shiftreport schema`.

use crate::diagnostic::Diagnostics;

/// Print the JSON Schema of the manifest, with which editors complete and check it
#[derive(clap::Args)]
pub struct Schema;

impl Schema {
    pub fn run(self) -> Result<(), Diagnostics> {
        Ok(super::terminal::print(&crate::study::schema())?)
    }
}
