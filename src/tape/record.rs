//! Reads sources onto tapes, taking from the cache each file that it has.

use std::sync::Arc;

use rayon::prelude::*;

use super::cache::{CacheUse, FileKey, Index, TapeCache};
use super::encoder::Encoder;
use super::recording::{FileRecord, FrameRecord, Recorder, Task};
use super::store::Store;
use super::vocabulary::Vocabulary;
use super::{Block, Tape};
use crate::corpus::{Cuts, LeftOut, ReadOptions, Request, Source};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::strings::{Interner, Strings};
use crate::text::{Tokenizer, Tokenizing};

/// A question about a document's raw text, which is gone once the tape is made.
pub struct TextTest {
    /// The same only for tests that give the same answers.
    pub name: String,
    pub holds: Box<dyn Fn(&str) -> bool + Send + Sync>,
}

/// Told each time more bytes of input have been read.
pub type Progress<'a> = &'a (dyn Fn(u64) + Sync);

/// A tape to make.
pub struct TapeJob {
    pub source: Arc<Source>,
    /// What the source was opened with.
    pub options: ReadOptions,
    pub tokenizing: Tokenizing,
    pub fields: Vec<String>,
    /// As in [`Request`].
    pub optional: usize,
    /// Each gives a column after the fields, with code 1 where it holds.
    pub text_tests: Vec<TextTest>,
    pub hashes: bool,
    /// Whether to note the punctuation between tokens.
    pub breaks: bool,
}

/// Sizes that change how fast a build is and how much memory it takes, and never its results.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub frame_bytes: usize,
    /// Past this, tapes are read from disk.
    pub tape_bytes: u64,
    pub memo_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { frame_bytes: 1 << 20, tape_bytes: 64 << 20, memo_bytes: 128 << 20 }
    }
}

/// A tape for each job, and the tokens that their ids stand for. With a cache, some tokens may be on no tape.
pub fn record(
    jobs: &[TapeJob],
    limits: Limits,
    cache: Option<CacheUse>,
    progress: Progress,
) -> Result<(Vec<Tape>, Strings), Diagnostics> {
    const MOST_PROBLEMS: usize = 20;
    let requests: Vec<Request> = jobs.iter().map(|job| request(job, limits)).collect();
    let of_job = |(job, request)| (0..TapeJob::files(job)).map(move |file| Task { job, request, file });
    let reader = Reader { tasks: jobs.iter().zip(&requests).flat_map(of_job).collect(), limits, progress };
    let cache = cache.filter(|_| jobs.iter().all(|job| !job.source.is_stdin()));
    let Read { files, tokens, store } =
        cache.and_then(|cache| reader.with_cache(cache)).unwrap_or_else(|| reader.plainly());
    let mut problems = Diagnostics::default();
    files
        .iter()
        .filter_map(|file| file.as_ref().err())
        .take(MOST_PROBLEMS)
        .for_each(|found| problems.push(found.clone()));
    problems.or(())?;
    store.flush()?;
    let (store, mut files) = (Arc::new(store), files.into_iter().flatten());
    let tape = |(job, request)| splice(job, request, files.by_ref().take(TapeJob::files(job)).collect(), &store);
    Ok((jobs.iter().zip(requests).map(tape).collect(), tokens))
}

impl TapeJob {
    fn files(&self) -> usize {
        self.source.files.len()
    }

    /// Every setting that decides what a file's blocks hold. Which other files are read beside it does not.
    fn settings(&self) -> Vec<u8> {
        let TapeJob { source, options, tokenizing, fields, optional, text_tests, hashes, breaks } = self;
        let options = ReadOptions { paths: Vec::new(), ..options.clone() };
        let tests: Vec<&str> = text_tests.iter().map(|test| test.name.as_str()).collect();
        let metadata = source.metadata_file.as_ref().map(|(_, digest)| digest.as_bytes());
        serde_json::json!([options, tokenizing, fields, optional, tests, hashes, breaks, metadata])
            .to_string()
            .into_bytes()
    }
}

fn request(job: &TapeJob, limits: Limits) -> Request {
    let cuts = match job.tokenizing.tokenizer {
        _ if job.hashes || !job.text_tests.is_empty() || job.tokenizing.rewrites() => Cuts::Never,
        Tokenizer::Pattern(_) => Cuts::AtLineEnds,
        Tokenizer::Words | Tokenizer::Whitespace => Cuts::AtWhiteSpace,
    };
    Request { fields: job.fields.clone(), optional: job.optional, cuts, frame_bytes: limits.frame_bytes }
}

struct Reader<'a> {
    /// Job by job.
    tasks: Vec<Task<'a>>,
    limits: Limits,
    progress: Progress<'a>,
}

/// What came of each task.
struct Read {
    files: Vec<Result<FileRecord, Diagnostic>>,
    tokens: Strings,
    store: Store,
}

impl Reader<'_> {
    fn plainly(&self) -> Read {
        self.complete(self.nothing(), Strings::default(), Store::new(self.limits.tape_bytes), false)
    }

    fn nothing(&self) -> Vec<Option<FileRecord>> {
        self.tasks.iter().map(|_| None).collect()
    }

    /// `None` if the cache cannot serve, as on a disk that is full or may not be written to.
    fn with_cache(&self, usage: CacheUse) -> Option<Read> {
        let (cache, keys) = (TapeCache::open(usage)?, self.keys());
        let known =
            cache.load(self.limits.tape_bytes).map(|(index, store)| (self.found(&keys, &index, &store), index, store));
        let known = known.filter(|(found, index, _)| match usage.may_write {
            true => !index.is_spent(found.iter().flatten()),
            false => found.iter().all(Option::is_some),
        });
        let (found, mut index, store) = match known {
            Some(known) => known,
            None if usage.may_write => {
                cache.start_afresh(self.limits.tape_bytes).map(|(index, store)| (self.nothing(), index, store))?
            }
            None => return None,
        };
        (self.progress)(
            self.tasks.iter().zip(&found).filter(|(_, found)| found.is_some()).map(|(task, _)| task.bytes()).sum(),
        );
        if found.iter().all(Option::is_some) {
            return Some(Read { files: found.into_iter().flatten().map(Ok).collect(), tokens: index.tokens, store });
        }
        let Read { files, tokens, store } = self.complete(found, std::mem::take(&mut index.tokens), store, true);
        let Some(tape_bytes) = store.flush().ok().filter(|_| !store.has_failed()) else {
            cache.clear();
            return None;
        };
        index.tokens = tokens;
        let recorded = keys.iter().zip(&files).filter_map(|(&key, file)| Some((key, file.as_ref().ok()?)));
        if cache.save(&mut index, recorded, tape_bytes).is_err() {
            cache.clear();
        }
        Some(Read { files, tokens: index.tokens, store })
    }

    fn keys(&self) -> Vec<FileKey> {
        let of_job = |tasks: &[Task]| {
            let settings = tasks[0].job.settings();
            let key = |task: &Task| {
                let file = task.job.source.frames(task.file, task.request).description();
                xxhash_rust::xxh3::xxh3_128(&[&settings, file.as_bytes()].concat())
            };
            tasks.par_iter().map(key).collect::<Vec<_>>()
        };
        self.tasks.chunk_by(|a, b| std::ptr::eq(a.job, b.job)).flat_map(of_job).collect()
    }

    fn found(&self, keys: &[FileKey], index: &Index, store: &Store) -> Vec<Option<FileRecord>> {
        let find = |(task, &key): (&Task, &FileKey)| {
            index.find(key, || task.job.source.frames(task.file, task.request).digest_unread().ok(), store)
        };
        self.tasks.par_iter().zip(keys).map(find).collect()
    }

    /// Tokenises the files that were not `found`, whose ids stand for `known` tokens.
    fn complete(&self, found: Vec<Option<FileRecord>>, known: Strings, store: Store, is_cached: bool) -> Read {
        let vocabulary = Vocabulary::new(known);
        let mut files: Vec<_> = found.into_iter().map(|found| found.map(Ok)).collect();
        // Files that are tokenised alike are read together and share their memos.
        while let Some(first) = files.iter().position(Option::is_none) {
            let tokenizing = &self.tasks[first].job.tokenizing;
            let waiting = self.tasks.iter().zip(&mut files);
            let alike: Vec<_> =
                waiting.filter(|(task, file)| file.is_none() && task.job.tokenizing == *tokenizing).collect();
            let bytes = alike.iter().map(|(task, _)| task.bytes()).sum();
            let encoder = Encoder::new(tokenizing, &vocabulary, bytes, self.limits.memo_bytes);
            let recorder =
                Recorder { encoder, vocabulary: &vocabulary, store: &store, is_cached, progress: self.progress };
            alike.into_par_iter().for_each(|(&task, file)| *file = Some(recorder.file(task)));
        }
        Read { files: files.into_iter().flatten().collect(), tokens: vocabulary.finish(), store }
    }
}

/// Puts the blocks of all files end to end, and numbers their documents and tokens.
fn splice(job: &TapeJob, request: Request, files: Vec<FileRecord>, store: &Arc<Store>) -> Tape {
    let mut tape = Tape {
        source: job.source.clone(),
        tokenizing: job.tokenizing.clone(),
        blank_values: vec![Interner::default(); request.fields.len()],
        request,
        blocks: Arc::default(),
        respelt: None,
        documents: 0,
        tokens: 0,
        rows: 0,
        blank: 0,
        left_out: LeftOut::of(&job.source, files.iter().map(FileRecord::left_out)),
        digests: files.iter().map(|file| file.digest).collect(),
        cached_files: files.iter().filter(|file| file.was_cached).count(),
        store: store.clone(),
    };
    let mut blocks: Vec<Block> = Vec::new();
    let frames = files
        .into_iter()
        .enumerate()
        .flat_map(|(file, record)| (0..).zip(record.frames).map(move |frame| (file, frame)));
    for (file, (frame, FrameRecord { mut block, rows, blank, blank_values, .. })) in frames {
        (block.file, block.frame) = (file, frame);
        (tape.rows, tape.blank) = (tape.rows + rows, tape.blank + blank);
        for (all, own) in tape.blank_values.iter_mut().zip(blank_values) {
            own.iter().for_each(|value| _ = all.intern(value));
        }
        if block.ends.is_empty() {
            continue;
        }
        (block.first_document, block.first_token) = (tape.documents - usize::from(block.continues), tape.tokens);
        block.extent = block.tokens();
        if let Some(before) = blocks.last().filter(|_| block.continues) {
            block.extent.start = before.extent_of(before.ends.len() - 1).start;
        }
        (tape.documents, tape.tokens) = (block.documents().end, block.tokens().end);
        blocks.push(block);
    }
    for index in (1..blocks.len()).rev() {
        if blocks[index].continues {
            blocks[index - 1].extent.end = blocks[index].extent_of(0).end;
        }
    }
    Tape { blocks: blocks.into(), ..tape }
}
