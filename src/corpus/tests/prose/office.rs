//! Word and OpenDocument files.

use super::*;

#[test]
fn a_word_document_gives_its_body_with_changes_accepted() {
    let body = "<w:document \
                xmlns:w='w'><w:body><w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Sp</w:t></w:r><w:r><w:t \
                xml:space='preserve'>lit &amp; \
                </w:t></w:r><w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins><w:r><w:t>new</w:t><w:tab/><w:\
                t>&#233;</w:t></w:r></w:ins></w:p><w:p/><w:p><w:r><w:instrText>HYPERLINK \
                x</w:instrText><w:t>a</w:t><w:br/><w:t>b</w:t></w:r></w:p></w:body></w:document>";
    let file = zipped(&[("word/document.xml", body.as_bytes())]);
    assert_eq!(split("a.docx", file, Documents::Paragraph).documents, ["Split & new é", "a\nb"]);
    assert_says(&file_problem("a.docx", "plain"), "a.docx: the Word document is damaged", "save it again");
}

#[test]
fn a_word_document_may_spell_out_the_end_of_an_empty_element() {
    let body =
        "<w:p><w:t>a</w:t><w:tab></w:tab><w:t>b</w:t><w:br></w:br><w:t/><w:instrText>x</w:instrText><w:t>c</w:t></w:p>";
    assert_eq!(
        split("a.docx", zipped(&[("word/document.xml", body.as_bytes())]), Documents::File).documents,
        ["a b\nc"]
    );
}

#[test]
fn word_text_is_hidden_directly_or_by_a_style() {
    let styles = "<w:styles><w:style w:styleId='Secret'><w:rPr><w:vanish/></w:rPr></w:style>\
                  <w:style w:styleId='Heir'><w:basedOn w:val='Secret'/></w:style>\
                  <w:style w:styleId='Loop'><w:basedOn w:val='Loop'/></w:style></w:styles>";
    let run = |properties: &str, text: &str| format!("<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>");
    let paragraph =
        |properties: &str, runs: &[String]| format!("<w:p><w:pPr>{properties}</w:pPr>{}</w:p>", runs.concat());
    let body = [
        paragraph("", &[run("", "a"), run("<w:vanish/>", "no"), run("<w:rStyle w:val='Heir'/>", "no"), run("", "b")]),
        paragraph("<w:pStyle w:val='Heir'/>", &[run("", "no"), run("<w:vanish w:val='0'/>", "c")]),
        paragraph("<w:rPr><w:vanish/></w:rPr>", &[run("<w:rStyle w:val='Loop'/><w:webHidden/>", "d")]),
        paragraph("", &[run("<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>", "e")]),
    ];
    let file = zipped(&[("word/document.xml", body.concat().as_bytes()), ("word/styles.xml", styles.as_bytes())]);
    assert_eq!(text_of("a.docx", file), "ab|c|d|e");
}

#[test]
fn an_opendocument_file_gives_its_shown_body_with_changes_accepted() {
    let styles = "<style:style style:name='Secret' style:family='text'><style:text-properties text:display='none'/>\
                  </style:style><office:master-styles><text:p>header</text:p></office:master-styles>";
    let content = "<style:style style:name='T1' style:family='text' style:parent-style-name='Secret'/><office:text>\
        <text:tracked-changes><text:deletion><text:p>old</text:p></text:deletion></text:tracked-changes>\
        <text:h text:style-name='Secret'><text:number>1.</text:number>Sp<text:span>lit</text:span></text:h>\
        <text:p>a<text:s text:c='3'/>&amp;<text:tab/>b<text:note><text:p>note</text:p></text:note><text:line-break/>c\
        <office:annotation><dc:creator>Ann</dc:creator><text:p>comment</text:p></office:annotation>\
        <text:span text:style-name='T1'>no</text:span><draw:frame><svg:title>no</svg:title></draw:frame></text:p>\
        <text:p>no <text:hidden-paragraph text:is-hidden='true'/>no</text:p>\
        <text:section text:display='none'><text:p>no</text:p></text:section>\
        <table:table-row><table:table-cell><text:p>d</text:p></table:table-cell></table:table-row></office:text>";
    let file = zipped(&[("content.xml", content.as_bytes()), ("styles.xml", styles.as_bytes())]);
    assert_eq!(text_of("a.odt", file), "Split|a & b\nc|d");
}

#[test]
fn an_opendocument_file_that_cannot_be_read_says_why() {
    let encrypted = zipped(&[("META-INF/manifest.xml", b"<manifest:encryption-data/>"), ("content.xml", b"\xff")]);
    assert_says(&file_problem("a.odt", encrypted), "a.odt: the document has a password", "without one");
    assert_says(&file_problem("a.odt", zipped(&[])), "a.odt: the OpenDocument file is damaged", "it has no body");
}
