//! The known exports, each a YAML file in this folder. To add one, write its file and list it in `FILES`.
//!
//! A file has the fields of [`Export`] as keys. Each of its `forms` has a signature under `when`, and either `read`,
//! with a corpus's ordinary keys, or `refuse`, with a remedy. The regexes of a signature match bytes.

use std::cell::RefCell;
use std::path::Path;
use std::sync::LazyLock;

use super::reading;
use crate::corpus::{Export, Exports, Form, Format, Lazy, ReadOptions, Signature, field_key};
use crate::yaml::{self, Node};
use crate::yaml::{Item, Keys};

const FILES: [(&str, &str); 7] = [
    ("gutenberg", include_str!("gutenberg.yaml")),
    ("nexis", include_str!("nexis.yaml")),
    ("qualtrics", include_str!("qualtrics.yaml")),
    ("reddit", include_str!("reddit.yaml")),
    ("telegram", include_str!("telegram.yaml")),
    ("whatsapp", include_str!("whatsapp.yaml")),
    ("x", include_str!("x.yaml")),
];

static KNOWN: LazyLock<Vec<Export>> = LazyLock::new(|| FILES.into_iter().map(load).collect());

pub fn all() -> Exports {
    Exports { known: &KNOWN, is_forced: false }
}

/// The key `export`.
pub fn choice(item: Item) -> Option<Exports> {
    let forced =
        KNOWN.iter().map(|export| (export.name, Exports { known: std::slice::from_ref(export), is_forced: true }));
    let choices: Vec<_> = [("auto", all()), ("none", Exports::default())].into_iter().chain(forced).collect();
    if item.is_off() { Some(Exports::default()) } else { item.choice(&choices) }
}

/// Reads a map of an embedded file, which a test has found sound.
fn read<T>(node: &Node, keys: impl FnOnce(&mut Keys) -> Option<T>) -> T {
    let problems = RefCell::default();
    let value = Item::root(node, Path::new(""), &problems).keys("an export", keys);
    let problems = problems.into_inner();
    value.filter(|_| problems.0.is_empty()).unwrap_or_else(|| panic!("an embedded export is faulty: {problems}"))
}

fn load((name, source): (&'static str, &str)) -> Export {
    let node = yaml::parse(&Export::file_name(name), source).expect("an embedded export is YAML");
    read(&node, |keys| {
        Some(Export {
            name,
            title: keys.require("title", "title: a WhatsApp chat", Item::string)?,
            leaves_out: keys.require("leaves_out", "leaves_out: its licence", Item::string)?,
            document_noun: keys.get("document_noun", Item::string),
            files: keys.get("files", regex),
            companions: keys.get("companions", |item| item.each(Item::string)).unwrap_or_default(),
            forms: keys.require("forms", "forms: []", |item| item.each(|item| item.keys("a form", form)))?,
        })
    })
}

fn form(keys: &mut Keys) -> Option<Form> {
    let signature = keys.require("when", "when: {formats: text}", |item| item.keys("a signature", signature))?;
    if let Some(remedy) = keys.get("refuse", Item::string) {
        return Some(Form { signature, settings: Err(remedy) });
    }
    let node = keys.require("read", "read: {skip_rows: 1}", |item| Some(item.node().clone()))?;
    let settings = move || {
        read(&node, |keys| {
            let mut options = ReadOptions::default();
            reading::keys(keys, &mut options);
            Some(options)
        })
    };
    Some(Form { signature, settings: Ok(Lazy::new(Box::new(settings))) })
}

fn signature(keys: &mut Keys) -> Option<Signature> {
    let formats = [
        ("text", Format::Text),
        ("html", Format::Html),
        ("docx", Format::Docx),
        ("delimited", Format::Delimited),
        ("workbook", Format::Workbook),
        ("json", Format::Json),
        ("parquet", Format::Parquet),
    ];
    let any_of = |item: Item| item.each(|name| Some(field_key(&name.string()?)));
    Some(Signature {
        formats: keys.require("formats", "formats: text", |item| item.each(|item| item.choice(&formats)))?,
        start: keys.get("start", |item| item.each(regex)).unwrap_or_default(),
        markup: keys.get("markup", |item| item.each(regex)).unwrap_or_default(),
        columns: keys.get("columns", |item| item.each(any_of)).unwrap_or_default(),
    })
}

/// Without Unicode's classes, which are slow to compile and do not match text in another encoding.
fn regex(item: Item) -> Option<Lazy<regex::bytes::Regex>> {
    let source = item.string()?;
    let compile = move || {
        regex::bytes::RegexBuilder::new(&source).unicode(false).crlf(true).build().expect("an embedded regex is valid")
    };
    Some(Lazy::new(Box::new(compile)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_compiles_and_has_a_signature_that_prose_fails() {
        let prose = b"Chapter 1\n\nIt was 12/03/2021, 10:15 - and Project Gutenberg: a body of 2 DOCUMENTS.\n";
        for export in KNOWN.iter() {
            assert!(export.files.iter().all(|regex| !regex.is_match(b"notes.js")), "{}", export.name);
            for Form { signature, settings } in &export.forms {
                let regexes = || signature.start.iter().chain(&signature.markup);
                let matching = regexes().filter(|regex| regex.is_match(prose)).count();
                assert!(matching < regexes().count() || signature.columns.len() > 1, "{}", export.name);
                assert!(settings.iter().all(|options| **options != ReadOptions::default()), "{}", export.name);
            }
        }
    }
}
