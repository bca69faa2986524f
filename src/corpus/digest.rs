//! The BLAKE3 digest of a file on disk, taken by all threads at once.

use std::fs::File;
use std::io::{self, Read};

/// Enough to share among threads, and little enough to stay in the processor's cache.
const BUFFER_BYTES: u64 = 4 << 20;

/// Hashes one buffer while it reads the next. A memory map would crash the process if the file were truncated
/// meanwhile.
pub(super) fn of_file(file: &File) -> io::Result<blake3::Hash> {
    let length = file.metadata()?.len();
    let mut hasher = blake3::Hasher::new();
    let mut current = Vec::with_capacity(length.min(BUFFER_BYTES) as usize);
    let mut next = Vec::with_capacity(length.saturating_sub(BUFFER_BYTES).min(BUFFER_BYTES) as usize);
    refill(&mut current, file)?;
    while !current.is_empty() {
        let (read, _) = rayon::join(|| refill(&mut next, file), || hasher.update_rayon(&current));
        read?;
        std::mem::swap(&mut current, &mut next);
    }
    Ok(hasher.finalize())
}

fn refill(buffer: &mut Vec<u8>, file: &File) -> io::Result<usize> {
    buffer.clear();
    file.take(BUFFER_BYTES).read_to_end(buffer)
}

#[cfg(test)]
mod tests {
    use std::io::{Seek, Write};

    use super::*;

    #[test]
    fn it_is_the_plain_digest_at_every_size() {
        for length in [0, 1, BUFFER_BYTES, BUFFER_BYTES + 1, 2 * BUFFER_BYTES, 3 * BUFFER_BYTES + 1025] {
            let bytes: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            let mut file = tempfile::tempfile().unwrap();
            file.write_all(&bytes).unwrap();
            file.rewind().unwrap();
            assert_eq!(of_file(&file).unwrap(), blake3::hash(&bytes));
        }
    }
}
