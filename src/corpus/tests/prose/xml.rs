//! XML and TEI.

use super::*;

fn tei(body: &str) -> String {
    format!("<TEI><teiHeader><p>header</p></teiHeader>\n<text><body>{body}</body></text></TEI>")
}

#[test]
fn tei_gives_the_edited_text_without_its_apparatus() {
    let cases = [
        ("<head>One</head><p>un<hi>believ</hi>a<pb n='2'/>bly <name>Ann</name>'s</p>", "One|unbelievably Ann's"),
        (
            "<p>a<note><p>no</p></note>, b<note>no</note>c<ref target='#n'>[1]</ref> <ref target='#c'>d</ref></p>",
            "a, b c d",
        ),
        ("<p>t<choice>\n<sic>eh</sic>\n<corr>he</corr>\n</choice> <app><rdg>a</rdg><rdg>no</rdg></app></p>", "the a"),
        ("<p>c<subst> <del>u</del> <add>a</add> </subst>t<del>s</del></p>", "cat"),
        ("<p>win-\n<fw>12</fw><pb/><lb break='no'/>\nter<lb/>day</p>", "winter\nday"),
        ("<p>win-<lb/>\nter <w>ca</w> <w>n't</w></p>", "winter can't"),
        ("<p><persName><forename>A</forename><surname>B</surname></persName>.</p>", "A B."),
        ("<castList>no</castList><sp><speaker>NO</speaker><l>a<stage>no</stage>b</l><l>c</l></sp>", "a b\nc"),
        ("<u><seg>a <vocal><desc>no</desc></vocal></seg><gap><desc>no</desc></gap><seg>b</seg></u>", "a|b"),
        ("<p><s><w>a</w><w>b</w><pc>.</pc></s><s><w>c</w></s></p>", "a b. c"),
        ("<p>\n<name>\n<w join='right'>do</w>\n</name>\n<w>n't</w>\n<pc join='left'>!</pc>\n<w>a</w></p>", "don't! a"),
    ];
    for (body, text) in cases {
        assert_eq!(text_of("a.xml", tei(body)), text, "{body}");
    }
    let corpus = format!("<teiCorpus><teiHeader>no</teiHeader>{}{}</teiCorpus>", tei("a"), tei("b"));
    assert_eq!(text_of("a.tei", corpus), "a|b");
    assert_eq!(
        text_of("a.xml", "<listPerson xmlns='http://www.tei-c.org/ns/1.0'><person>no</person></listPerson>"),
        ""
    );
}

#[test]
fn other_xml_keeps_neighbouring_values_apart_and_words_whole() {
    let cases = [
        ("<row><a>x</a><b>y</b><note>z</note></row>", "x|y|z"),
        ("<t>un<x>believ</x>able <y>a</y><z>b</z><br/>c<p><b>W</b><i>ord</i></p></t>", "unbelievable a b\nc|Word"),
        (
            "<item><a>&lt;p&gt;x &amp;amp; y&lt;/p&gt;</a><b><![CDATA[z<br>I <3]]></b><!-- no --></item>",
            "x & y|z\nI <3",
        ),
        ("<a>R&D &#233;&#xe9;&eacute; &amp;lt;</a>", "R&D ééé &lt;"),
    ];
    for (xml, text) in cases {
        assert_eq!(text_of("a.xml", xml), text, "{xml}");
    }
    assert_eq!(text_of("a.xml", format!("{}deep{}", "<a>".repeat(100_000), "</a>".repeat(100_000))), "deep");
}

#[test]
fn a_files_own_entities_are_expanded_within_a_limit() {
    let with = |entities: &str, text: &str| format!("<!DOCTYPE a [{entities}]>\n<a>{text}</a>");
    let entities = "<!-- <!ENTITY s 'no'> --><!ENTITY s '&#383;'><!ENTITY word \"<hi>&s;o</hi>\">";
    assert_eq!(text_of("a.xml", with(entities, "al&word;")), "alſo");

    let level = |n: usize| format!("<!ENTITY e{n} '{}'>", format!("&e{};", n + 1).repeat(30));
    let bomb = (0..9).map(level).collect::<String>() + "<!ENTITY e9 ''>";
    for entities in [&bomb, "<!ENTITY e0 '&e0;'>"] {
        assert_says(&file_problem("a.xml", with(entities, "&e0;")), "a.xml:2:4: the file's entities expand", "xmllint");
    }
    let outside = "<!ENTITY x SYSTEM 'b.txt'>";
    assert_says(&file_problem("a.xml", with(outside, "&x;")), "a.xml:2:4: `&x;`", "xmllint");
    assert_eq!(text_of("a.xml", with(outside, "<teiHeader>&x;</teiHeader>a")), "a");
}

#[test]
fn a_declared_encoding_is_followed_unless_a_mark_says_otherwise() {
    let declaring = |label: &str, text: &[u8]| {
        [format!("<?xml version='1.0' encoding='{label}'?><a>").as_bytes(), text, b"</a>"].concat()
    };
    assert_eq!(text_of("a.xml", declaring("ISO-8859-1", b"caf\xe9")), "café");
    assert_eq!(text_of("a.xml", declaring("UTF-16", "café".as_bytes())), "café");
    assert_eq!(text_of("a.xml", utf16("<?xml version='1.0' encoding='latin1'?><a>café</a>")), "café");
}

#[test]
fn broken_xml_is_placed() {
    assert_says(&file_problem("a.xml", "<a>\né<b></a>"), "a.xml:2:5: this is not valid XML", "mend it");
    assert_says(&file_problem("a.xml", "<a>\n<b>text"), "a.xml:2:1: `<b>` is never closed", "cut short");
}

#[test]
fn each_outermost_element_is_an_excerpt_with_its_attributes() {
    let play = tei("<sp who='#ann  #bob' xml:id='s&#49;'><p>a</p><sp><p>b</p></sp></sp>\n<sp/><note><p>c</p></note>");
    let named = |name| shown(read_input("a.xml", &play, |input| markup::elements(input, &Meter::default(), name)));
    assert_eq!(named("sp"), ["2: a|b who=#ann #bob who.id=ann bob id=s1", "3: "]);
    assert_eq!(named("p"), ["2: a", "2: b"]);
    assert_eq!(named("note"), ["3: c"]);
    assert_eq!(named("teiHeader"), [""; 0]);
    assert_eq!(read_input("a.xml", &play, markup::element_names).unwrap(), ["sp", "p", "TEI", "body", "note", "text"]);
}
