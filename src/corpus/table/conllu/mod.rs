//! CoNLL-U as a table: a row for each document, with its text as it was written and its comments as columns.
//!
//! The framer only finds the documents. Any thread reads their words.

mod documents;
mod sentence;

use std::sync::Arc;

use self::documents::{Division, Document, documents, field_of};
use self::sentence::{Sentence, sentences};
use super::{Chunk, Chunks, Header, Layout, Row, Sink, Table, Wanted};
use crate::corpus::blocks::Blocks;
use crate::corpus::input::{Input, Meter};
use crate::corpus::options::{Documents, ReadOptions, TEXT_COLUMN};
use crate::diagnostic::Diagnostic;

/// A file whose sentences have been found.
struct File {
    input: Arc<Input>,
    text: String,
    sentences: Vec<Sentence>,
}

impl Table {
    pub fn of_conllu(input: &Arc<Input>, options: &ReadOptions) -> Result<Self, Diagnostic> {
        if !options.clean.is_empty() {
            let problem = input.error("`clean` does not apply to CoNLL-U");
            return Err(problem.hint("use `remove` or `replace` under `text`, which keep the annotations in place"));
        }
        let division = division(input, options)?;
        let names = File::read(input, &Meter::default())?.column_names();
        Ok(Self::new(input, Header { names, is_sparse: true, ..Header::default() }, Box::new(division)))
    }
}

fn division(input: &Input, options: &ReadOptions) -> Result<Division, Diagnostic> {
    let Some(documents) = &options.documents else { return Ok(Division::NewDoc) };
    match documents.value {
        Documents::File => Ok(Division::File),
        Documents::Paragraph => Ok(Division::NewPar),
        Documents::Line => Ok(Division::Sentence),
        Documents::Pattern(_) | Documents::Element(_) => Err(documents
            .error(format!("`{}` is CoNLL-U, which marks its own documents", input.file.shown))
            .hint("remove `documents`, or write `file`, `paragraph`, or `line` for each sentence")),
    }
}

impl Layout for Division {
    fn chunks(&self, table: &Table, wanted: Wanted) -> Result<Chunks, Diagnostic> {
        let file = Arc::new(File::read(&table.input, &wanted.meter)?);
        let mut documents = documents(&file.text, &file.sentences, *self, &wanted.keys).into_iter();
        let text_slot = wanted.keys.iter().position(|key| key == TEXT_COLUMN);
        Ok(Box::new(std::iter::from_fn(move || {
            let (mut run, mut bytes) = (Vec::new(), 0);
            while bytes < wanted.chunk_bytes
                && let Some(document) = documents.next()
            {
                bytes += file.sentences[document.sentences.clone()].iter().map(|own| own.bytes.len()).sum::<usize>();
                run.push(document);
            }
            let file = file.clone();
            (bytes > 0).then(|| Ok(Box::new(move |sink: Sink| file.parse(&run, text_slot, sink)) as Chunk))
        })))
    }
}

impl File {
    fn read(input: &Arc<Input>, meter: &Meter) -> Result<Self, Diagnostic> {
        let text = Blocks::whole_text(input, meter)?;
        Ok(Self { input: input.clone(), sentences: sentences(&text), text })
    }

    fn column_names(&self) -> Vec<String> {
        let comments = self.sentences.iter().flat_map(|sentence| sentence.comments(&self.text));
        let mut seen = foldhash::HashSet::default();
        let written = comments.filter(|&(name, value)| !value.is_empty() && seen.insert(name));
        let mut names: Vec<String> = written.filter_map(|(name, _)| field_of(name)).collect();
        names.sort();
        names.dedup();
        names.insert(0, TEXT_COLUMN.into());
        names
    }

    fn parse(&self, run: &[Document], text_slot: Option<usize>, sink: Sink) -> Result<(), Diagnostic> {
        for document in run {
            let (sentences, mut row) = (&self.sentences[document.sentences.clone()], Row::new(document.values.len()));
            row.start(sentences.first().map_or(0, |first| first.line));
            for (slot, value) in document.values.iter().enumerate() {
                row.write(slot, |out| out.push_str(value));
            }
            if let Some(slot) = text_slot {
                self.write_text(sentences, slot, &mut row)?;
            }
            sink(&row)?;
        }
        Ok(())
    }

    /// An empty line parts the sentences, so that each ends where the file says, whatever its punctuation.
    fn write_text(&self, sentences: &[Sentence], slot: usize, row: &mut Row) -> Result<(), Diagnostic> {
        let mut text = String::new();
        for sentence in sentences {
            let (own, words) = sentence.read(&self.text, &self.input)?;
            if own.is_empty() {
                continue;
            }
            text.push_str(if text.is_empty() { "" } else { "\n\n" });
            row.words.extend(words.iter().map(|word| word.moved(text.len())));
            text.push_str(&own);
        }
        row.write(slot, |out| out.push_str(&text));
        Ok(())
    }
}
