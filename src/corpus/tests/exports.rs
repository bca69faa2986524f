//! Each known export, in each of its forms, gives its authors' words with their names and dates.

use super::documents::corpus;
use super::*;

#[track_caller]
fn check(name: &str, content: impl AsRef<[u8]>, fields: &[&str], export: &str, expected: &[&str]) {
    let read = Study::new().with(name, content).read(&corpus(name), fields);
    assert_eq!(read.documents, expected);
    assert_eq!(read.exports, [export]);
}

const BOOK: &str = "The Project Gutenberg eBook of Rain\n\nTitle: Rain\n\nAuthor: A. Writer\n\nRelease date: June 1, 2004 [eBook #1]\n\n\
                    *** START OF THE PROJECT GUTENBERG EBOOK RAIN, OR\nTHE WET YEAR ***\n\nProduced by some\nvolunteers\n\n\
                    CHAPTER 1\n\nIt rained.\n\nCHAPTER 2\n\nIt stopped.\n\nEnd of Project Gutenberg's Rain, by A. Writer\n\n\
                    *** END OF THE PROJECT GUTENBERG EBOOK RAIN ***\n\nPlease give.\n";
const STORY: &str = "CHAPTER 1\n\nIt rained.\n\nCHAPTER 2\n\nIt stopped.";

#[test]
fn a_gutenberg_book_loses_its_header_credits_and_licence() {
    let fields = ["title", "author", "released"];
    check("a.txt", BOOK, &fields, "gutenberg", &[&format!("{STORY}|Rain|A. Writer|June 1, 2004")]);
    check("a.txt", BOOK.replace('\n', "\r\n"), &[], "gutenberg", &[&STORY.replace('\n', "\r\n")]);
    check(
        "a.html",
        format!("<pre>{}</pre>", BOOK.replace('&', "&amp;")),
        &["author"],
        "gutenberg",
        &[&format!("{STORY}|A. Writer")],
    );
    check(
        "a.txt",
        "*** START OF THE PROJECT GUTENBERG EBOOK 1 ***\nWet.\n*** END OF THE PROJECT GUTENBERG EBOOK 1 ***",
        &["author"],
        "gutenberg",
        &["Wet.|"],
    );
    let old = "**The Project Gutenberg Etext of Rain**\nTerms.\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n\nWet.\n\nEnd of this Project Gutenberg Etext";
    check("a.txt", old, &[], "gutenberg", &["Wet."]);
    let two = Study::new().with("a.txt", BOOK.repeat(2)).read(&corpus("{path: a.txt, documents: paragraph}"), &[]);
    assert_eq!(two.documents.join("\n\n"), format!("{STORY}\n\n{STORY}"));
}

#[test]
fn the_users_keys_lie_over_an_exports() {
    let chat =
        "31/01/2022, 14:30 - Ann: one\ntwo\n31/01/2022, 14:31 - Bo: <Media omitted>\n31/01/2022, 14:32 - Bo: three\n";
    let tweet =
        r#"{"id_str": "1", "created_at": "x", "text": "cut", "full_text": "whole", "user": {"screen_name": "ann"}}"#;
    let study = Study::new().with("Ng.txt", BOOK).with("chat.txt", chat).with("ng.jsonl", tweet);
    let read = |keys, fields| study.read(&corpus(keys), fields).documents;
    let chapters = r"{path: Ng.txt, documents: {pattern: 'CHAPTER (?<n>\d)'}, name_fields: '(?<author>\w+)'}";
    assert_eq!(read(chapters, &["n", "author", "title"]), ["It rained.|1|Ng|Rain", "It stopped.|2|Ng|Rain"]);
    assert_eq!(read("{path: Ng.txt, export: none}", &[]), [BOOK.trim()]);
    assert_eq!(read("{path: chat.txt, documents: line}", &[]), ["one", "two", "three"]);
    assert_eq!(read("{path: chat.txt, documents: {pattern: 'Bo: (?<text>.*)'}}", &[]), ["<Media omitted>", "three"]);
    assert_eq!(read(r"{path: ng.jsonl, text_column: text, name_fields: '(?<author>\w+)'}", &["author"]), ["cut|ng"]);
}

#[test]
fn an_export_can_be_forced_but_not_on_a_file_of_another_kind() {
    let study = Study::new()
        .with("a.txt", "Wet.\n*** END OF THE PROJECT GUTENBERG EBOOK RAIN ***\nGive.")
        .with("a.csv", "body\n[removed]\nhi");
    assert_eq!(study.read(&corpus("{path: a.txt, export: gutenberg}"), &[]).documents, ["Wet."]);
    assert_eq!(study.read(&corpus("{path: a.csv, export: reddit}"), &[]).documents, ["hi"]);
    let other = Study::new().with("a.csv", "id,words\n1,hi").problem(&corpus("{path: a.csv, export: reddit}"));
    assert_says(&other, "a.csv: `a.csv` has no column `body`, read as an export from Reddit", "`words`");
    assert_says(
        &study.problem(&corpus("{path: a.txt, export: telegram}")),
        "a.txt: this cannot be read as a Telegram",
        "`export`",
    );
}

#[test]
fn prose_about_an_export_and_a_dated_diary_are_prose() {
    for prose in [
        "Project Gutenberg marks a book so:\n\n*** START OF THE PROJECT GUTENBERG EBOOK EMMA ***\n\nand then it begins.",
        "12/03/2021, 10:15 - Went to town. Note: shops closed\n13/03/2021, 09:00 - Stayed in\n",
        "[2024-01-05 10:00:00] INFO: started\n[2024-01-05 10:00:01] INFO: stopped\n",
        "She wrote:\n31/01/2022, 14:30 - Ann: one\n31/01/2022, 14:31 - Bo: two\n",
        "Exhibit\n1 of 2 DOCUMENTS\nwas read aloud.\n\nLength: 300 words\n\nBody\n",
    ] {
        let read = Study::new().with("a.txt", prose).read(&corpus("a.txt"), &[]);
        assert_eq!((read.documents, read.exports), (vec![prose.trim().to_owned()], Vec::new()));
    }
}

#[test]
fn an_export_among_many_plain_files_is_found_when_it_is_read() {
    let plain = (0..40).fold(Study::new(), |study, number| study.with(&format!("{number:02}.txt"), "plain"));
    let study = plain.with("x.txt", BOOK).with("y.txt", r#"{"text": "row"}"#);
    let read = study.read(&corpus("."), &["file"]);
    assert_eq!(read.documents[39..], ["plain|39", &format!("{STORY}|x"), "row|y"]);
    assert_eq!(read.exports, ["gutenberg"]);
}

#[test]
fn whatsapp_gives_messages_from_both_systems() {
    let android = "1/31/22, 2:30\u{202f}PM - Messages and calls are end-to-end encrypted.\n\
                   1/31/22, 2:30 PM - Ann changed the subject to \"Trip: May\"\n\
                   1/31/22, 2:31 PM - Ann \"A\" Lee: see: this\nand that <This message was edited>\n\
                   1/31/22, 2:32 p. m. - Bo: IMG-20220131-WA0001.jpg (file attached)\nthe view\n\
                   1/31/22, 2:33 PM - Bo: <Medien ausgeschlossen>\n1/31/22, 2:34 PM - Bo: This message was deleted\n\
                   31.1.2022 14.35 - +44 20: <sigh>\n";
    let expected = [
        "see: this\nand that|Ann \"A\" Lee|1/31/2022, 2:31 PM",
        "the view|Bo|1/31/2022, 2:32 pm",
        "<sigh>|+44 20|31.1.2022 14:35",
    ];
    check("a.txt", android, &["author", "date"], "whatsapp", &expected);
    let ios = "[31/01/2022, 14:30:00] Trip: \u{200e}Messages and calls are end-to-end encrypted.\r\n[31/01/2022, 14:31:00] Ann: one\r\ntwo\r\n\
               \u{200e}[31/01/2022, 14:32:00] Bo: \u{200e}image omitted\r\n\u{200e}[31/01/2022, 14:33:00] Bo: look \u{200e}<attached: 01-PHOTO.jpg>\r\n\
               \u{200e}[31/01/2022, 14:34:00] Bo: plan.pdf • \u{200e}2 pages \u{200e}document omitted\r\n[31/01/2022, 14:35:00] Bo: video omitted\r\n";
    check(
        "a.txt",
        ios,
        &["author", "date"],
        "whatsapp",
        &["one\r\ntwo|Ann|31/01/2022, 14:31:00", "look|Bo|31/01/2022, 14:33:00"],
    );
}

#[test]
fn whatsapp_is_read_however_a_language_writes_the_time() {
    for stamp in [
        "31.1.2022 klo 14.30 -",
        "2022/1/31 下午2:30 -",
        "2022. 1. 31. 오후 2:30 -",
        "2022. 01. 31. 14:30 –",
        "31/01/2022,\u{a0}14:30\u{a0}-",
        "[2022/1/31 下午2:30:00]",
    ] {
        check("a.txt", format!("{stamp} WhatsApp\n{stamp} Ann: hi\n"), &["author"], "whatsapp", &["hi|Ann"]);
    }
}

#[test]
fn an_export_that_has_lost_its_usual_marks_is_still_known() {
    check("a.txt", "2022-01-31, 14:30 - Ann: one\n2022-01-31, 14:31 - Bo: two\n", &[], "whatsapp", &["one", "two"]);
    check("a.txt", &BOOK[BOOK.find("Title").unwrap()..], &[], "gutenberg", &[STORY]);
    check("a.csv", "StartDate,text\nStart Date,Why?\n2024-01-05,fine\n", &[], "qualtrics", &["fine"]);
    check(
        "a.json",
        r#"{"created_at": "d", "text": "cu…", "extended_tweet": {"full_text": "cut"}}"#,
        &[],
        "x",
        &["cut"],
    );
}

#[test]
fn a_whatsapp_poll_or_attachment_gives_only_what_a_person_typed() {
    let android = "31/01/22, 14:30 - Ann: POLL:\nLunch?\nOPTION: yes (2 votes)\n31/01/22, 14:31 - Bo: <Media omitted>";
    check("a.txt", android, &[], "whatsapp", &["Lunch?\nyes"]);
    let ios = "[31.01.22, 14:30:00] Ann: \u{200e}UMFRAGE:\nEssen?\n\u{200e}OPTION: ja (0 Stimmen)\n\
               [31.01.22, 14:31:00] Bo: my plan.pdf • \u{200e}8 pages \u{200e}<attached: 01-my plan.pdf>";
    check("a.txt", ios, &[], "whatsapp", &["Essen?\nja"]);
}

#[test]
fn nexis_gives_the_body_of_each_article() {
    let older = "Download Request: Items 1-3\n\n     1 of 3 DOCUMENTS\n\n     The Post\n\n     March 2, 2020 Monday\n          Late Edition\n\n\
                 Bridge\nopens\n\nBYLINE: By Ann Lee\n\nSECTION: NEWS\n\nLENGTH: 5 words\n\nDATELINE: LEEDS\n\nIt opened.\n\nUPDATE: It shut.\n\n\
                 LOAD-DATE: March 3, 2020\n\nLANGUAGE: ENGLISH\n\n     Copyright 2020\n\n     2 of 3 DOCUMENTS\n\n     Wire\n\n     March 4, 2020\n\n\
                 No length.\n\nLANGUAGE: ENGLISH\n\n     3 of 3 DOCUMENTS\n\n     The Post\n\n     April 2020\n\nRain\n\nLENGTH: 1 words\n\nWet.\n";
    let expected = [
        "It opened.\n\nUPDATE: It shut.|The Post|March 2, 2020|Ann Lee|Bridge\nopens",
        "No length.|Wire|March 4, 2020||",
        "Wet.|The Post|April 2020||Rain",
    ];
    let fields = ["source", "date", "author", "headline"];
    check("a.txt", older, &fields, "nexis", &expected);
    let newer = "Job Number: 1\n1. Bridge opens\nBridge opens\nThe Post\nMarch 2, 2020 Monday\nCopyright 2020\nLength:\u{a0}2 words\nByline:\u{a0}Ann Lee\n\
                 Body\nIt opened.\nGraphic\nThe bridge\nLoad-Date:\u{a0}March 3, 2020\nEnd of Document\nRain\nWire\nMarch 4, 2020\nBody\nWet.\nEnd of Document";
    let body: String = newer.lines().map(|line| format!("<w:p><w:r><w:t>{line}</w:t></w:r></w:p>")).collect();
    let expected = ["It opened.|The Post|March 2, 2020|Ann Lee|Bridge opens", "Wet.|Wire|March 4, 2020||Rain"];
    check("a.docx", zipped(&[("word/document.xml", body.as_bytes())]), &fields, "nexis", &expected);
}

#[test]
fn qualtrics_loses_the_rows_below_its_header() {
    let (names, questions) =
        ("StartDate,RecordedDate,ResponseId,text\n", "Anfangsdatum,Erfasst,Antwort-ID,\"Why,\nthen?\"\n");
    let ids = "\"{\"\"ImportId\"\":\"\"startDate\"\"}\",{},{},{}\n";
    let answer = "2024-01-05,2024-01-06,R_1,cold tea\n";
    let legacy = "V1,V2,V9,text\nResponseID,ResponseSet,EndDate,Why?\nR_1,Default,2024-01-06,cold tea\n";
    let wide = format!("Start Date,Recorded,Id,\"{}\"\n", "Why?\n".repeat(40_000));
    for file in [[names, questions, ids, answer].concat(), [names, questions, answer].concat(), legacy.into()] {
        check("a.csv", file, &["author", "date"], "qualtrics", &["cold tea|R_1|2024-01-06"]);
    }
    let study =
        Study::new().with("a.csv", [names, &wide, ids, answer].concat()).with("b.csv", [names, answer].concat());
    assert_eq!(study.read(&corpus("."), &[]).documents, ["cold tea"; 2]);
}

#[test]
fn x_gives_the_full_text_with_its_author_and_date() {
    let fields = ["author", "date"];
    let first = r#"{"id_str": "1", "created_at": "d", "text": "cu…", "extended_tweet": {"full_text": "cut"}, "user": {"screen_name": "ann"}}"#;
    check("a.jsonl", first, &fields, "x", &["cut|ann|d"]);
    let post = r#"{"id": "1", "text": "cu…", "note_tweet": {"text": "cut"}, "author_id": "7", "conversation_id": "1", "created_at": "d"}"#;
    check("a.jsonl", post, &fields, "x", &["cut|7|d"]);
    for data in [post.to_owned(), format!("[{post}]")] {
        check(
            "a.jsonl",
            format!(r#"{{"data": {data}, "includes": {{"tweets": [{{"text": "quoted"}}]}}}}"#),
            &fields,
            "x",
            &["cut|7|d"],
        );
    }
    let flat = "id,text,author_id,author.username,created_at,__twarc.version\n1,one\\ntwo,7,ann,d,2\n";
    check("a.csv", flat, &fields, "x", &["one\ntwo|ann|d"]);
}

#[test]
fn an_archive_gives_its_posts_and_none_of_its_other_files() {
    let tweets = br#"window.YTD.tweets.part0 = [{"tweet": {"id_str": "1", "created_at": "d", "full_text": "mine", "entities": {"hashtags": [{"text": "no"}]}}}]"#;
    let archive = zipped(&[
        ("Your archive.html", b"<p>Welcome</p>"),
        ("assets/notes.json", b"{}"),
        ("data/README.txt", b"A manual"),
        ("data/direct-messages.js", b"window.YTD.dms.part0 = [{\"text\": \"private\"}]"),
        ("data/tweets.js", tweets),
    ]);
    let post = r#"{ "tweet" : { "retweeted" : false, "id_str" : "1", "created_at" : "d", "full_text" : "mine" } }"#;
    let spaced = format!("window.YTD.tweets.part0 = [\n{}\n]", [post; 40].join(",\n"));
    check("tweets.js", spaced, &[], "x", &["mine"; 40]);
    let study = Study::new().with("a.zip", archive).with("b.txt", "other");
    assert_eq!(study.read(&corpus("a.zip"), &["date"]).documents, ["mine|d"]);
    let source = study.open(&corpus(".")).unwrap();
    assert_eq!((source.files.len(), source.companion_files, source.skipped.len()), (2, 4, 0));
}

#[test]
fn reddit_has_no_deleted_text_or_author() {
    let comment = |author, body| {
        format!("{{\"author\": \"{author}\", \"subreddit\": \"a\", \"created_utc\": 7, \"body\": \"{body}\"}}\n")
    };
    let comments = [comment("ann", "[removed]"), comment("[deleted]", "kept&amp;#x200B;")].concat();
    check("RC_2020", comments, &["author", "date"], "reddit", &["kept&#x200B;||7"]);
    let posts = "id,author,title,selftext\n1,ann,Title,Body\n2,bo,Link,[deleted]\n";
    check("a.csv", posts, &["author"], "reddit", &["Title|ann", "Body|ann", "Link|bo"]);
    let listing = format!(
        "{{\"kind\": \"Listing\", \"data\": {{\"children\": [{{\"data\": {}}}]}}}}",
        comment("ann", "hi").trim()
    );
    check("a.json", listing, &["author", "date"], "reddit", &["hi|ann|7"]);
}

#[test]
fn telegram_gives_the_messages_of_one_chat_or_of_all() {
    let chat = r#"{"name": "Club", "type": "group", "id": 1, "messages": [
        {"id": 1, "type": "service", "date": "c", "actor": "Ann", "text": ""},
        {"id": 2, "date": "d", "from": "Bo", "text": ["at ", {"type": "bold", "text": "noon"}], "text_entities": [{"text": "at "}]}]}"#;
    let all = format!(r#"{{"about": "a manual", "chats": {{"about": "more", "list": [{chat}]}}}}"#);
    for file in [chat, &all] {
        check("result.json", file, &["author", "date", "chat"], "telegram", &["at noon|Bo|d|Club"]);
    }
    let page = Study::new()
        .with("a.html", "<title>Exported Data</title><div class=\"message default clearfix\">12:01 Bo hi</div>");
    assert_says(&page.problem(&corpus("a.html")), "a.html: this is a Telegram chat in a form", "JSON");
}
