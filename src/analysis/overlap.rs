//! Finds text that both sides of a comparison hold: through filters that overlap, or the same file under two paths.

use std::ops::Range;

use foldhash::HashMap;

use crate::corpus::{Documents, ReadOptions, TEXT_COLUMN};
use crate::counts::Selected;

/// The pattern or element that picks a file's documents out of it, if one does.
fn finder(options: &ReadOptions) -> Option<&Documents> {
    options.documents.as_deref().filter(|documents| matches!(documents, Documents::Pattern(_) | Documents::Element(_)))
}

/// How many of the second corpus's documents share a token with the first's.
pub fn shared_documents([first, second]: [&Selected; 2]) -> usize {
    let [one, other] = [first, second].map(|side| &side.fields.corpus.read);
    let same_cells = one.text_columns == other.text_columns
        && one.alias(TEXT_COLUMN) == other.alias(TEXT_COLUMN)
        && (&one.term_column, &one.count_column) == (&other.term_column, &other.count_column)
        && (&one.table.sheet, &one.table.rows_in) == (&other.table.sheet, &other.table.rows_in)
        && finder(one) == finder(other);
    let mut runs: HashMap<blake3::Hash, Vec<Range<u64>>> =
        second.selection.tape.digests.iter().map(|&digest| (digest, Vec::new())).collect();
    let has_copies = runs.len() < second.selection.tape.digests.len();
    if !has_copies && first.selection.is_apart_from(&second.selection) {
        return 0;
    }
    if !same_cells || !first.selection.tape.digests.iter().any(|digest| runs.contains_key(digest)) {
        return 0;
    }
    // Two files with the same few bytes, such as two answers of "yes", are no copy.
    const SMALLEST_COPY: u64 = 256;
    let same_source = std::sync::Arc::ptr_eq(&first.selection.tape, &second.selection.tape);
    let own_paths: foldhash::HashSet<&str> =
        second.selection.tape.source.files.iter().map(|file| file.published.as_str()).collect();
    let mut of_file = HashMap::<usize, Vec<Range<u64>>>::default();
    within_files(first, |file, extent| match of_file.entry(file).or_default() {
        runs if runs.last().is_some_and(|last| last.end == extent.start) => {
            runs.last_mut().into_iter().for_each(|last| last.end = extent.end)
        }
        runs => runs.push(extent),
    });
    for (&file, found) in &of_file {
        let known = &first.selection.tape.source.files[file];
        if known.bytes >= SMALLEST_COPY || !same_source && own_paths.contains(known.published.as_str()) {
            runs.entry(first.selection.tape.digests[file]).and_modify(|runs| runs.clone_from(found));
        }
    }
    let (mut shared, mut current) = (0, (usize::MAX, &[][..]));
    within_files(second, |file, extent| {
        if current.0 != file {
            let same = of_file.get(&file).filter(|_| same_source);
            current = (file, same.or(runs.get(&second.selection.tape.digests[file])).map_or(&[][..], Vec::as_slice));
        }
        current.1 = &current.1[current.1.iter().take_while(|run| run.end <= extent.start).count()..];
        shared += usize::from(current.1.first().is_some_and(|run| run.start < extent.end));
    });
    shared
}

/// Calls `each` with the file of every selected document that has tokens, and their positions within that file.
fn within_files(side: &Selected, mut each: impl FnMut(usize, Range<u64>)) {
    let blocks = &side.selection.tape.blocks;
    let mut files = blocks.chunk_by(|a, b| a.file == b.file).peekable();
    for (_, extent) in side.selection.extents().filter(|(_, extent)| !extent.is_empty()) {
        while files.next_if(|blocks| blocks[blocks.len() - 1].tokens().end <= extent.start).is_some() {}
        if let Some([first, ..]) = files.peek() {
            each(first.file, extent.start - first.first_token..extent.end - first.first_token);
        }
    }
}
