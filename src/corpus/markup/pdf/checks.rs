//! Refuses a PDF that would give only part of its text, or take far more memory or time than its size explains.
//!
//! The library reads what it can of a damaged file without saying so, and sets no limits.

use std::io::{self, ErrorKind, Read};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_interpret::hayro_syntax::page::Page;
use hayro_interpret::hayro_syntax::{Filter, Pdf};
use memchr::memmem::{find, find_iter, rfind};

use super::KIND;
use crate::corpus::format::HEAD_BYTES;
use crate::corpus::input::{Input, LARGEST_WHOLE};
use crate::diagnostic::Diagnostic;

pub(super) fn too_large(input: &Input) -> Diagnostic {
    input
        .error("the PDF draws far more than a file of its size can hold")
        .hint("leave it out, or print it to a new PDF")
}

/// What can be told before the library opens the file.
pub(super) fn check_bytes(input: &Input, bytes: &[u8]) -> Result<(), Diagnostic> {
    if find(&bytes[..bytes.len().min(HEAD_BYTES)], b"%PDF-").is_none() {
        return Err(input.damaged(KIND, "it does not start with `%PDF-`"));
    }
    let tail = &bytes[rfind(bytes, b"endobj").unwrap_or(0)..];
    if ["%%EOF", "startxref", "trailer"].iter().all(|mark| find(tail, mark.as_bytes()).is_none()) {
        return Err(input.damaged(KIND, "its end is missing"));
    }
    // Opening it inflates the streams that list its objects or hold them.
    let mut allowance = Allowance::for_file(input);
    let mut start = 0;
    for end in find_iter(bytes, b"endobj") {
        let object = &bytes[std::mem::replace(&mut start, end)..end];
        let (dictionary, stream) = object.split_at(find(object, b"stream").unwrap_or(0));
        if find(dictionary, b"/ObjStm").or(find(dictionary, b"/XRef")).is_some() {
            let layers = find_iter(dictionary, b"/Fl").count();
            allowance.take_inflated(stream["stream".len()..].trim_ascii_start(), layers)?;
        }
    }
    Ok(())
}

pub(super) fn check_objects(input: &Input, pdf: &Pdf) -> Result<(), Diagnostic> {
    let mut allowance = Allowance::for_file(input);
    for stream in pdf.objects().into_iter().filter_map(Object::into_stream) {
        let is_image = stream.dict().get::<Name>("Subtype").as_deref() == Some(b"Image");
        if !is_image {
            allowance.take_stream(&stream)?;
        }
    }
    // Any number of pages may share one stream.
    let mut allowance = Allowance::for_file(input);
    for (index, page) in pdf.pages().iter().enumerate() {
        for stream in contents(page) {
            if allowance.take_stream(&stream)? == Data::Corrupt {
                return Err(input.damaged(KIND, format!("page {} cannot be decoded", index + 1)));
            }
        }
    }
    let catalog = pdf.xref().get::<Dict>(pdf.xref().root_id());
    let listed = catalog.and_then(|catalog| catalog.get::<Dict>("Pages")?.get::<usize>("Count"));
    if listed > Some(pdf.pages().len()) {
        return Err(input.damaged(KIND, "some of its pages are missing"));
    }
    Ok(())
}

fn contents<'a>(page: &Page<'a>) -> Vec<Stream<'a>> {
    match page.raw().get::<Array>("Contents") {
        Some(streams) => streams.filter_iter::<Stream>().collect(),
        None => page.raw().get::<Stream>("Contents").into_iter().collect(),
    }
}

#[derive(PartialEq)]
enum Data {
    Sound,
    Corrupt,
}

/// How many more bytes the file's streams may expand to.
struct Allowance<'a> {
    input: &'a Input,
    bytes: u64,
}

impl<'a> Allowance<'a> {
    fn for_file(input: &'a Input) -> Self {
        Self { input, bytes: input.most_expanded_bytes().min(4 * LARGEST_WHOLE as u64) }
    }

    fn take(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(|| too_large(self.input))?;
        Ok(())
    }

    fn take_stream(&mut self, stream: &Stream) -> Result<Data, Diagnostic> {
        let filters = stream.filters();
        if filters.iter().all(|filter| *filter == Filter::FlateDecode) {
            return self.take_inflated(&stream.raw_data(), filters.len());
        }
        // The library can only decode all at once. One round of compression expands too little to do harm.
        let compresses =
            |filter: &&Filter| matches!(filter, Filter::FlateDecode | Filter::LzwDecode | Filter::RunLengthDecode);
        if filters.iter().filter(compresses).count() > 1 {
            return Err(too_large(self.input));
        }
        let Ok(data) = stream.decoded_data() else { return Ok(Data::Corrupt) };
        self.take(data.len() as u64)?;
        Ok(Data::Sound)
    }

    /// Takes what `data` holds under this many `layers` of zlib.
    fn take_inflated(&mut self, data: &[u8], layers: usize) -> Result<Data, Diagnostic> {
        const MOST_LAYERS: usize = 4;
        if layers > MOST_LAYERS {
            return Err(too_large(self.input));
        }
        let mut content: Box<dyn Read> = Box::new(data);
        for _ in 0..layers {
            // Without zlib's header and checksum, which many writers get wrong.
            content.read_exact(&mut [0; 2]).ok();
            content = Box::new(flate2::read::DeflateDecoder::new(content));
        }
        let mut content = content.take(self.bytes + 1);
        let copied = io::copy(&mut content, &mut io::sink());
        self.take(self.bytes + 1 - content.limit())?;
        // Many also leave out the mark of the data's end.
        let is_corrupt = copied.is_err_and(|error| error.kind() != ErrorKind::UnexpectedEof);
        Ok(if is_corrupt { Data::Corrupt } else { Data::Sound })
    }
}

/// How many more things the file's pages may draw. Forms that draw each other multiply without limit.
pub(super) struct Budget {
    steps_left: AtomicU64,
    exceeded: AtomicBool,
}

impl Budget {
    /// A page of small print takes about 20,000.
    pub const MOST_STEPS_A_PAGE: u64 = 4 << 20;
    const STEPS_A_BYTE: u64 = 100;

    pub fn for_file(input: &Input) -> Self {
        let steps = Self::MOST_STEPS_A_PAGE + input.file.bytes.saturating_mul(Self::STEPS_A_BYTE);
        Self { steps_left: steps.into(), exceeded: false.into() }
    }

    /// Takes a finished page's steps.
    pub fn spend(&self, steps: u64) {
        if self.steps_left.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(steps)).is_err() {
            self.stop();
        }
    }

    /// Unwinds to [`Input::guarded`], since the library's interpreter cannot be told to stop.
    pub fn stop(&self) -> ! {
        self.exceeded.store(true, Ordering::Relaxed);
        std::panic::resume_unwind(Box::new(()))
    }

    pub fn is_exceeded(&self) -> bool {
        self.exceeded.load(Ordering::Relaxed)
    }
}
