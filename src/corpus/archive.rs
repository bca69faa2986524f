//! Lists the files in a zip archive, so that each can be read as if it lay in a folder.

use std::fs::File;
use std::io::BufReader;

use zip::CompressionMethod;

use super::batch::composed;
use super::format::{Compression, Name};
use super::input::{Input, Member, SourceFile};
use super::paths::{is_hidden, joined};
use crate::diagnostic::Diagnostic;

/// In name order, and without hidden files.
pub(super) fn members(archive: &Input) -> Result<Vec<Input>, Diagnostic> {
    let damaged = |error| archive.damaged("archive", error);
    let refusal = |message: &str| archive.error(message).hint("unpack it first");
    let file = File::open(&archive.path).map_err(|error| archive.unreadable(&error))?;
    let mut zip = zip::ZipArchive::new(BufReader::with_capacity(512, file)).map_err(damaged)?;
    if zip.has_duplicate_names() {
        return Err(refusal("two files in the archive have the same name"));
    }
    let mut inputs = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(damaged)?;
        let name = composed(&entry.name().map_err(damaged)?).replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | "." | "..")).collect();
        if !entry.is_file() || parts.iter().copied().any(is_hidden) {
            continue;
        }
        let (name, format) = (parts.join("/"), Name::new(&name).format);
        let compression = match entry.compression() {
            _ if entry.encrypted() => return Err(refusal("the archive has a password")),
            CompressionMethod::STORE => None,
            CompressionMethod::DEFLATE => Some(Compression::Deflate),
            CompressionMethod::BZIP2 => Some(Compression::Bzip2),
            CompressionMethod::ZSTD => Some(Compression::Zstd),
            _ => return Err(refusal(&format!("`{name}` is compressed by a method that cannot be read"))),
        };
        let start = entry.data_start().ok_or_else(|| archive.damaged("archive", "a file has no data"))?;
        let file = SourceFile {
            shown: joined(&archive.file.shown, &name),
            published: joined(&archive.file.published, &name),
            collection: Some(archive.file.collection.as_ref().unwrap_or(&archive.file.published).clone()),
            bytes: entry.compressed_size(),
        };
        let member = Some(Member { start, compression, unpacked_bytes: entry.size(), crc: entry.crc32() });
        inputs.push(Input { file, member, route: joined(&archive.route, &name), format, ..archive.clone() });
    }
    check_sizes(archive, &inputs)?;
    inputs.sort_by(|a, b| a.route.split('/').cmp(b.route.split('/')));
    Ok(inputs)
}

/// Each member is held to the limit on expansion as it is read, but many together could still pass it.
fn check_sizes(archive: &Input, members: &[Input]) -> Result<(), Diagnostic> {
    let sum = |size: fn(&Input) -> u64| members.iter().map(size).fold(0, u64::saturating_add);
    if sum(|member| member.file.bytes) > archive.file.bytes {
        return Err(archive.damaged("archive", "its files overlap"));
    }
    if sum(Input::metered_bytes) > archive.most_expanded_bytes() {
        return Err(archive.unreadable(&std::io::ErrorKind::FileTooLarge.into()));
    }
    Ok(())
}
