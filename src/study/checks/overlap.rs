//! Finds text that both sides of a comparison hold: through filters that overlap, or the same file under two paths.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::corpus::{Documents, ReadOptions, TEXT_COLUMN};
use crate::counts::Selected;

/// Two files with the same few bytes, such as two answers of "yes", are no copy.
const SMALLEST_COPY_BYTES: u64 = 256;

/// Runs of token positions within one file, in order.
type Runs = Vec<Range<u64>>;

/// How many of the second corpus's documents share a token with the first's.
pub fn shared_documents([first, second]: [&Selected; 2]) -> usize {
    // The words around a term are meant to be compared with other words of the same documents.
    if first.corpus().near != second.corpus().near {
        return 0;
    }
    let second_digests: HashSet<blake3::Hash> = second.tape().digests.iter().copied().collect();
    let has_copies = second_digests.len() < second.tape().digests.len();
    if !has_copies && first.selection.is_apart_from(&second.selection) {
        return 0;
    }
    let shares_a_file = first.tape().digests.iter().any(|digest| second_digests.contains(digest));
    if !shares_a_file || !read_the_same_text(&first.corpus().read, &second.corpus().read) {
        return 0;
    }
    let is_same_tape = first.tape().has_documents_of(second.tape());
    let by_file = runs_by_file(first);
    let second_paths: HashSet<&str> = second.tape().source.files.iter().map(|file| file.published.as_str()).collect();
    let mut by_digest = HashMap::<blake3::Hash, &Runs>::default();
    for (&number, runs) in &by_file {
        let file = &first.tape().source.files[number];
        let is_same_path = !is_same_tape && second_paths.contains(file.published.as_str());
        if file.bytes >= SMALLEST_COPY_BYTES || is_same_path {
            by_digest.insert(first.tape().digests[number], runs);
        }
    }
    let runs_of = |file: usize| {
        let of_same_file = if is_same_tape { by_file.get(&file) } else { None };
        let of_copy = by_digest.get(&second.tape().digests[file]).copied();
        of_same_file.or(of_copy).map_or(&[][..], Vec::as_slice)
    };
    let (mut shared, mut current_file, mut runs_ahead) = (0, None, &[][..]);
    for_each_extent(second, |file, extent| {
        if current_file.replace(file) != Some(file) {
            runs_ahead = runs_of(file);
        }
        let passed = runs_ahead.iter().take_while(|run| run.end <= extent.start).count();
        runs_ahead = &runs_ahead[passed..];
        shared += usize::from(runs_ahead.first().is_some_and(|run| run.start < extent.end));
    });
    shared
}

/// Whether two corpora would take the same text from one file.
fn read_the_same_text(one: &ReadOptions, other: &ReadOptions) -> bool {
    one.text_columns == other.text_columns
        && one.alias(TEXT_COLUMN) == other.alias(TEXT_COLUMN)
        && (&one.term_column, &one.count_column) == (&other.term_column, &other.count_column)
        && (&one.table.sheet, &one.table.rows_in) == (&other.table.sheet, &other.table.rows_in)
        && picker(one) == picker(other)
}

/// The pattern or element that picks a file's documents out of it, if one does.
fn picker(options: &ReadOptions) -> Option<&Documents> {
    options.documents.as_deref().filter(|documents| matches!(documents, Documents::Pattern(_) | Documents::Element(_)))
}

/// What a corpus selects of each file, with neighbouring documents joined.
fn runs_by_file(corpus: &Selected) -> HashMap<usize, Runs> {
    let mut by_file = HashMap::<usize, Runs>::default();
    for_each_extent(corpus, |file, extent| {
        let runs = by_file.entry(file).or_default();
        match runs.last_mut() {
            Some(last) if last.end == extent.start => last.end = extent.end,
            _ => runs.push(extent),
        }
    });
    by_file
}

/// Calls `each` with the file of every selected document that has tokens, and their positions within that file.
fn for_each_extent(corpus: &Selected, mut each: impl FnMut(usize, Range<u64>)) {
    let mut files = corpus.tape().blocks.chunk_by(|a, b| a.file == b.file).peekable();
    for (_, extent) in corpus.selection.extents().filter(|(_, extent)| !extent.is_empty()) {
        while files.next_if(|blocks| blocks[blocks.len() - 1].tokens().end <= extent.start).is_some() {}
        if let Some([first, ..]) = files.peek() {
            each(first.file, extent.start - first.first_token..extent.end - first.first_token);
        }
    }
}
