//! New files that are written all together or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::diagnostic::Diagnostic;

/// If it is dropped before it is kept, all that it did is undone.
#[derive(Default)]
pub struct Creation {
    steps: Vec<Step>,
}

enum Step {
    MadeFolder(PathBuf),
    MadeFile(PathBuf),
    /// With the file's earlier length.
    Extended(File, u64),
}

impl Creation {
    /// Adds `text` to the file at `path`, which is made with its folders if need be.
    pub fn append(&mut self, path: &Path, text: &str) -> Result<(), Diagnostic> {
        self.open(path).and_then(|mut file| file.write_all(text.as_bytes())).map_err(|error| {
            Diagnostic::new(format!("cannot write `{}`: {error}", path.display()))
                .hint("nothing was written; name a folder that may be written to and has room")
        })
    }

    pub fn keep(mut self) {
        self.steps.clear();
    }

    fn open(&mut self, path: &Path) -> io::Result<File> {
        if path.symlink_metadata().is_ok() {
            let file = File::options().append(true).open(path)?;
            // Windows does not shorten a file that is open only to be added to.
            self.steps.push(Step::Extended(File::options().write(true).open(path)?, file.metadata()?.len()));
            return Ok(file);
        }
        let folders: Vec<&Path> = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()).collect();
        for folder in folders.into_iter().rev().filter(|folder| !folder.is_dir()) {
            fs::create_dir(folder)?;
            self.steps.push(Step::MadeFolder(folder.to_owned()));
        }
        let file = File::create_new(path)?;
        self.steps.push(Step::MadeFile(path.to_owned()));
        Ok(file)
    }
}

impl Drop for Creation {
    fn drop(&mut self) {
        for step in self.steps.drain(..).rev() {
            // The failure that led here is the one to report.
            let _ = match step {
                Step::MadeFolder(path) => fs::remove_dir(path),
                Step::MadeFile(path) => fs::remove_file(path),
                Step::Extended(file, length) => file.set_len(length),
            };
        }
    }
}
