//! Finds a font for each piece of text: the embedded Noto Sans where it can, and otherwise one of the system's.
//!
//! The system's fonts are listed only once a character needs them. The choice among them depends on their names alone,
//! never on the order in which they were found.

mod advance;
mod script;
pub mod web;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::HashMap;
use resvg::usvg::fontdb::{self, Database, FaceInfo, ID, Source};
use resvg::usvg::{self, FontFamily, FontResolver};
use rustybuzz::{Direction, Face, ShapePlan, UnicodeBuffer, ttf_parser};

use crate::diagnostic::Diagnostic;
pub use advance::Advance;
use script::Writing;
pub use script::{is_invisible, with_emoji_selectors};

pub const FAMILY: &str = "Noto Sans";
const REGULAR: &[u8] = include_bytes!("../../../themes/default/fonts/noto-sans-regular.ttf");
const BOLD: &[u8] = include_bytes!("../../../themes/default/fonts/noto-sans-bold.ttf");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Weight {
    Regular,
    Bold,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Font {
    Embedded,
    /// By family name.
    System(Arc<str>),
    Missing,
}

struct Embedded {
    id: ID,
    face: Face<'static>,
    /// Making a plan costs more than shaping a word with it.
    plan: OnceLock<ShapePlan>,
}

pub struct Fonts {
    embedded: [Embedded; 2],
    embedded_only: Arc<Database>,
    /// The embedded fonts under the same ids, then the system's.
    all: OnceLock<Arc<Database>>,
    by_cluster: Mutex<HashMap<String, Font>>,
    /// The lowest character that each script lacks.
    missing: Mutex<BTreeMap<Writing, char>>,
}

/// These locks guard caches, which a panic elsewhere leaves valid.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Fonts {
    pub fn new() -> Self {
        let mut database = Database::new();
        let embedded = [REGULAR, BOLD].map(|data| Embedded {
            id: database.load_font_source(Source::Binary(Arc::new(data)))[0],
            face: Face::from_slice(data, 0).expect("the embedded fonts are valid"),
            plan: OnceLock::new(),
        });
        let (by_cluster, missing) = Default::default();
        Self { embedded, embedded_only: Arc::new(database), all: OnceLock::new(), by_cluster, missing }
    }

    /// As on a machine that has no fonts.
    #[cfg(test)]
    pub fn without_system() -> Self {
        let fonts = Self::new();
        fonts.all.get_or_init(|| fonts.embedded_only.clone());
        fonts
    }

    fn all(&self) -> &Arc<Database> {
        self.all.get_or_init(|| {
            let mut database = Database::clone(&self.embedded_only);
            database.load_system_fonts();
            Arc::new(database)
        })
    }

    fn system_faces(&self) -> impl Iterator<Item = &FaceInfo> {
        let is_system = |face: &&FaceInfo| self.embedded.iter().all(|embedded| embedded.id != face.id);
        self.all().faces().filter(is_system).filter(|face| face.style == fontdb::Style::Normal)
    }

    /// The face of a system family that is nearest to `weight`.
    fn system_face(&self, family: &str, weight: Weight) -> Option<ID> {
        let wanted = if weight == Weight::Bold { 700 } else { 400 };
        let faces = self.system_faces().filter(|face| family_of(face) == family);
        let distance = |face: &FaceInfo| (face.stretch != fontdb::Stretch::Normal, face.weight.0.abs_diff(wanted));
        faces.min_by_key(|face| (distance(face), &face.post_script_name)).map(|face| face.id)
    }

    /// The font for one grapheme cluster.
    pub fn choose(&self, cluster: &str) -> Font {
        let writing = Writing::of(cluster);
        if writing != Writing::Emoji && has_all(&self.embedded[0].face, cluster) {
            return Font::Embedded;
        }
        if let Some(font) = locked(&self.by_cluster).get(cluster) {
            return font.clone();
        }
        let font = self.search(cluster, writing).unwrap_or_else(|| self.give_up(cluster, writing));
        locked(&self.by_cluster).insert(cluster.into(), font.clone());
        font
    }

    fn search(&self, cluster: &str, writing: Writing) -> Option<Font> {
        let preferred = writing.families();
        let mut families: Vec<&str> = self.system_faces().map(family_of).collect();
        // A "last resort" font claims every character and draws boxes.
        families.retain(|family| !family.starts_with('.') && !family.replace(' ', "").contains("LastResort"));
        families.sort_by_cached_key(|&family| {
            let rank = preferred.iter().position(|name| name == family).unwrap_or(preferred.len());
            (rank, !family.starts_with(FAMILY), !family.contains("Sans"), family)
        });
        families.dedup();
        families.into_iter().find(|family| self.family_has(family, cluster)).map(|family| Font::System(family.into()))
    }

    fn give_up(&self, cluster: &str, writing: Writing) -> Font {
        let Some(lacking) = cluster.chars().find(|&c| !has(&self.embedded[0].face, c)) else {
            return Font::Embedded;
        };
        locked(&self.missing).entry(writing).and_modify(|lowest| *lowest = lacking.min(*lowest)).or_insert(lacking);
        Font::Missing
    }

    fn family_has(&self, family: &str, text: &str) -> bool {
        let covers = |data: &[u8], index| ttf_parser::Face::parse(data, index).is_ok_and(|face| has_all(&face, text));
        self.system_face(family, Weight::Regular).and_then(|id| self.all().with_face_data(id, covers)) == Some(true)
    }

    /// Measures `text`, all of which runs one way and is in `font`.
    pub fn advance(&self, text: &str, font: &Font, weight: Weight, right_to_left: bool) -> Advance {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(if right_to_left { Direction::RightToLeft } else { Direction::LeftToRight });
        let shape = |face: &Face, buffer| Advance::of(text, face, &rustybuzz::shape(face, &[], buffer));
        let Embedded { face, plan, .. } = &self.embedded[weight as usize];
        let measured = match font {
            Font::Embedded if text.is_ascii() && !right_to_left => {
                let latin = rustybuzz::script::LATIN;
                let plan = plan.get_or_init(|| ShapePlan::new(face, Direction::LeftToRight, Some(latin), None, &[]));
                buffer.set_script(latin);
                Some(Advance::of(text, face, &rustybuzz::shape_with_plan(face, plan, buffer)))
            }
            Font::Embedded => Some(shape(face, buffer)),
            Font::System(family) => self.system_face(family, weight).and_then(|id| {
                self.all().with_face_data(id, |data, index| Some(shape(&Face::from_slice(data, index)?, buffer)))?
            }),
            Font::Missing => None,
        };
        measured.unwrap_or_else(|| Advance::estimate(text))
    }

    /// Options under which `usvg` draws with the fonts that text was measured in.
    pub fn usvg_options(&self) -> usvg::Options<'_> {
        let select_font = move |font: &usvg::Font, database: &mut Arc<Database>| {
            let weight = if font.weight() >= 600 { Weight::Bold } else { Weight::Regular };
            let system = match font.families().first() {
                Some(FontFamily::Named(family)) if family != FAMILY => self.lend(family, weight, database),
                _ => None,
            };
            system.or(Some(self.embedded[weight as usize].id))
        };
        // Reached for letters that the system's Noto Sans has and the embedded one, of the same name, lacks.
        let select_fallback = move |c: char, tried: &[ID], database: &mut Arc<Database>| {
            let Font::System(family) = self.choose(c.encode_utf8(&mut [0; 4])) else { return None };
            let weight = if tried.contains(&self.embedded[1].id) { Weight::Bold } else { Weight::Regular };
            self.lend(&family, weight, database).filter(|id| !tried.contains(id))
        };
        usvg::Options {
            fontdb: self.embedded_only.clone(),
            font_resolver: FontResolver {
                select_font: Box::new(select_font),
                select_fallback: Box::new(select_fallback),
            },
            ..usvg::Options::default()
        }
    }

    fn lend(&self, family: &str, weight: Weight, database: &mut Arc<Database>) -> Option<ID> {
        *database = self.all().clone();
        self.system_face(family, weight)
    }

    pub fn missing(&self) -> Vec<Diagnostic> {
        locked(&self.missing).iter().map(|(writing, &example)| writing.missing(example)).collect()
    }
}

fn family_of(face: &FaceInfo) -> &str {
    face.families.first().map_or("", |(name, _)| name)
}

fn has(face: &ttf_parser::Face, c: char) -> bool {
    face.glyph_index(c).is_some() || is_invisible(c)
}

fn has_all(face: &ttf_parser::Face, text: &str) -> bool {
    text.chars().all(|c| has(face, c))
}
