//! CoNLL-U and tables of lemmas: no way of dividing a file changes its words, and annotations lie in the text.

#![no_main]

use shiftreport::corpus::{Batch, Cuts, Documents, ReadOptions, Request, Source, read_lemma_table};
use shiftreport::tape::stripped;
use shiftreport::text::{Pattern, Replacement, Tokenizing};
use shiftreport_fuzz::{Scratch, key, path, read};

libfuzzer_sys::fuzz_target!(|content: &[u8]| {
    let text = |documents: Option<Documents>| {
        let options = ReadOptions { documents: documents.map(key), ..path("a.conllu") };
        read(content, &options, &["doc_id", "author"]).ok().map(|read| read.texts.join("\n\n"))
    };
    let whole = text(Some(Documents::File));
    for documents in [None, Some(Documents::Paragraph), Some(Documents::Line)] {
        assert_eq!(text(documents), whole);
    }
    let scratch = Scratch::with("a.conllu", content).and("a.txt", content);
    if let Ok(table) = read_lemma_table(&key("a.txt"), scratch.root()) {
        assert!(!table.rows.is_empty() && table.rows.iter().flatten().all(|cell| !cell.is_empty()));
    }
    let Ok(source) = Source::open(&path("a.conllu"), scratch.root(), &|_| false) else { return };
    let request = Request { fields: Vec::new(), optional: 0, cuts: Cuts::Never, frame_bytes: 1 << 16 };
    let replace = vec![Replacement::new(Pattern::new(r"(a)\s*\w").unwrap(), "é$1$1".into()).unwrap()];
    let remove = vec![Pattern::new("e.{0,3}").unwrap()];
    let tokenizing = Tokenizing { remove, replace, annotated: true, ..Tokenizing::default() };
    for mut batch in source.frames(0, &request).flatten().flat_map(|frame| frame.parse()) {
        assert_words_lie_in_the_text(&batch);
        stripped(&mut batch, &tokenizing);
        assert_words_lie_in_the_text(&batch);
    }
});

fn assert_words_lie_in_the_text(batch: &Batch) {
    assert!(batch.words.iter().all(|word| batch.text.get(word.span.clone()).is_some()), "{batch:?}");
    assert!(batch.words.is_sorted_by_key(|word| word.span.start), "{batch:?}");
}
