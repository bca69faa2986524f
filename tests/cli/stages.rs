//! The modules of `src/` depend on each other one way only, as ARCHITECTURE.md says.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;

/// What any later module may use, in order.
const SHARED: [&str; 7] = ["text", "wording", "diagnostic", "yaml", "strings", "random", "once_map"];

/// Each stage, and the earlier ones that it may use. `counts::Counts` is a bare vector, which uses nothing.
const STAGES: [(&str, &[&str]); 14] = [
    ("corpus", &[]),
    ("lexicon", &["corpus"]),
    ("measure", &["counts::Counts"]),
    ("manifest", &["corpus", "lexicon", "measure"]),
    ("tape", &["corpus"]),
    ("counts", &["corpus", "manifest", "tape"]),
    ("uncertainty", &["measure", "manifest", "counts"]),
    ("passages", &["corpus", "tape", "counts"]),
    ("analysis", &["corpus", "lexicon", "measure", "manifest", "tape", "counts", "uncertainty", "passages"]),
    ("figure", &[]),
    ("site", &["lexicon", "measure", "manifest", "counts", "uncertainty", "analysis", "figure"]),
    ("pipeline", &["lexicon", "manifest", "analysis", "site"]),
    ("cli", &["corpus", "lexicon", "manifest", "tape", "analysis", "figure", "site", "pipeline"]),
    ("api", &["lexicon", "measure", "counts::Counts"]),
];

fn may_use(module: &str, path: &str) -> bool {
    let own = STAGES.iter().filter(|(stage, _)| *stage == module).flat_map(|(_, used)| *used);
    let mut allowed = SHARED.iter().take_while(|&&shared| shared != module).chain(own).chain([&module]);
    allowed.any(|allowed| format!("{path}::").starts_with(&format!("{allowed}::")))
}

#[test]
fn each_stage_may_use_only_earlier_ones() {
    for (index, (stage, used)) in STAGES.iter().enumerate() {
        let is_earlier = |name: &&str| *name == "counts::Counts" || STAGES[..index].iter().any(|(own, _)| own == name);
        assert!(used.iter().all(is_earlier), "{stage}");
    }
}

#[test]
fn each_module_uses_only_what_it_may() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let [paths, word] = [r"\bcrate::(\{[^;]*|\w+(?:::\w+)?)", r"[{,]\s*([a-z_]+)"].map(|own| Regex::new(own).unwrap());
    let (mut checked, mut wrong) = (0, BTreeSet::new());
    for entry in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap) {
        let file = entry.path().strip_prefix(&root).unwrap();
        if file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let module = Path::new(file.iter().next().unwrap()).file_stem().unwrap().to_str().unwrap();
        let module = if file == Path::new("counts/sparse.rs") { "counts::Counts" } else { module };
        for found in paths.captures_iter(&fs::read_to_string(entry.path()).unwrap()) {
            let listed = word.captures_iter(&found[1]).map(|name| name.get(1).unwrap().as_str());
            let used: Vec<&str> = if found[1].starts_with('{') { listed.collect() } else { vec![&found[1]] };
            checked += used.len();
            // A stage's tests may write its options as a manifest does.
            let is_test = file.iter().any(|part| part == "tests");
            let is_allowed = |path: &str| may_use(module, path) || is_test && path == "manifest::parse";
            wrong.extend(used.iter().filter(|path| !is_allowed(path)).map(|path| format!("{file:?} uses {path}")));
        }
    }
    assert!(checked > 500, "only {checked} uses were found");
    assert!(wrong.is_empty(), "{wrong:#?}");
}
