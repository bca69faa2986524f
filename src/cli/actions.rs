//! What a run adds within GitHub Actions: diagnostics as annotations, and findings as the job's summary.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;
use std::{env, fs};

use super::terminal::{self, quoted};
use crate::diagnostic::{Diagnostic, WarningKind};

/// GitHub drops a summary of more than 1 MiB.
const MOST_SUMMARY_BYTES: usize = 1_000_000;

fn is_running() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

/// `text` with a word joiner in whatever the runner would take for a command.
pub fn disarmed(text: &str) -> Cow<'_, str> {
    if is_running() { text.replace("::", ":\u{2060}:").replace("##[", "##\u{2060}[").into() } else { text.into() }
}

pub fn annotate(level: &str, code: Option<&str>, problem: &Diagnostic) {
    if is_running() {
        let _ = writeln!(std::io::stderr(), "{}", annotation(level, code, problem));
    }
}

fn annotation(level: &str, code: Option<&str>, problem: &Diagnostic) -> String {
    let data = |text: &str| quoted(text).replace('%', "%25");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let mut properties = vec![format!("title={}", code.unwrap_or("shiftreport"))];
    if let Some(place) = &problem.place {
        properties.push(format!("file={}", property(&in_repository(&place.file))));
        properties.extend((place.line > 0).then(|| format!("line={},col={}", place.line, place.column.max(1))));
    }
    let hint = problem.hint.as_deref().map(|hint| format!("%0Ahint: {}", data(hint))).unwrap_or_default();
    format!("::{level} {}::{}{hint}", properties.join(","), data(&problem.message))
}

/// GitHub finds a file by its path from the repository's root, wherever the step runs.
fn in_repository(file: &str) -> String {
    let relative = || {
        let root = fs::canonicalize(env::var_os("GITHUB_WORKSPACE")?).ok()?;
        Some(Path::new(file).canonicalize().ok()?.strip_prefix(root).ok()?.to_string_lossy().replace('\\', "/"))
    };
    relative().unwrap_or_else(|| file.to_owned())
}

/// Adds Markdown to the job's summary. The site is built by now, so a failure is only a warning.
pub fn summarise(markdown: impl FnOnce() -> String) {
    let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|_| is_running()) else { return };
    let markdown = markdown();
    let shown = &markdown[..markdown.floor_char_boundary(MOST_SUMMARY_BYTES)];
    let file = fs::File::options().create(true).append(true).open(path);
    if let Err(error) = file.and_then(|mut file| writeln!(file, "{shown}")) {
        let problem = Diagnostic::new(format!("cannot write the job's summary: {error}"));
        terminal::warning(&WarningKind::NoSummary.of(problem.hint("check the file that `GITHUB_STEP_SUMMARY` names")));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Place;

    #[test]
    fn an_annotation_is_one_line_whatever_its_text() {
        let problem = Diagnostic::new("50%\n::error::").at(&Place::at("a,b:c.yaml", 3, 7)).hint("mend it");
        let expected = "::warning title=x,file=a%2Cb%3Ac.yaml,line=3,col=7::50%25 ::error::%0Ahint: mend it";
        assert_eq!(annotation("warning", Some("x"), &problem), expected);
    }
}
