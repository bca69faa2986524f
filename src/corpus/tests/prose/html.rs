//! HTML in pages, in Markdown and in cells.

use super::*;
use crate::corpus::markup::cell;

#[test]
fn markdown_gives_its_readable_text() {
    let text = "---\ntitle: Hidden\n---\n# Head {#id}\n\nA [link](http://x.org) *and*[^1] ![alt](i.png)\n`co<de>` \
                &amp; <b>bo</b>ld\n\n<script>no()</script>\n\n---\nKept\n\n---\n\n- one\n- \
                two\n\n|a|b|\n|-|-|\n\n[^1]: Note\n";
    let paragraphs = ["Head", "A link and\nco<de> & bold", "Kept", "one", "two", "a b", "Note"];
    assert_eq!(split("a.md", text, Documents::Paragraph).documents, paragraphs);
}

#[test]
fn html_gives_its_readable_text() {
    let page = "<!doctype html><title>No <b></title><style>p{}</style><script>if (a<b) '<p>'</script><!-- no \
                --><h1>Caf&eacute;</h1><p>One\n  <a href='x'>wo</a>rd<br>next<p><ruby>東<rt>とう</ruby>京<div \
                hidden><div>no</div>no</div><table><tr><td>a<td>b</table><svg><title>no</title></svg><pre>x\ny</pre>";
    assert_eq!(
        split("a.html", page, Documents::Paragraph).documents,
        ["Café", "One word\nnext", "東京", "a b", "x\ny"]
    );
    assert_eq!(split("a.html", page, Documents::Line).blank, 0);
    assert_eq!(read_file("a.htm", "<div>".repeat(2000) + "deep", &[]).documents, ["deep"]);
}

#[test]
fn hidden_elements_end_where_a_browser_ends_them() {
    let cases = [
        ("<p>a<p hidden>no<p style='color: red; DISPLAY : None !important'>no<div>b</div>", "a|b"),
        ("<ul><li hidden>no<ul><li>no<li>no</ul>no<li>a<li hidden>no</ul>b", "a|b"),
        ("<dl><dt hidden>no<dd>a<dd hidden>no</dl>b", "a|b"),
        ("<table><tr hidden><td>no<table><tr><td>no</table><tr><td>a<td hidden>no<td>b</table>c", "a b|c"),
        ("<table><thead hidden><tr><th>no<tbody><tr><td>a</table>", "a"),
        ("a <input hidden> b <img style='display:none'> c<br hidden>d <div hidden/>e", "a b cd e"),
        ("<div><span hidden>no</div>a<h1 hidden>no</h2>b", "ab"),
        ("<p>a<b style='visibility:hidden'>no <i style='visibility: visible'>b</i> no</b>c", "a b c"),
        ("<body style='display:none'><p hidden=until-found>a<p hidden style='display:block'>b", "a|b"),
        ("<p aria-hidden=true style='--display:none' class=hidden>a<svg><g>no<p>b", "a|b"),
    ];
    for (page, text) in cases {
        assert_eq!(text_of("a.html", page), text, "{page}");
    }
}

#[test]
fn a_tag_that_markdown_only_mentions_hides_nothing() {
    for name in ["title", "script", "STYLE", "textarea", "select", "svg", "iframe", "template", "pre", "div hidden"] {
        let rest = "and [b](http://x.org).\n\n*c* `</script>` d";
        assert_eq!(text_of("a.md", format!("a <{name}> {rest}")), "a and b.|c </script> d", "{name}");
        assert_eq!(text_of("a.md", format!("<{name}> {rest}")), "and b.|c </script> d", "{name}");
        assert_eq!(text_of("a.md", format!("`<{name}>` a")), format!("<{name}> a"));
    }
    assert_eq!(text_of("a.md", "a <style> b\n\nc </style> d"), "a b|c d");
    assert_eq!(text_of("a.md", "a <script> b\n\n<script>\nno\n\nno\n</script>\n\nc <svg>no</svg>"), "a b|c");
    assert_eq!(text_of("a.md", "<!-- no -->\n\n<!-- a\n\nb"), "<!-- a|b");
}

#[test]
fn a_cell_loses_its_tags_and_keeps_its_entities() {
    let cases = [
        ("Fine film.<br /><br />Fine cast.<BR>End", "Fine film.\n\nFine cast.\nEnd"),
        (
            "<p>a <a href=\"x?a>b\" rel=nofollow>li</a>nk &amp;lt;</p>\n<pre><code>x\ny</code></pre>",
            "a link &amp;lt;\n\nx\ny",
        ),
        ("one<p>two<!-- <b>no</b> --><script>no</script><img src=x alt>", "one\n\ntwo"),
        ("<p>@<span class='h'>ann</span><span hidden>no</span></p>", "@ann"),
        ("a <script src=x> b</div>", "a b"),
    ];
    for (value, text) in cases {
        assert_eq!(cell(value).as_deref(), Some(text), "{value}");
    }
}

#[test]
fn a_cell_keeps_what_only_looks_like_a_tag() {
    let texts = [
        "I <3 you",
        "a<b and c>d",
        "a<b and c=d>e",
        "x < 5 and y > 2",
        "<alice@example.org>",
        "<a@example.org>",
        "<https://example.org/a>",
        "<Media omitted>",
        "<unk> at <time> on <link>",
        "List<String> and Box<B>",
        "centre a <div>",
        "great </s>",
        "<!-- open <a href='",
    ];
    for text in texts {
        assert_eq!(cell(text), None, "{text}");
        assert_eq!(cell(&format!("<i>x</i><br>{text}")), Some(format!("x\n{text}")));
    }
}
