//! A marked-up file as a table: a row for each element of XML, or for each speaker's turn in subtitles.

use std::sync::Arc;

use super::{Chunk, Chunks, Header, Layout, Row, Sink, Table, Wanted};
use crate::corpus::cleaning::words_lost;
use crate::corpus::format::Format;
use crate::corpus::input::{Input, Meter};
use crate::corpus::markup::{self, Excerpt};
use crate::corpus::options::{ReadOptions, TEXT_COLUMN, field_key};
use crate::diagnostic::{Diagnostic, Located};

struct Excerpts {
    /// The element's name, or `None` for turns.
    element: Option<String>,
    options: Arc<ReadOptions>,
}

impl Table {
    pub fn of_turns(input: &Arc<Input>, options: &Arc<ReadOptions>) -> Self {
        let header = Header { names: vec![TEXT_COLUMN.into(), "speaker".into()], ..Header::default() };
        Self::new(input, header, Box::new(Excerpts { element: None, options: options.clone() }))
    }

    pub fn of_elements(
        input: &Arc<Input>,
        name: &Located<String>,
        options: &Arc<ReadOptions>,
    ) -> Result<Self, Diagnostic> {
        let shown = &input.file.shown;
        if input.format != Format::Xml {
            let problem = name.error(format!("`element` is for XML, and `{shown}` is not"));
            return Err(problem.hint("narrow `path`, with a glob such as `*.xml`"));
        }
        let elements = markup::elements(input, &Meter::default(), name)?;
        if elements.is_empty() && markup::readable(input, &Meter::default())?.is_some_and(|text| !text.is_empty()) {
            let problem = name.error(format!("`{shown}` has text, but no element `{}`", name.value));
            return Err(problem.suggest(name, "elements", markup::element_names(input)?));
        }
        let mut names = vec![TEXT_COLUMN.to_owned()];
        let mut keys = foldhash::HashSet::from_iter(names.clone());
        for (attribute, _) in elements.iter().flat_map(|element| &element.fields) {
            if keys.insert(field_key(attribute)) {
                names.push(attribute.clone());
            }
        }
        let layout = Excerpts { element: Some(name.value.clone()), options: options.clone() };
        Ok(Self::new(input, Header { names, is_sparse: true, ..Header::default() }, Box::new(layout)))
    }
}

impl Layout for Excerpts {
    fn chunks(&self, table: &Table, wanted: Wanted) -> Result<Chunks, Diagnostic> {
        let excerpts = match &self.element {
            Some(name) => markup::elements(&table.input, &wanted.meter, name)?,
            None => markup::turns(&table.input, &wanted.meter)?,
        };
        let (mut excerpts, wanted, options) = (excerpts.into_iter(), Arc::new(wanted), self.options.clone());
        Ok(Box::new(std::iter::from_fn(move || {
            let (mut run, mut bytes) = (Vec::new(), 0);
            while bytes < wanted.chunk_bytes
                && let Some(excerpt) = excerpts.next()
            {
                bytes += excerpt.text.len() + 1;
                run.push(excerpt);
            }
            let (wanted, options) = (wanted.clone(), options.clone());
            (bytes > 0).then(|| Ok(Box::new(move |sink: Sink| parse(&run, &wanted, &options, sink)) as Chunk))
        })))
    }
}

fn parse(run: &[Excerpt], wanted: &Wanted, options: &ReadOptions, sink: Sink) -> Result<(), Diagnostic> {
    let mut row = Row::new(wanted.keys.len());
    for excerpt in run {
        row.start(excerpt.line);
        for (slot, key) in wanted.keys.iter().enumerate() {
            if key == TEXT_COLUMN {
                let text = options.cleaned(&excerpt.text);
                row.words_left_out = if options.clean.is_empty() { 0 } else { words_lost(&excerpt.text, &text) };
                row.write(slot, |out| out.push_str(&text));
            } else if let Some((_, value)) = excerpt.fields.iter().find(|(name, _)| field_key(name) == *key) {
                row.write(slot, |out| out.push_str(value));
            }
        }
        sink(&row)?;
    }
    Ok(())
}
