//! Word and OpenDocument files, which are zip archives of XML parts.

mod docx;
mod odt;
mod styles;

use std::io::{BufRead, BufReader, Cursor};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

pub(super) use self::docx::docx;
pub(super) use self::odt::odt;
use crate::corpus::input::Input;
use crate::diagnostic::Diagnostic;

/// What is done with an element's content.
#[derive(PartialEq)]
enum Content {
    Read,
    /// Its end is not reported either.
    Skip,
}

/// Is told of a part's elements, by their local names, and of its text.
trait Visitor {
    fn start(&mut self, name: &str, tag: &BytesStart) -> Content;
    fn end(&mut self, name: &str);
    fn text(&mut self, text: &str);
}

struct Package<'a> {
    input: &'a Input,
    /// What messages call the file.
    kind: &'static str,
    archive: ZipArchive<Cursor<Vec<u8>>>,
}

impl<'a> Package<'a> {
    fn open(input: &'a Input, kind: &'static str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| input.damaged(kind, error))?;
        Ok(Self { input, kind, archive })
    }

    /// Visits the first of `names` that the package has, and fails if it has none.
    fn visit_body(&mut self, names: &[&str], visitor: &mut impl Visitor) -> Result<(), Diagnostic> {
        let name = names.iter().find(|name| self.archive.index_for_name(name).is_some());
        let name = name.ok_or_else(|| self.input.damaged(self.kind, "it has no body"))?;
        self.visit(name, visitor)
    }

    /// Visits a part, if the package has it.
    fn visit(&mut self, name: &str, visitor: &mut impl Visitor) -> Result<(), Diagnostic> {
        let Self { input, kind, archive } = self;
        let Some(index) = archive.index_for_name(name) else { return Ok(()) };
        let part = archive.by_index(index).map_err(|error| input.damaged(kind, error))?;
        walk(BufReader::new(input.bounded(part)), visitor).map_err(|error| match error {
            quick_xml::Error::Io(error) => input.unreadable(&error),
            error => input.damaged(kind, error),
        })
    }
}

fn walk(xml: impl BufRead, visitor: &mut impl Visitor) -> quick_xml::Result<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    // `<w:tab/>` and `<w:tab></w:tab>` are the same to XML.
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut skipped) = (Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(tag) => {
                let content = visitor.start(tag.local_name().into_inner(), &tag);
                if content == Content::Skip {
                    reader.read_to_end_into(tag.name(), &mut skipped)?;
                }
            }
            Event::End(tag) => visitor.end(tag.local_name().into_inner()),
            Event::Text(text) => visitor.text(&text.xml10_content()),
            Event::CData(text) => visitor.text(&text.xml10_content()),
            Event::GeneralRef(name) => {
                visitor.text(&quick_xml::escape::unescape(&format!("&{};", name.xml10_content()))?);
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The value, as written, of the attribute with this local name.
fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut attributes = tag.attributes();
    let found = attributes.with_checks(false).flatten().find(|each| each.key.local_name().into_inner() == name);
    found.map(|attribute| attribute.value.into_owned())
}
