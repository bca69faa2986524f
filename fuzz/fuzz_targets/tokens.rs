//! The tokenizer, the rules that make a token a word, and the cutting of sentences.

#![no_main]

use icu_normalizer::DecomposingNormalizer;
use shiftreport::counts::spelling_rules;
use shiftreport::passages::{Prosody, locate, paragraphs, sentences};
use shiftreport::text::{self, Casing, Kept, Rules, TokenClass, Tokenizer, Tokenizing, WordSet};
use shiftreport_fuzz::pick;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let tokens = check_tokens(text);
    check_words(&tokens, text::stemmer_names().nth(pick(text.as_bytes(), text::stemmer_names().count())));
    assert_eq!(sentences(text).collect::<String>(), text);
    assert_eq!(paragraphs(text).collect::<String>(), text);
    assert!(Prosody::of_runs(text, 3).iter().all(|run| run.sentences <= run.words));
});

fn check_tokens(text: &str) -> Vec<String> {
    let plain = Tokenizing::default();
    let tokens = plain.tokens(text);
    for token in &tokens {
        assert!(token.contains(char::is_alphanumeric) || TokenClass::Emoji.holds(token), "{token:?}");
        assert!(!token.contains(char::is_whitespace) && !token.ends_with('_'), "{token:?}");
        assert_eq!(text::normalize(token), *token);
    }
    // The tape remembers the tokens of each chunk.
    let chunks = text.split(|c| u8::try_from(c).is_ok_and(text::is_gap));
    assert_eq!(chunks.flat_map(|chunk| plain.tokens(chunk)).collect::<Vec<_>>(), tokens);
    if !text.contains('&') {
        assert_eq!(plain.tokens(&DecomposingNormalizer::new_nfd().normalize(text)), tokens);
    }
    let keeping = Tokenizing { keep: vec![Kept::Links, Kept::Emails], ..Tokenizing::default() };
    assert_eq!(keeping.tokens(text).len(), tokens.len() + plain.split(text, &mut |_| {}));
    let places = locate(text, &plain, &Vec::from_iter(0..tokens.len()));
    assert!(places.into_iter().all(|place| text.get(place).is_some_and(|written| !written.is_empty())));
    // A word that is broken across lines is joined before the text is cut into chunks.
    let (joined, _) = plain.strip(text);
    assert!(joined == text || plain.may_change(text));
    let whitespace = Tokenizing { tokenizer: Tokenizer::Whitespace, ..Tokenizing::default() };
    assert!(whitespace.flaw_in(text, false).is_none_or(|(_, words)| words > 0 && !text.is_ascii()));
    plain.unsplit(text, &mut |term| assert!(!term.is_empty() && term == term.trim()));
    tokens
}

fn check_words(tokens: &[String], stem: Option<&'static str>) {
    for casing in [Casing::Standard, Casing::Turkic] {
        let rules = |stop_words, stem| Rules { stop_words, ..spelling_rules(true, casing, stem) };
        let (lowering, stemming) = (rules(WordSet::default(), None), rules(WordSet::default(), stem));
        let words: Vec<_> = tokens.iter().map(|token| lowering.compile()(token).unwrap()).collect();
        // A word that is copied from a figure into a stop list takes its token out.
        let stopping = rules(WordSet::new(words.iter().map(AsRef::as_ref), casing, false), None);
        for token in tokens {
            assert!(stopping.compile()(token).is_err(), "{token:?}");
            assert!(!stemming.compile()(token).unwrap().is_empty());
        }
    }
}
