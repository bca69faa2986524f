//! Opens one file of a corpus: finds its true format, whether it is a known export, and what its documents are.

use std::sync::Arc;

use regex::Regex;

use super::batch::composed;
use super::blocks::Blocks;
use super::evident;
use super::export::{Export, Recognised, START_BYTES, Sample};
use super::file::{Body, CorpusFile, Prose, ReadContext};
use super::format::Format;
use super::input::{Input, Meter};
use super::markup;
use super::options::{Documents, ReadOptions, field_key};
use super::prose::Stretch;
use super::roles::{Roles, expected_columns};
use super::table::Table;
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::text::Pattern;

/// The first part of a text file.
pub(super) struct Start<'a> {
    /// As it is stored, but decoded. Empty for a binary format.
    markup: &'a [u8],
    /// As a reader sees it. It is the whole text, unless the file is plain text and is streamed.
    text: &'a [u8],
}

impl<'a> Start<'a> {
    pub fn new(stored: &'a [u8], readable: Option<&'a str>) -> Self {
        let markup = &stored[..stored.len().min(START_BYTES)];
        Self { markup, text: readable.map_or(markup, str::as_bytes) }
    }

    pub fn recognise(&self, input: &Input, options: &ReadOptions) -> Option<Recognised> {
        let format = if input.format == Format::Unknown { Format::Text } else { input.format };
        options.exports.recognise(&Sample { format, start: self.text, markup: self.markup, table: None })
    }
}

/// The first bytes of a file that is text in some encoding. This refuses one that is evidently no text.
pub(super) fn stored_start(input: &Input) -> Result<Vec<u8>, Diagnostic> {
    if !input.format.is_encoded() {
        return Ok(Vec::new());
    }
    Ok(Blocks::open(&Arc::new(input.clone()), &Meter::default(), START_BYTES)?.head().to_vec())
}

impl CorpusFile {
    pub fn open(mut input: Input, context: &Arc<ReadContext>) -> Result<Self, Diagnostics> {
        if input.format.is_table() {
            return Self::open_table(Arc::new(input), context);
        }
        let markup = stored_start(&input)?;
        input.format = evident::format_of(&input, &markup)?;
        let input = Arc::new(input);
        if input.format.is_table() {
            return Self::open_table(input, context);
        }
        let needs_text = context.options.exports.may_be(input.format) || context.options.head_fields.is_some();
        let readable = if needs_text { markup::readable(&input, &Meter::default())? } else { None };
        Self::open_text(input, context, Some(&Start::new(&markup, readable.as_deref())))
    }

    /// Opens a text file by its name alone. Its content is looked at when it is read, and gives no fields.
    pub fn open_unread(input: Input, context: &Arc<ReadContext>) -> Result<Self, Diagnostics> {
        Self::open_text(Arc::new(input), context, None)
    }

    /// A file that was opened unread, now opened by its content.
    pub fn inspected(&self) -> Result<Self, Diagnostic> {
        let file = Self::open(Input::clone(&self.input), &self.context).map_err(|mut problems| problems.0.remove(0))?;
        if file.count_key().is_some() {
            let problem = file.input.error("this file is a count table, but others in the same corpus hold text");
            return Err(problem.hint("narrow `path` to one kind"));
        }
        Ok(file)
    }

    fn new(input: Arc<Input>, body: Body, context: &Arc<ReadContext>) -> Result<Self, Diagnostic> {
        let mut constants = name_fields(&input, context)?;
        constants.extend(input.route.rsplit('/').skip(1).filter_map(partition));
        let (options, context) = (context.options.clone(), context.clone());
        Ok(Self { input, body, context, options, export: None, constants, metadata_row: None })
    }

    fn open_table(input: Arc<Input>, context: &Arc<ReadContext>) -> Result<Self, Diagnostics> {
        let own = &context.options;
        let table = Table::open(&input, &context.settings, &expected_columns(own))?;
        let sample = Sample { format: input.format, start: table.top().as_bytes(), markup: &[], table: Some(&table) };
        let recognised = own.exports.recognise(&sample);
        let mut file = Self::new(input.clone(), Body::Table(Box::new(table), Roles::default()), context)?;
        if let Some(recognised) = recognised {
            let of_export = settings_of(recognised, &input)?;
            let layout = own.over(of_export, |_| false);
            let table = Table::open(&input, &context.settings.with_rows_of(&layout.table), &expected_columns(&layout))?;
            file.body = Body::Table(Box::new(table), Roles::default());
            file.options = Arc::new(own.over(of_export, |key| file.origin(key).is_some()));
            file.export = Some(recognised.export);
        }
        if let Body::Table(table, roles) = &mut file.body {
            *roles = Roles::of(table, &file.options).map_err(|problems| as_export(problems, file.export, &input))?;
        }
        file.metadata_row = file.match_metadata()?;
        Ok(file)
    }

    fn open_text(input: Arc<Input>, context: &Arc<ReadContext>, start: Option<&Start>) -> Result<Self, Diagnostics> {
        let own = &context.options;
        let prose = Prose { stretch: Stretch::File, within: None, is_inspected: start.is_some() };
        let mut file = Self::new(input.clone(), Body::Prose(prose), context)?;
        let mut pattern_of_export = None;
        if let Some(recognised) = start.and_then(|start| start.recognise(&input, own)) {
            let of_export = settings_of(recognised, &input)?;
            if !own.displaces(of_export) {
                file.options = Arc::new(own.over(of_export, |_| false));
                file.export = Some(recognised.export);
                if let Some(Documents::Pattern(pattern)) = of_export.documents.as_deref() {
                    pattern_of_export = Some(pattern.clone());
                }
            }
        }
        if let (Some(pattern), Some(start)) = (&file.options.head_fields, start) {
            let mut fields = head_fields(pattern, start, &input, own.head_fields.is_some())?;
            fields.retain(|(key, _)| file.origin(key).is_none());
            file.constants.extend(fields);
        }
        let prose = |stretch| Body::Prose(Prose { stretch, within: pattern_of_export, is_inspected: start.is_some() });
        let with_fields = |table| Body::Table(Box::new(table), Roles::of_text());
        file.body = match file.options.documents.as_ref().map(|documents| (&documents.value, &documents.place)) {
            _ if input.format == Format::Conllu => with_fields(Table::of_conllu(&input, &file.options)?),
            None if input.format == Format::Subtitles => with_fields(Table::of_turns(&input, &file.options)),
            None | Some((Documents::File, _)) => prose(Stretch::File),
            Some((Documents::Paragraph, _)) => prose(Stretch::Paragraph),
            Some((Documents::Line, _)) => prose(Stretch::Line),
            Some((Documents::Pattern(pattern), _)) => with_fields(Table::of_matches(&input, pattern, &file.options)),
            Some((Documents::Element(name), place)) => {
                with_fields(Table::of_elements(&input, &Located::new(name.clone(), place), &file.options)?)
            }
        };
        file.metadata_row = file.match_metadata()?;
        Ok(file)
    }
}

/// Says which export the file was taken for, and moves any problem in that export's own keys to the file.
fn as_export(mut problems: Diagnostics, export: Option<&Export>, input: &Input) -> Diagnostics {
    let Some(export) = export else { return problems };
    for problem in &mut problems.0 {
        problem.message = format!("{}, read as {}", problem.message, export.title);
        if problem.place.as_ref().is_some_and(|place| *place.file == Export::file_name(export.name)) {
            problem.place = Some(input.place(0, 0).into());
        }
    }
    problems
}

fn settings_of(Recognised { export, form }: Recognised, input: &Input) -> Result<&'static ReadOptions, Diagnostic> {
    match &form.settings {
        Ok(settings) => Ok(settings),
        Err(remedy) => Err(input.error(format!("this is {} in a form that cannot be read", export.title)).hint(remedy)),
    }
}

/// A field for each named group of `regex`, which is empty if the group, or the whole, does not match.
fn groups(regex: &Regex, text: &str) -> (bool, Vec<(String, String)>) {
    let captures = regex.captures(text);
    let value = |group| captures.as_ref().and_then(|found| found.name(group)).map_or("", |found| found.as_str().trim());
    let fields = regex.capture_names().flatten().map(|group| (field_key(group), composed(value(group)).into_owned()));
    (captures.is_some(), fields.collect())
}

fn name_fields(input: &Input, context: &ReadContext) -> Result<Vec<(String, String)>, Diagnostic> {
    let (Some(regex), Some(written)) = (&context.name_fields, &context.options.name_fields) else {
        return Ok(Vec::new());
    };
    match groups(regex, input.name()) {
        (true, fields) => Ok(fields),
        (false, _) => Err(written
            .error(format!("`name_fields` does not match the name of `{}`", input.file.shown))
            .hint("it is tried on the file's name with its extension; widen it, or narrow `path`")),
    }
}

fn head_fields(
    pattern: &Located<Pattern>,
    start: &Start,
    input: &Input,
    must_match: bool,
) -> Result<Vec<(String, String)>, Diagnostic> {
    let text = String::from_utf8_lossy(&start.text[..start.text.len().min(START_BYTES)]);
    match groups(pattern.regex(), &text) {
        (false, _) if must_match => Err(pattern
            .error(format!("`head_fields` does not match the start of `{}`", input.file.shown))
            .hint(format!("it is tried on the first {} KiB of text; widen it, or narrow `path`", START_BYTES >> 10))),
        (_, fields) => Ok(fields),
    }
}

/// The field of a folder such as `year=2022`, in the percent-encoded form that Hive, Spark and DuckDB write.
fn partition(folder: &str) -> Option<(String, String)> {
    let (key, value) = folder.split_once('=').filter(|(key, _)| !key.is_empty())?;
    let value = if value == "__HIVE_DEFAULT_PARTITION__" { "" } else { value };
    let decoded = |text| composed(percent_encoding::percent_decode_str(text).decode_utf8_lossy().trim()).into_owned();
    Some((field_key(&decoded(key)), decoded(value)))
}
