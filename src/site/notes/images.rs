//! The images that notes show, copied into the site under names that cannot clash.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use resvg::usvg::roxmltree::{Attribute, Document, Node, ParsingOptions};

use crate::diagnostic::Diagnostic;
use crate::section::prose;
use crate::settings::{ASSETS_FOLDER, default_id};

const EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "gif", "webp", "avif", "svg"];

/// An image in a note.
#[derive(Clone)]
pub struct Image {
    /// From the site's folder.
    pub name: String,
    pub description: String,
    pub title: String,
}

impl Image {
    /// For a page whose way up to the site is `root`.
    pub fn html(&self, root: &str) -> String {
        let name = &self.name;
        let [description, title] = [&self.description, &self.title].map(|text| prose::escape(text));
        let legend = if title.is_empty() { title } else { format!("<span class=\"small\">{title}</span>") };
        format!("<span class=\"image\"><img src=\"{root}{name}\" alt=\"{description}\">{legend}</span>")
    }
}

#[derive(Default)]
pub struct Images {
    /// By name in the site.
    pub files: BTreeMap<String, Vec<u8>>,
    pub named: Vec<PathBuf>,
}

impl Images {
    /// Takes in the image at `address` from `folder`, and returns its name in the site.
    pub fn add(&mut self, folder: &Path, address: &str) -> Result<String, Diagnostic> {
        let name = PathBuf::from(&*percent_decode_str(address).decode_utf8_lossy());
        let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if name.has_root() || !EXTENSIONS.contains(&extension.as_str()) {
            let hint = format!("give a path relative to these notes that ends in `.{}`", EXTENSIONS.join("`, `."));
            return Err(Diagnostic::new(format!("`{address}` cannot be an image of the site")).hint(hint));
        }
        let path = folder.join(&name);
        self.named.push(path.clone());
        let bytes = std::fs::read(&path).map_err(|error| {
            Diagnostic::new(format!("cannot read the image `{}`: {error}", path.display()))
                .hint("its path is relative to the file that holds these notes")
        })?;
        if extension == "svg" {
            require_no_script(&bytes).map_err(|why| {
                Diagnostic::new(format!("the image `{}` cannot be published: {why}", path.display()))
                    .hint("save it as plain SVG without scripts, or as PNG")
            })?;
        }
        let stem = default_id(&name.file_stem().unwrap_or_default().to_string_lossy(), &[]);
        let published = format!("{ASSETS_FOLDER}/images/{stem}-{}.{extension}", &blake3::hash(&bytes).to_hex()[..8]);
        self.files.insert(published.clone(), bytes);
        Ok(published)
    }
}

/// A page never runs an image's scripts, but a reader who follows a link to the image would, in the site's name.
fn require_no_script(svg: &[u8]) -> Result<(), String> {
    const ELEMENTS: [&str; 6] = ["script", "iframe", "frame", "object", "embed", "meta"];
    let is_active = |attribute: &Attribute| {
        // Browsers skip tabs and line ends within an address.
        let value = attribute.value().to_lowercase().replace(['\t', '\n', '\r', ' '], "");
        attribute.name().to_lowercase().starts_with("on") || value.contains("javascript:")
    };
    let active = |node: Node| {
        let element = Some(node.tag_name().name()).filter(|name| ELEMENTS.contains(&name.to_lowercase().as_str()));
        let style_sheet = node.pi().map(|instruction| instruction.target).filter(|&name| name == "xml-stylesheet");
        element.or(style_sheet).or_else(|| Some(node.attributes().find(is_active)?.name())).map(str::to_owned)
    };
    let text = String::from_utf8_lossy(svg);
    // A browser adds the attributes that this declares, and the parser here does not.
    if text.contains("<!ATTLIST") {
        return Err("its `<!ATTLIST` could hide a script".into());
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(&text, options).map_err(|error| format!("it is not XML ({error})"))?;
    document.descendants().find_map(active).map_or(Ok(()), |name| Err(format!("its `{name}` could run a script")))
}
