//! Keeps the tapes of a study's last build, so that the next tokenises only the files that have changed.
//!
//! A study has three files in the cache's folder. `NAME.tape` only grows, and holds each frame's block. `NAME.index`
//! is replaced whole, and holds the vocabulary and where each input file's blocks lie. `NAME.lock` keeps out a second
//! writer. A file's blocks are used only if the program, the settings, the file's name and the digest of its whole
//! content are the same, and their checksums hold. Nothing here is ever an error: whatever fails is a miss.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::recording::{FileRecord, FrameRecord};
use super::store::Store;
use crate::diagnostic::Diagnostic;
use crate::strings::Strings;

/// Beside the manifest.
const FOLDER: &str = ".shiftreport-cache";

/// What tells Git and backup programs to pass over the folder.
const MARKERS: [(&str, &str); 2] =
    [(".gitignore", "*\n"), ("CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55\n")];

/// The extensions of the files that hold a study's cache, besides its lock.
const KINDS: [&str; 3] = ["tape", "index", "new"];

/// Whose cache to use, and how.
#[derive(Clone, Copy)]
pub struct CacheUse<'a> {
    pub manifest: &'a Path,
    /// A command that reads only some of a study's corpora takes what is there, and leaves the rest as it is.
    pub may_write: bool,
}

/// A digest of all but its content that decides what a file's blocks hold.
pub type FileKey = u128;

#[derive(Default, Serialize, Deserialize)]
pub struct Index {
    /// Its ids are those of every block. It may have tokens that only earlier versions of a file had.
    pub tokens: Strings,
    /// How many tokens there were when the cache was last started afresh.
    first_tokens: usize,
    tape_bytes: u64,
    files: HashMap<FileKey, Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    digest: [u8; 32],
    frames: Vec<Stored>,
}

/// Where a frame lies in the tape file: its packed ids, and then the rest of its record.
#[derive(Clone, Serialize, Deserialize)]
pub struct Stored {
    place: Range<u64>,
    id_bytes: usize,
    checksum: u64,
}

impl Stored {
    /// Adds `record`, whose packed ids are in `bytes`, to the file of `store`.
    pub fn append(store: &Store, record: &FrameRecord, bytes: &mut Vec<u8>) -> Result<Self, Diagnostic> {
        let id_bytes = bytes.len();
        postcard::to_io(record, &mut *bytes).map_err(|error| Diagnostic::new(error.to_string()))?;
        let stored = Self { place: store.append(bytes)?, id_bytes, checksum: xxh3_64(bytes) };
        bytes.truncate(id_bytes);
        Ok(stored)
    }

    pub fn ids(&self) -> Range<u64> {
        self.place.start..self.place.start + self.id_bytes as u64
    }

    fn load(&self, store: &Store, room: &mut Vec<u8>) -> Option<FrameRecord> {
        let bytes = store.read(&self.place, room).ok().filter(|bytes| xxh3_64(bytes) == self.checksum)?;
        let (ids, rest) = bytes.split_at_checked(self.id_bytes)?;
        let mut record: FrameRecord = postcard::from_bytes(rest).ok()?;
        (record.block.ids, record.stored) = (store.keep(ids, Some(self.ids())).ok()?, Some(self.clone()));
        Some(record)
    }
}

impl Index {
    /// A file's record, if it is here whole. `digest` is asked for only then.
    pub fn find(&self, key: FileKey, digest: impl Fn() -> Option<blake3::Hash>, store: &Store) -> Option<FileRecord> {
        let entry = self.files.get(&key)?;
        let digest = digest().filter(|digest| *digest == entry.digest)?;
        let frames = entry.frames.par_iter().map_init(Vec::new, |room, stored| stored.load(store, room));
        Some(FileRecord { frames: frames.collect::<Option<_>>()?, digest, was_cached: true })
    }

    /// Whether so little of the cache is still `found` of use that it should start afresh, which bounds its size.
    pub fn is_spent<'a>(&self, found: impl Iterator<Item = &'a FileRecord>) -> bool {
        const TOKENS_NOT_WORTH_IT: usize = 100_000;
        let stored = found.flat_map(|file| &file.frames).flat_map(|frame| &frame.stored);
        let used_bytes: u64 = stored.map(|stored| stored.place.end - stored.place.start).sum();
        2 * used_bytes <= self.tape_bytes || self.tokens.len() > 2 * self.first_tokens + TOKENS_NOT_WORTH_IT
    }
}

pub struct TapeCache {
    folder: PathBuf,
    name: String,
    /// Held by a writer.
    _lock: Option<File>,
}

impl TapeCache {
    pub fn open(CacheUse { manifest, may_write }: CacheUse) -> Option<Self> {
        let (folder, name) = (manifest.with_file_name(FOLDER), manifest.file_name()?.to_str()?.to_owned());
        let cache = Self { folder, name, _lock: None };
        Some(Self { _lock: may_write.then(|| cache.claim()).transpose().ok()?, ..cache })
    }

    fn path(&self, kind: &str) -> PathBuf {
        self.folder.join(format!("{}.{kind}", self.name))
    }

    /// Opens one of the cache's files, but never through a link.
    fn file(&self, kind: &str, may_write: bool) -> io::Result<File> {
        let path = self.path(kind);
        if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
            return Err(io::ErrorKind::InvalidInput.into());
        }
        File::options().read(true).write(may_write).create(may_write).truncate(false).open(path)
    }

    fn claim(&self) -> io::Result<File> {
        let mut builder = fs::DirBuilder::new();
        // The text can be read back from its tape.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&self.folder)?;
        for (name, text) in MARKERS {
            let path = self.folder.join(name);
            if fs::read(&path).ok().is_none_or(|found| found != text.as_bytes()) {
                let _ = fs::remove_file(&path);
                File::create_new(path)?.write_all(text.as_bytes())?;
            }
        }
        let lock = self.file("lock", true)?;
        lock.try_lock()?;
        Ok(lock)
    }

    /// What the last build left, if it is sound and this program's.
    pub fn load(&self, budget_bytes: u64) -> Option<(Index, Store)> {
        let mut bytes = Vec::new();
        io::Read::read_to_end(&mut self.file("index", false).ok()?, &mut bytes).ok()?;
        let (rest, _) = bytes.split_last_chunk().filter(|(rest, sum)| seal(rest) == **sum)?;
        let index: Index = postcard::from_bytes(rest).ok()?;
        let tape = self.file("tape", self._lock.is_some()).ok()?;
        // What a build that was killed left after the end is written over.
        let store = Store::continuing(tape, index.tape_bytes, budget_bytes);
        Some((index, store)).filter(|(index, _)| self.file_bytes("tape") >= index.tape_bytes)
    }

    fn file_bytes(&self, kind: &str) -> u64 {
        self.path(kind).metadata().map_or(0, |found| found.len())
    }

    /// Empties this study's cache, and removes those whose manifests are gone.
    pub fn clear(&self) {
        for path in fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let (Some(name), Some(kind)) = (path.file_stem(), path.extension()) else { continue };
            let is_orphan = !self.folder.with_file_name(name).exists();
            let is_ours = KINDS.iter().any(|own| kind == *own);
            if is_ours && (is_orphan || name == &*self.name) || kind == "lock" && is_orphan {
                let _ = fs::remove_file(path);
            }
        }
    }

    pub fn start_afresh(&self, budget_bytes: u64) -> Option<(Index, Store)> {
        self.clear();
        Some((Index::default(), Store::continuing(self.file("tape", true).ok()?, 0, budget_bytes)))
    }

    /// Makes the index that of `files`, whose frames are all in the first `tape_bytes` of the tape file.
    pub fn save<'a>(
        &self,
        index: &mut Index,
        files: impl Iterator<Item = (FileKey, &'a FileRecord)>,
        tape_bytes: u64,
    ) -> io::Result<()> {
        let entry = |file: &FileRecord| Entry {
            digest: file.digest.into(),
            frames: file.frames.iter().filter_map(|frame| frame.stored.clone()).collect(),
        };
        if index.tape_bytes == 0 {
            index.first_tokens = index.tokens.len();
        }
        (index.files, index.tape_bytes) = (files.map(|(key, file)| (key, entry(file))).collect(), tape_bytes);
        let mut bytes = postcard::to_stdvec(index).map_err(io::Error::other)?;
        bytes.extend(seal(&bytes));
        let _ = fs::remove_file(self.path("new"));
        File::create_new(self.path("new"))?.write_all(&bytes)?;
        // Renaming over a file makes some systems wait for the disk, and a missing index is only a miss.
        let _ = fs::remove_file(self.path("index"));
        fs::rename(self.path("new"), self.path("index"))
    }
}

/// Removes the caches of all studies in the folder of `manifest`, to make room. Returns whether there was any.
pub fn discard_cache(manifest: &Path) -> bool {
    let folder = manifest.with_file_name(FOLDER);
    let mut has_removed = false;
    for path in fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path()) {
        let is_marker = MARKERS.iter().any(|(name, _)| path.ends_with(name));
        let is_cache = path.extension().is_some_and(|kind| kind == "lock" || KINDS.iter().any(|own| kind == *own));
        if is_marker || is_cache {
            has_removed |= fs::remove_file(path).is_ok();
        }
    }
    let _ = fs::remove_dir(folder);
    has_removed
}

/// A checksum that only the same build of the program arrives at. A version number stays the same between releases.
/// The digest of our source changes with any edit, and the program's size with nearly any change of a library.
fn seal(bytes: &[u8]) -> [u8; 8] {
    let size = std::env::current_exe().and_then(fs::metadata).map_or(0, |program| program.len());
    xxh3_64(format!("{} {size} {}", env!("SOURCE_DIGEST"), xxh3_64(bytes)).as_bytes()).to_le_bytes()
}
