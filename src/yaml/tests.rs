//! What the parser accepts, with which values and places, and what it says of mistakes.

use serde_json::json;

use super::*;

fn scalars(node: &Node) -> Vec<String> {
    match &node.value {
        Value::Empty => vec![format!("(empty) {}", node.place)],
        Value::Scalar(text) => vec![format!("{text} {}", node.place)],
        Value::List(items) => items.iter().flat_map(scalars).collect(),
        Value::Map(entries) => {
            entries.iter().flat_map(|(key, value)| [scalars(key), scalars(value)].concat()).collect()
        }
    }
}

#[test]
fn scalars_keep_their_spelling_and_position() {
    let root = parse("s", "é: [1.10, null]\nb:\n  - #metoo\né: 'x y'\n").unwrap();
    let expected = ["é s:1:1", "1.10 s:1:5", "null s:1:11", "b s:2:1", "(empty) s:3:4", "é s:4:1", "x y s:4:4"];
    assert_eq!(scalars(&root), expected);
}

#[test]
fn an_alias_stands_for_the_latest_anchor_of_its_name() {
    let root = parse("s", "[&a 1, &a 2, *a, &b 3, &c [&c 4], *c]").unwrap();
    assert_eq!(scalars(&root), ["1 s:1:2", "2 s:1:8", "2 s:1:8", "3 s:1:18", "4 s:1:28", "4 s:1:28"]);
}

#[test]
fn only_real_brackets_count_as_nesting() {
    let nested = |depth: usize, inner: &str| format!("{}{inner}{}", "[".repeat(depth), "]".repeat(depth));
    let aliased = |depth| format!("[&a {}, {}]", nested(100, "x"), nested(depth, "*a"));
    assert!(parse("s", &nested(128, &format!("'{}'", "[".repeat(2000)))).is_ok() && parse("s", &aliased(27)).is_ok());
    for source in [nested(129, "x"), aliased(28)] {
        assert!(parse("s", &source).unwrap_err().message.contains("limit of 128 levels"));
    }
}

#[test]
fn what_a_manifest_has_no_use_for_is_refused_where_it_stands() {
    for (source, place, words) in [
        ("a: 1\n---\nb: 2", "s:2:1", "second YAML document"),
        ("a: !b c", "s:1:4", "a tag"),
        ("a: *b", "s:1:4", "unknown anchor"),
        ("a: [b,\n c\nd: e", "s:1:4", "expected ',' or ']'"),
    ] {
        let error = parse("s", source).unwrap_err();
        assert!(error.message.contains(words), "{error}");
        assert_eq!(error.place.unwrap().to_string(), place);
    }
    for blank in ["", "# a comment", "---\n"] {
        assert_eq!(scalars(&parse("s", blank).unwrap()), ["(empty) s:1:1"]);
    }
}

#[test]
fn a_syntax_error_has_its_position_and_a_remedy() {
    let error = parse("s", "a: 1\nb: \"\\d+\"\n").unwrap_err();
    assert_eq!(error.place.unwrap().to_string(), "s:2:5");
    assert!(error.hint.unwrap().contains("single quotes"));
}

fn as_json(source: &str) -> serde_json::Value {
    let node = parse("s", source).unwrap_or_else(|error| panic!("{source:?}: {error}"));
    to_json(&node).unwrap()
}

/// The values are libyaml's. Parsers that keep strictly to YAML 1.2 refuse many of these.
#[test]
fn forms_that_people_type_are_accepted() {
    for (source, expected) in [
        ("a: [b,\nc]\n", json!({"a": ["b", "c"]})),
        ("x:\n  a: [\n    b\n]\n", json!({"x": {"a": ["b"]}})),
        ("x:\n  a: {\n  b: 1,\nc: 2\n}\n", json!({"x": {"a": {"b": 1, "c": 2}}})),
        ("a: [\"b\"\n,\"c\"]\n", json!({"a": ["b", "c"]})),
        ("a: [\n\tb,\n\tc\n]\n", json!({"a": ["b", "c"]})),
        ("a: {\n\tb: 1\n}\n", json!({"a": {"b": 1}})),
        ("{a:b}", json!({"a:b": null})),
        ("{\"a\":b}", json!({"a": "b"})),
        ("[a,b,]", json!(["a", "b"])),
        ("[+, -, 12:30, http://x.y/z]", json!(["+", "-", "12:30", "http://x.y/z"])),
        ("a:\tb\t# c\n", json!({"a": "b"})),
        ("a: 'b'#c\nd: [e]# f\n", json!({"a": "b", "d": ["e"]})),
        ("a: [b,# c\n d]\n", json!({"a": ["b", "d"]})),
        ("a: |# c\n  b\n", json!({"a": "b\n"})),
        ("a: b#c\n", json!({"a": "b#c"})),
        ("a: \"b\nc\"\n", json!({"a": "b c"})),
        ("x:\n  a: 'b\n\tc'\n", json!({"x": {"a": "b c"}})),
        ("a:\n|\n b\n", json!({"a": "b\n"})),
        ("a: &x b\n*x: c\n", json!({"a": "b", "b": "c"})),
        ("a: !!str b\n", json!({"a": "b"})),
        ("a: ['!,', b!, c]\n", json!({"a": ["!,", "b!", "c"]})),
        ("%YAML 1.1\n---\na: b\n...\n", json!({"a": "b"})),
    ] {
        assert_eq!(as_json(source), expected, "{source:?}");
    }
}

#[test]
fn a_block_that_ends_the_text_gains_no_line_break() {
    for (source, expected) in [
        ("|\n  b", "b"),
        (">\n  b\n  c", "b c"),
        ("|-\n  b", "b"),
        ("|+\n  b", "b"),
        ("|\n  b\n  ", "b\n"),
        ("|+\n  b\n  ", "b\n"),
        ("|\n  b\u{2028}", "b\u{2028}"),
        ("|", ""),
    ] {
        assert_eq!(as_json(source), expected, "{source:?}");
    }
}

#[test]
fn a_byte_order_mark_and_crlf_move_nothing() {
    let root = parse("s", "\u{feff}é: [🎉, x]\r\nb: |\r\n  c\r\n  d\r\n").unwrap();
    assert_eq!(scalars(&root), ["é s:1:1", "🎉 s:1:5", "x s:1:8", "b s:2:1", "c\nd\n s:2:4"]);
}

#[test]
fn a_common_mistake_has_its_place_and_a_remedy() {
    for (source, place, remedy) in [
        ("a:\n\tb: c\n", "s:2:1", "indent with spaces"),
        ("a: b: c\n", "s:1:5", "holds `: `"),
        ("a: 'b\nc: d\n", "s:1:4", "close this quote"),
        ("a: \"b\\", "s:1:4", "close this quote"),
        ("a: {b: c\nd: e\n", "s:1:4", "brackets"),
        ("a: *.txt\n", "s:1:5", "`*`"),
        ("a: @b\n", "s:1:4", "`@`"),
        ("a: %Y\n", "s:1:4", "`%`"),
        ("a: \"C:\\Users\"\n", "s:1:9", "single quotes"),
        ("é: b\nc: é\u{7}\n", "s:2:5", "an escape"),
        ("a: b\né: ['!,', !, c]\n", "s:2:11", "starts with `!`"),
        ("[b!, !c, d]", "s:1:6", "starts with `!`"),
    ] {
        let error = parse("s", source).unwrap_err();
        assert_eq!(error.place.as_ref().unwrap().to_string(), place, "{source:?}");
        assert!(error.hint.as_ref().unwrap().contains(remedy), "{source:?}: {error}");
    }
}

#[test]
fn json_keeps_the_spelling_of_every_scalar() {
    let expected = json!([1, 0.5, true, null, "1", "null", "1.10", "1e3", "True", "~"]);
    assert_eq!(as_json("[1, 0.5, true, null, '1', \"null\", 1.10, 1e3, True, ~]"), expected);
}

#[test]
fn json_refuses_keys_that_it_cannot_hold() {
    for (source, expected) in [("{a: 1, a: 2}", "s:1:8: the key `a` is repeated"), ("{[a]: 1}", "s:1:3: a key must")] {
        let error = to_json(&parse("s", source).unwrap()).unwrap_err();
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}
