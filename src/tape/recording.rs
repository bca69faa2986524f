//! Tokenises one file: its one sequential framer cuts it, and any thread turns a frame into a block.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::cache::Stored;
use super::encoder::{Encoder, LONGEST_TOKEN_BYTES, LongToken, Splitting, Written};
use super::store::Store;
use super::vocabulary::{MOST_IDS, Vocabulary};
use super::{Block, Progress, TapeJob, TextTest, annotating, packing};
use crate::corpus::{Batch, Column, Frame, Request};
use crate::diagnostic::{Diagnostic, Place};
use crate::strings::{Interner, Strings};
use crate::text::Tokenizing;
use crate::wording;

/// One file of one job.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub job: &'a TapeJob,
    pub request: &'a Request,
    pub file: usize,
}

pub struct FileRecord {
    pub frames: Vec<FrameRecord>,
    pub digest: blake3::Hash,
    pub was_cached: bool,
}

#[derive(Serialize, Deserialize)]
pub struct FrameRecord {
    pub block: Block,
    pub rows: u64,
    pub blank: u64,
    pub blank_values: Vec<Strings>,
    /// The name of the export that its file was read as.
    pub export: Option<String>,
    pub words_left_out: u64,
    /// Where the cache has it.
    #[serde(skip)]
    pub stored: Option<Stored>,
}

pub struct Recorder<'a> {
    pub encoder: Encoder<'a>,
    pub vocabulary: &'a Vocabulary,
    pub store: &'a Store,
    /// Whether the store's file is the cache's, which takes every record whole.
    pub is_cached: bool,
    pub progress: Progress<'a>,
}

/// Room for a frame's ids, and for their packed form.
type Room = (Vec<u32>, Vec<u8>);

impl FileRecord {
    /// The name of its export, and how many words were left out of it.
    pub fn left_out(&self) -> (Option<&str>, u64) {
        let export = self.frames.iter().find_map(|frame| frame.export.as_deref());
        (export, self.frames.iter().map(|frame| frame.words_left_out).sum())
    }
}

impl Task<'_> {
    pub fn bytes(&self) -> u64 {
        self.job.source.files[self.file].bytes
    }
}

impl Recorder<'_> {
    pub fn file(&self, task: Task) -> Result<FileRecord, Diagnostic> {
        let mut frames = task.job.source.frames(task.file, task.request);
        let failed = AtomicBool::new(false);
        let taken = frames.by_ref().take_while(|_| !failed.load(Ordering::Relaxed)).enumerate();
        let record = |room: &mut Room, (number, frame): (usize, Result<Frame, Diagnostic>)| {
            let record = frame.and_then(|frame| {
                (self.progress)(frame.stored_bytes);
                self.frame(task, frame.parse()?, room)
            });
            failed.fetch_or(record.is_err(), Ordering::Relaxed);
            (number, record)
        };
        // Sharing out a small file would cost more than reading it.
        let mut records: Vec<_> = if task.bytes() < task.request.frame_bytes as u64 / 8 {
            taken.scan(Room::default(), |room, frame| Some(record(room, frame))).collect()
        } else {
            taken.par_bridge().map_init(Room::default, record).collect()
        };
        // Every frame before a failed one was already taken, so the first problem is the same on each run.
        records.sort_unstable_by_key(|&(number, _)| number);
        let records = records.into_iter().map(|(_, record)| record).collect::<Result<_, _>>()?;
        Ok(FileRecord { frames: records, digest: frames.digest()?, was_cached: false })
    }

    fn frame(&self, task: Task, mut batch: Batch, (ids, bytes): &mut Room) -> Result<FrameRecord, Diagnostic> {
        let job = task.job;
        let texts = || batch.documents.iter().map(|range| &batch.text[range.start as usize..range.end as usize]);
        let hashes =
            texts().take_while(|_| job.hashes).map(|text| xxhash_rust::xxh3::xxh3_128(text.as_bytes())).collect();
        let answers = |test: &TextTest| Column {
            codes: texts().map(|text| u32::from((test.holds)(text))).collect(),
            ..Column::default()
        };
        let answers: Vec<Column> = job.text_tests.iter().map(answers).collect();
        batch.fields.extend(answers);
        let removed = stripped(&mut batch, &job.tokenizing);

        let splitting = match (&batch.counts, job.breaks) {
            (Some(_), _) => Splitting::Never,
            (None, true) => Splitting::WithBreaks,
            (None, false) => Splitting::Plain,
        };
        let written = self.encoder.write(&batch.text, &batch.documents, splitting, ids);
        self.check_limits(task, &batch, &written)?;
        if job.tokenizing.annotated && !batch.words.is_empty() {
            let tokens = written.ends.last().copied().unwrap_or(0) as usize;
            annotating::annotate(&batch, &job.tokenizing, self.vocabulary, &mut ids[..tokens]);
        }
        let Written { ends, links, flaws, landmarks, breaks, .. } = written;
        let Batch { continues, fields, counts, lines, rows, blank, blank_fields, export, words_left_out, .. } = batch;
        // A blank text file has no rows, and its fields are those of the file.
        let blank_values = match blank_fields.is_empty() && ends.is_empty() {
            true => fields.iter().map(|column| column.values.clone()).collect(),
            false => blank_fields.into_iter().map(Interner::into_strings).collect(),
        };
        bytes.clear();
        packing::pack(&ids[..ends.last().copied().unwrap_or(0) as usize], bytes);
        let block = Block {
            continues,
            ends,
            fields,
            counts,
            lines,
            hashes,
            removed,
            links,
            flaws,
            landmarks,
            breaks,
            ..Block::default()
        };
        let export = export.map(String::from);
        let mut record = FrameRecord { block, rows, blank, blank_values, export, words_left_out, stored: None };
        record.stored = self.is_cached.then(|| Stored::append(self.store, &record, bytes)).transpose()?;
        record.block.ids = self.store.keep(bytes, record.stored.as_ref().map(Stored::ids))?;
        Ok(record)
    }

    fn check_limits(&self, Task { job, file, .. }: Task, batch: &Batch, written: &Written) -> Result<(), Diagnostic> {
        let shown = &job.source.files[file].shown;
        if let Some(LongToken { document, start }) = &written.too_long {
            let most = LONGEST_TOKEN_BYTES >> 10;
            let problem = Diagnostic::new(format!("the token that starts `{start}` is over the limit of {most} KiB"));
            let hint = match batch.counts {
                Some(_) => "check that this column holds terms, and delete the row",
                None => "check that this is text, and take out embedded data with `text: {remove: ['[!-~]{1000,}']}`",
            };
            let line = batch.lines.get(*document).copied().unwrap_or(0);
            return Err(problem.at(&Place::at(shown, line.into(), 0)).hint(hint));
        }
        if self.vocabulary.len() > MOST_IDS {
            let problem =
                Diagnostic::new(format!("there are more than {}", wording::counted(MOST_IDS as f64, "distinct token")));
            let hint = "check that this is text, and take out identifiers with `remove`";
            return Err(problem.at(&Place::file(shown)).hint(hint));
        }
        Ok(())
    }
}

/// Applies step 1 of `text` to each document of `batch`. Returns a document's number for each match in it.
pub fn stripped(batch: &mut Batch, tokenizing: &Tokenizing) -> Vec<u32> {
    let mut removed = Vec::new();
    // A count table's terms are tokens already, and a regex meant for running text would match them by accident.
    if batch.counts.is_some() || !tokenizing.may_change(&batch.text) {
        return removed;
    }
    let mut text = String::with_capacity(batch.text.len() + 1);
    let mut words = std::mem::take(&mut batch.words).into_iter().peekable();
    for (number, document) in batch.documents.iter_mut().enumerate() {
        let whole = document.start as usize..document.end as usize;
        let (rest, matches) = tokenizing.strip(&batch.text[whole.clone()]);
        if tokenizing.annotated && words.peek().is_some() {
            let own = std::iter::from_fn(|| words.next_if(|word| word.span.start <= whole.end));
            let own = annotating::after_rewriting(&batch.text, whole.clone(), own, tokenizing);
            batch.words.extend(own.iter().map(|word| word.moved(text.len())));
        }
        *document = Range { start: text.len() as u32, end: (text.len() + rest.len()) as u32 };
        text.extend([&rest, "\n"]);
        removed.extend(std::iter::repeat_n(number as u32, matches));
    }
    batch.text = text;
    removed
}
