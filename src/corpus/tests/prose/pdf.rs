//! PDF. The two files here were written and encrypted by pikepdf.

use super::*;

/// `/F` is Courier, whose letters are 0.6 em wide. Its codes 1 to 6 are `ﬁ`, `´`, `ש`, `ל`, `東` and `京`.
const FONT: &str = "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /FirstChar 1 /LastChar 126 /Widths 5 0 R \
                    /Encoding << /Differences [1 /fi /acute /uni05E9 /uni05DC /uni6771 /uni4EAC] >> >>";

fn stream(entries: &str, data: &[u8]) -> Vec<u8> {
    [format!("<< {entries} /Length {} >>\nstream\n", data.len()).as_bytes(), data, b"\nendstream"].concat()
}

/// Pages of 600 by 800 points with these streams. `entries` go into each page's dictionary.
fn pdf_of(contents: &[Vec<u8>], entries: &str) -> Vec<u8> {
    let kids: String = (0..contents.len()).map(|page| format!("{} 0 R ", 6 + 2 * page)).collect();
    let resources = "/Resources << /Font << /F 3 0 R >> /XObject << /Loop 4 0 R >> >>";
    let mut objects: Vec<Vec<u8>> = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".into(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} /MediaBox [0 0 600 800] >>", contents.len()).into(),
        FONT.into(),
        stream("/Subtype /Form /BBox [0 0 9 9]", b"/Loop Do /Loop Do"),
        format!("[{}]", "600 ".repeat(126)).into(),
    ];
    for content in contents {
        let number = objects.len() + 2;
        objects.push(format!("<< /Type /Page /Parent 2 0 R {resources} /Contents {number} 0 R {entries} >>").into());
        objects.push(content.clone());
    }
    let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), String::new());
    for (index, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{} 0 obj\n", index + 1).as_bytes(), object, b"\nendobj\n"].concat());
    }
    let (size, start) = (objects.len() + 1, file.len());
    let trailer = format!("trailer << /Size {size} /Root 1 0 R >>\nstartxref\n{start}\n%%EOF\n");
    file.extend(format!("xref\n0 {size}\n0000000000 65535 f \n{table}{trailer}").bytes());
    file
}

fn pdf(pages: &[String]) -> Vec<u8> {
    pdf_of(&pages.iter().map(|page| stream("", page.as_bytes())).collect::<Vec<_>>(), "")
}

/// Draws each line of `text` in 10 points, 12 under the one before.
fn at(x: f32, y: f32, text: &str) -> String {
    let lines: String = text.lines().map(|line| format!("({line}) Tj T* ")).collect();
    format!("BT /F 10 Tf 12 TL {x} {y} Td {lines}ET ")
}

fn page_text(content: impl Into<String>) -> String {
    text_of("a.pdf", pdf(&[content.into()]))
}

fn zlib(data: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(data).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn words_are_told_by_gaps_and_put_together_from_their_glyphs() {
    let cases = [
        ("[(ker) -50 (ned) -250 (apart)] TJ", "kerned apart"),
        ("3 Tc (SPACED OUT) Tj", "SPACED OUT"),
        ("(\\001ne caf\\002) Tj 42 0 Td (e) Tj", "fine cafe\u{301}"),
        ("12 0 Td (ter) Tj -12 0 Td (af) Tj", "after"),
        ("(bold) Tj 0.3 0 Td (bold) Tj 2 Tr 30 0 Td (all) Tj", "bold all"),
        ("(a) Tj /Span << /ActualText <FEFF00AD> >> BDC ( ) Tj EMC 6 0 Td (b) Tj", "ab"),
        ("3 Tr (scanned) Tj", "scanned"),
        ("(word) Tj /F 7 Tf 4 Ts (12) Tj", "word 12"),
        ("/Span << /ActualText <FEFF0061 00AD 0062> >> BDC (xy) Tj EMC", "ab"),
        ("(body) Tj /Artifact << /Type /Pagination >> BDC (mark) Tj EMC 900 0 Td (outside) Tj", "body"),
        ("(\\004\\003 12 \\003\\003\\004) Tj", "לשש 12 של"),
        ("(\\005) Tj 0 -10 Td (\\006) Tj -15 10 Td (\\006) Tj 0 -10 Td (\\006) Tj", "東京京京"),
        ("/F 30 Tf (T) Tj /F 10 Tf 20 12 Td (he top) Tj 0 -12 Td (line) Tj", "The top\nline"),
    ];
    for (drawing, text) in cases {
        assert_eq!(page_text(format!("BT /F 10 Tf 100 400 Td {drawing} ET")), text, "{drawing}");
    }
}

#[test]
fn a_font_that_the_file_does_not_carry_keeps_its_own_widths() {
    let file = String::from_utf8(pdf(&[at(100.0, 400.0, "women swim a mile")])).unwrap();
    assert_eq!(text_of("a.pdf", file.replace("/Courier", "/Unknown")), "women swim a mile");
}

#[test]
fn columns_are_read_in_turn_however_they_are_drawn() {
    let left = ["Left side line 1", "left side line 2", "left side line 3", "then one broken-"];
    let right = ["ness on the right", "right side line 2", "right side line 3", "the end."];
    let row = |row: usize| {
        at(206.0, 600.0 - 12.0 * row as f32, right[row]) + &at(100.0, 600.0 - 12.0 * row as f32, left[row])
    };
    let page = [3, 0, 2, 1].map(row).concat() + &at(100.0, 630.0, "A title that runs over both of them");
    let text =
        format!("A title that runs over both of them|{}-{}", left.join("\n"), right.join("\n")).replace("--", "");
    assert_eq!(page_text(&page), text);
    for entries in ["/Rotate 90", "/Rotate 180"] {
        assert_eq!(text_of("a.pdf", pdf_of(&[stream("", page.as_bytes())], entries)), text);
    }
    assert_eq!(page_text(format!("0 1 -1 0 800 0 cm {page}")), text);
}

#[test]
fn a_paragraph_ends_at_a_gap_an_indent_or_a_short_line() {
    let page = at(
        100.0,
        600.0,
        "One runs on and on.\nIt ends at a gap.\n\nTwo runs on and on\nand ends.\nThree runs on and on\nto a full last line.",
    ) + &at(112.0, 516.0, "Four is indented")
        + &at(100.0, 504.0, "and runs on to the");
    assert_eq!(
        text_of("a.pdf", pdf(&[page, at(100.0, 600.0, "next page.")])),
        "One runs on and on.\nIt ends at a gap.|Two runs on and on\nand ends.|Three runs on and on\nto a full last line.|\
         Four is indented\nand runs on to the\nnext page."
    );
}

#[test]
fn a_hyphen_at_the_end_of_a_line_stays_only_where_the_text_shows_a_compound() {
    let cases = [
        ("an exam-\nple", "an example"),
        ("well-known, Well-\nknown", "well-known, Well-known"),
        ("some thing something some-\nthing", "some thing something something"),
        ("long term long-\nterm", "long term long-term"),
        ("state-of-the-\nart", "state-of-the-art"),
        ("Anglo-\nSaxon COVID-\n19 INTER-\nVAL", "Anglo-Saxon COVID-19 INTERVAL"),
        ("pre-\nand post", "pre-\nand post"),
        ("a dash -\nthen", "a dash -\nthen"),
    ];
    for (lines, text) in cases {
        assert_eq!(page_text(at(100.0, 600.0, lines)), text);
    }
    let pages = [at(100.0, 600.0, "an exam-") + &at(100.0, 300.0, "A footnote."), at(100.0, 600.0, "ple.")];
    assert_eq!(text_of("a.pdf", pdf(&pages)), "an example.|A footnote.");
}

#[test]
fn running_lines_page_numbers_and_stamps_are_dropped() {
    let body = |page: usize| format!("Body {}.", "x".repeat(page));
    let page = |page: usize| {
        let header =
            if page.is_multiple_of(2) { "The Book".into() } else { format!("Part {}     {}", body(page), page + 10) };
        let stamp = "BT /F 10 Tf 0 1 -1 0 20 300 Tm (Copy) Tj ET ";
        at(100.0, 760.0, &header)
            + &at(100.0, 720.0, &body(page))
            + &at(300.0, 30.0, &format!("- {} -", page + 10))
            + stamp
    };
    // Enough pages for more than one thread.
    let pages: Vec<String> = (1..=40).map(page).collect();
    assert_eq!(text_of("a.pdf", pdf(&pages)), (1..=40).map(body).collect::<Vec<_>>().join("|"));
    assert_eq!(
        page_text(at(100.0, 760.0, "Title") + &at(100.0, 600.0, "Body.") + &at(300.0, 30.0, "1")),
        "Title|Body."
    );
    assert_eq!(text_of("a.pdf", pdf(&[at(100.0, 760.0, "Same."), at(100.0, 760.0, "Same.")])), "Same.|Same.");
}

#[test]
fn a_pdf_without_text_is_named() {
    let scan =
        "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q ".to_owned() + &at(100.0, 30.0, "Scanned by us");
    for pages in [vec![String::new()], vec![scan.clone(), scan]] {
        assert_says(&file_problem("a.pdf", pdf(&pages)), "a.pdf: the PDF has no text layer", "OCR");
    }
    let unknown = pdf(&[at(100.0, 600.0, "\\007\\010\\020\\021 a")]);
    assert_says(&file_problem("a.pdf", unknown), "a.pdf: the PDF's fonts do not say", "OCR");
}

#[test]
fn an_encrypted_pdf_opens_unless_it_asks_for_a_password() {
    assert_eq!(text_of("a.pdf", include_bytes!("restricted.pdf")), "Open words");
    assert_says(&file_problem("a.pdf", include_bytes!("locked.pdf")), "a.pdf: the PDF has a password", "qpdf");
}

#[test]
fn a_damaged_pdf_is_refused_and_never_panics() {
    let page = stream("/Filter /FlateDecode", &zlib(at(100.0, 600.0, "some words").as_bytes()));
    let whole = pdf_of(&[page.clone(), page.clone()], "");
    assert_eq!(text_of("a.pdf", &whole), "some words\nsome words");
    let corrupt = pdf_of(&[page, stream("/Filter /FlateDecode", b"x\x9c\xff\xff")], "");
    for (file, cause) in [(&whole[..whole.len() - 400], "its end"), (&corrupt, "page 2"), (b"words", "`%PDF-`")] {
        assert_says(&file_problem("a.pdf", file), "a.pdf: the PDF is damaged or cut short", cause);
    }
    let read = |at: usize| {
        let mut file = whole.clone();
        file[at] ^= 0x55;
        read_input("a.pdf", file, |input| markup::readable(input, &Meter::default()))
    };
    assert!((0..whole.len()).step_by(7).filter(|&at| read(at).is_err()).count() > 0);
}

#[test]
fn a_pdf_that_expands_without_measure_is_refused() {
    let spaces = stream("/Filter [/FlateDecode /FlateDecode]", &zlib(&zlib(&vec![b' '; 8 << 20])));
    for file in [pdf_of(&vec![spaces; 40], ""), pdf(&["/Loop Do".into()])] {
        let problem = read_input("a.pdf", file, |input| markup::readable(input, &Meter::default())).unwrap_err();
        assert_eq!(problem.message, "the PDF draws far more than a file of its size can hold");
    }
}
