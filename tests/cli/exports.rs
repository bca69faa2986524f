//! A known export builds with no key, and the terminal and the ledger say what was recognised and left out.

use serde_json::json;

use crate::study::Study;

const CHAT: &str = "\
30/01/22, 09:00 - Messages and calls are end-to-end encrypted.
30/01/22, 09:15 - Ann: happy day
31/01/22, 09:16 - Bo: <Media omitted>
31/01/22, 09:17 - Bo: war and peace
";
const SAID: &str = "Recognised 1 file as a WhatsApp chat, and left out times, senders, notices, and placeholders";

fn chat() -> Study {
    Study::new("corpora: {chat: chat.txt}\ntimelines: [{corpus: chat, every: day}]").file("chat.txt", CHAT)
}

#[test]
fn a_chat_gives_a_timeline_and_accounts_for_what_it_left_out_with_and_without_the_cache() {
    let study = chat();
    for site in [study.build(), study.build()] {
        assert!(site.messages.contains(SAID) && site.messages.contains("(23 words)"), "{}", site.messages);
        assert_eq!(site.column("chat-timeline/periods.csv", "tokens"), ["2", "3"]);
        let ledger = &site.analysis()["corpora"][0]["ledger"];
        assert_eq!(ledger["left_out"], json!([{"export": "whatsapp", "files": 1, "words": 23, "other_files": 0}]));
        assert_eq!([&ledger["noun"], &ledger["read"], &ledger["kept"]], [&json!("message"), &json!(4), &json!(2)]);
        assert!(site.text("chat-timeline/index.html").contains("read 1 file as a WhatsApp chat. Before any filter"));
    }
}

#[test]
fn every_command_that_opens_a_corpus_names_its_export() {
    let study = chat();
    let count = ["count", "-c", "chat", "--every", "day", "-o", "-"];
    for arguments in [&["check"][..], &count, &["compare", "chat.txt", "b.txt"]] {
        let run = study.run(arguments).exits(0);
        assert!(run.stderr.contains(SAID), "{}", run.stderr);
    }
}

#[test]
fn text_that_a_pattern_passes_over_is_reported_and_the_pattern_is_not_published() {
    let study = Study::of_corpus("{path: a.txt, documents: {pattern: 'Mallory: (?<text>.*)'}}");
    let site = study.file("a.txt", "Trent: one two\nMallory: happy war\n").build();
    assert!(site.messages.contains("Left out 4 words of 1 file that lay outside any document"), "{}", site.messages);
    assert_eq!(site.files_with("Mallory"), [""; 0]);
}

#[test]
fn two_speakers_of_one_file_share_no_text() {
    let side = |name| format!("{{path: a.txt, documents: {{pattern: '{name}: (?<text>.*)'}}}}");
    let study =
        Study::new(&format!("corpora: {{a: {}, b: {}}}\ncomparisons: [{{pair: [a, b]}}]", side("A"), side("B")));
    let site = study.file("a.txt", "A: happy war\nB: happy peace\n".repeat(5)).build();
    assert!(!site.warnings().contains(&"shared-documents"));
}

#[test]
fn a_sender_who_is_known_only_by_number_is_not_named_by_it() {
    let senders = ["+44 7700 900123", "+44 7700 900423", "Ann"];
    let chat = senders.map(|sender| format!("31/01/22, 09:15 - {sender}: happy war\n")).concat();
    let study = Study::new("corpora: {chat: chat.txt}\ngroups: [{corpus: chat, by: author}]").file("chat.txt", chat);
    let site = study.build();
    assert!(site.files_with("7700").is_empty() && site.files.keys().all(|name| !name.contains("7700")));
    assert!(site.text("results.json").contains("+44 …23 (2)"));
    let table = study.run(&["count", "-c", "chat", "--by", "author", "-o", "-"]).exits(0).stdout;
    assert!(table.contains("+44 …23") && !table.contains("7700"), "{table}");
}

#[test]
fn a_count_table_never_holds_an_exports_text_as_a_field() {
    let comment = r#"{"author": "ann", "subreddit": "a", "body": "happy day"}"#;
    let run =
        Study::of_corpus("a.jsonl").file("a.jsonl", comment).run(&["count", "-c", "a", "--by", "body", "-o", "-"]);
    assert!(run.exits(1).stderr.contains("`body` is the documents' text"));
}
