//! What a file's name, and failing that its first bytes, say about how to read it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Markdown,
    Html,
    Xml,
    /// SRT or WebVTT.
    Subtitles,
    Conllu,
    Docx,
    Odt,
    Pdf,
    Delimited,
    Workbook,
    Json,
    Parquet,
    Zip,
    /// No extension, or one that names none of the others.
    Unknown,
}

impl Format {
    fn of(extension: &str) -> Self {
        match extension {
            "txt" | "text" => Self::Text,
            "md" | "markdown" => Self::Markdown,
            "html" | "htm" | "xhtml" => Self::Html,
            "xml" | "tei" => Self::Xml,
            "srt" | "vtt" => Self::Subtitles,
            "conllu" => Self::Conllu,
            "docx" => Self::Docx,
            "odt" => Self::Odt,
            "pdf" => Self::Pdf,
            "csv" | "tsv" | "tab" | "psv" => Self::Delimited,
            "xlsx" | "xlsm" | "xlsb" | "xls" | "ods" => Self::Workbook,
            "json" | "jsonl" | "ndjson" => Self::Json,
            "parquet" | "pq" => Self::Parquet,
            "zip" => Self::Zip,
            _ => Self::Unknown,
        }
    }

    pub fn is_table(self) -> bool {
        match self {
            Self::Delimited | Self::Workbook | Self::Json | Self::Parquet => true,
            Self::Text | Self::Markdown | Self::Html | Self::Xml | Self::Subtitles | Self::Conllu => false,
            Self::Docx | Self::Odt | Self::Pdf | Self::Zip | Self::Unknown => false,
        }
    }

    /// Whether the file's bytes are text in an encoding of the user's choice.
    pub fn is_encoded(self) -> bool {
        match self {
            Self::Text | Self::Markdown | Self::Html | Self::Xml | Self::Subtitles | Self::Conllu => true,
            Self::Delimited | Self::Json | Self::Unknown => true,
            Self::Docx | Self::Odt | Self::Pdf | Self::Workbook | Self::Parquet | Self::Zip => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    Gzip,
    Bzip2,
    Zstd,
    /// Only within a zip archive.
    Deflate,
}

/// A file's name, taken apart.
pub(super) struct Name<'a> {
    /// Without the extensions of its format and compression.
    pub stem: &'a str,
    pub format: Format,
    pub compression: Option<Compression>,
}

impl<'a> Name<'a> {
    pub fn new(name: &'a str) -> Self {
        let split = |name: &'a str| {
            let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
            (stem, extension.to_ascii_lowercase())
        };
        let (stem, extension) = split(name);
        let compression = match extension.as_str() {
            // The guide to pandas names a file so for the compression inside it.
            "gzip" if split(stem).1 == "parquet" => return Self::new(stem),
            "gz" | "gzip" => Some(Compression::Gzip),
            "bz2" => Some(Compression::Bzip2),
            "zst" | "zstd" => Some(Compression::Zstd),
            _ => None,
        };
        let inner = if compression.is_some() { stem } else { name };
        let (stem, extension) = split(inner);
        let format = Format::of(&extension);
        Self { stem: if format == Format::Unknown { inner } else { stem }, format, compression }
    }
}

pub(super) const READABLE: &str = "the formats are .txt, .md, .html, .xml, .srt, .vtt, .docx, .odt, .pdf, .conllu, \
                                   .csv, .tsv, .xlsx, .json, .jsonl and .parquet, plain or as .gz, .bz2, .zst or .zip";

/// How many of a file's first bytes [`not_text`] looks at.
pub(super) const HEAD_BYTES: usize = 1024;

pub(super) const LFS_REMEDY: &str =
    "run `git lfs pull` to fetch the file itself; in GitHub Actions, set `lfs: true` in the checkout step";

/// Whether a file that starts with `head` is the stand-in that Git leaves for a large file that it has not fetched.
pub(super) fn is_lfs_pointer(head: &[u8]) -> bool {
    head.starts_with(b"version https://git-lfs.github.com/spec/") && memchr::memmem::find(head, b"\noid ").is_some()
}

/// What a file that starts with `head` evidently is, if not text, and the remedy.
pub(super) fn not_text(head: &[u8]) -> Option<(&'static str, &'static str)> {
    const SIGNATURES: &[(&[u8], &str, &str)] = &[
        (b"%PDF-", "a PDF", "add `.pdf` to its name"),
        (b"{\\rtf", "an RTF document", "save it as .txt or .docx"),
        (b"\xd0\xcf\x11\xe0", "an old or encrypted Office file", "save it as .docx or .xlsx, without a password"),
        (b"PK\x03\x04", "a zip archive or an office document", READABLE),
        (b"\x1f\x8b", "compressed with gzip", "add `.gz` to its name"),
        (b"\x28\xb5\x2f\xfd", "compressed with Zstandard", "add `.zst` to its name"),
        (b"\xfd7zXZ", "compressed with xz", "unpack it first"),
        (b"7z\xbc\xaf", "a 7-Zip archive", "unpack it first"),
        (b"PAR1\x15", "a Parquet file", "add `.parquet` to its name"),
        (b"\x89PNG", "an image", READABLE),
        (b"\xff\xd8\xff", "an image", READABLE),
    ];
    let head = &head[..head.len().min(HEAD_BYTES)];
    if let Some(&(_, kind, remedy)) = SIGNATURES.iter().find(|(signature, ..)| head.starts_with(signature)) {
        return Some((kind, remedy));
    }
    if is_lfs_pointer(head) {
        return Some(("a Git LFS pointer", LFS_REMEDY));
    }
    if head.get(257..262) == Some(b"ustar") && head.contains(&0) {
        return Some(("a tar archive", "unpack it first, or use a .zip"));
    }
    // A stray NUL or two is what a fixed-width export leaves in real text.
    let nuls = memchr::memchr_iter(0, head).count();
    (nuls > 2 && nuls * 16 > head.len())
        .then_some(("binary, or UTF-16 without a byte order mark", "if it is UTF-16, set `encoding: utf-16`"))
}
