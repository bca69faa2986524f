//! The `inputs` of `results.json`. What a private analysis reads is listed without the names of a folder's files.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::study::InputFile;

/// A file, or all the files of a folder, a glob or an archive.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, serde::Deserialize)]
pub struct Input {
    pub path: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub files: Option<usize>,
    /// Of a private word list, instead of its size and digest, against which a guess at its words could be checked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blake3: Option<String>,
}

impl Input {
    pub fn of_file(file: &InputFile) -> Self {
        Self { path: file.path.clone(), bytes: Some(file.bytes), blake3: Some(file.blake3.clone()), ..Self::default() }
    }

    /// Its digest is that of its files' digests, in hexadecimal and in order. Their names are no part of it.
    pub fn of_collection(path: &str, files: &[Input]) -> Self {
        let mut digests: Vec<&str> = files.iter().filter_map(|file| file.blake3.as_deref()).collect();
        digests.sort_unstable();
        Self {
            path: path.to_owned(),
            files: Some(files.len()),
            entries: None,
            bytes: Some(files.iter().filter_map(|file| file.bytes).fold(0, u64::saturating_add)),
            blake3: Some(blake3::hash(digests.concat().as_bytes()).to_hex().to_string()),
        }
    }
}

/// `files` in the order of their paths, with only the outline of those that `is_private` holds for.
pub fn listed(files: &[InputFile], is_private: impl Fn(&InputFile) -> bool) -> Vec<Input> {
    let (mut inputs, mut collections) = (Vec::new(), BTreeMap::<&str, Vec<Input>>::new());
    for file in files {
        match (is_private(file), file.entries, &file.collection) {
            (true, Some(_), _) => {
                inputs.push(Input { path: file.private_name().to_owned(), entries: file.entries, ..Input::default() });
            }
            (true, None, Some(collection)) => collections.entry(collection).or_default().push(Input::of_file(file)),
            _ => inputs.push(Input::of_file(file)),
        }
    }
    inputs.extend(collections.into_iter().map(|(path, files)| Input::of_collection(path, &files)));
    inputs.sort();
    inputs.dedup();
    inputs
}
