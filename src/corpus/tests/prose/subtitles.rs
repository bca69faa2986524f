//! SRT and WebVTT.

use super::*;

/// WebVTT whose cues follow each other without a pause. Each has its length in milliseconds and its text.
fn vtt(cues: &[(u64, &str)]) -> String {
    let time = |ms: u64| format!("00:{:02}.{:03}", ms / 1000, ms % 1000);
    let (mut file, mut start) = (String::from("WEBVTT\n"), 0);
    for (length, text) in cues {
        file += &format!("\n{} --> {}\n{text}\n", time(start), time(start + length));
        start += length;
    }
    file
}

fn turns_of(texts: &[&str]) -> Vec<String> {
    let cues: Vec<_> = texts.iter().map(|&text| (1000, text)).collect();
    shown(read_input("a.vtt", vtt(&cues), |input| markup::turns(input, &Meter::default())))
}

#[test]
fn srt_gives_only_what_is_said() {
    let srt = "\u{feff}1\n00:00:01,000 --> 00:00:02,500 X1:10\n{\\an8}<i>Shut</I> <font color=\"red\">it</font>.\nI <3 \
               <inaudible>\n\n2\n0:00:03.0-->0:00:04.0\n1984\n\nmore\n3\n00:00:05,000 --> 00:00:06,000\n\n4\n00:00:07,000 \
               --> 00:00:08,000\n12\n\n5\n00:00:09,000 --> 00:00:10,000\na --> b\\Nc\n";
    for end in ["\n", "\r\n", "\r\r\n"] {
        assert_eq!(text_of("a.srt", srt.replace('\n', end)), "Shut it.\nI <3 <inaudible>|1984\nmore|12|a --> b\nc");
    }
}

#[test]
fn webvtt_gives_only_what_is_said() {
    let vtt = "WEBVTT - title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nfirst cue\n00:01.000 --> 00:02.000 \
               align:start\n<v.loud Ann><c.red>R&amp;D</c> <ruby>東<rt>とう</rt></ruby></v>\n\nNOTE no\nno\n\nREGION\nid:no\n\n\
               a1-0\n00:03.000 --> 00:04.000\nNOTE th<00:03.500>is\n";
    assert_eq!(text_of("a.vtt", vtt), "R&D 東|NOTE this");
    assert_eq!(text_of("a.vtt", "WEBVTT\n\nNOTE no cues"), "");
    assert_says(&file_problem("a.srt", "only prose"), "a.srt: the subtitles have no line of times", "`.txt`");
}

#[test]
fn a_rolling_line_counts_once_and_a_line_said_twice_counts_twice() {
    let automatic = [
        (2000, " \noh<00:00.500><c> no</c>"),
        (10, "oh no\n "),
        (2000, "oh no\noh<00:02.500><c> no</c>"),
        (400, "oh no\n "),
        (2000, "oh no\nrun"),
        (10, " \n "),
        (2000, " \nrun"),
    ];
    assert_eq!(text_of("a.vtt", vtt(&automatic)), "oh no|oh no|run|run");
    assert_eq!(text_of("a.vtt", vtt(&[(900, "a"), (900, "a\nb"), (900, "a\nb\nc"), (900, "b\nc\nd")])), "a|b|c|d");
    assert_eq!(text_of("a.vtt", vtt(&[(900, "No."), (900, "No."), (900, "No.\nGo.")])), "No.|No.|No.\nGo.");
}

#[test]
fn a_turn_is_a_run_of_cues_by_one_speaker() {
    assert_eq!(
        turns_of(&["<v Ann Lee>a\nb", "<v Ann Lee>c</v> <v Bob>d</v>", "e"]),
        ["3: a\nb|c speaker=Ann Lee", "7: d speaker=Bob", "10: e speaker="]
    );
    assert_eq!(turns_of(&["Ann: a", "Ann: b: c", "Bob (he): d"]), ["3: a|b: c speaker=Ann", "9: d speaker=Bob (he)"]);
    assert_eq!(turns_of(&["Look: a", "b", "Listen: c"]), ["3: Look: a|b|Listen: c speaker="]);
}
