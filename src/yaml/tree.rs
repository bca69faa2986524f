//! Parses YAML into a tree that keeps each scalar as it was typed, with its position.
//!
//! The tree is built from the parser's events. `serde_yaml` forgets positions, turns `1.10` into `1.1`, confuses anchors
//! that are defined twice, and reads the whole text, however slowly, before any limit can apply.

use std::sync::Arc;

use super::events::{Event, Flaw, Kind, Parser, Position};
use crate::diagnostic::{Diagnostic, Place, require_at_most};
use crate::wording;

const MOST_DEPTH: usize = 128;
/// Both count what an alias stands for each time that it is used.
const MOST_VALUES: usize = 500_000;
const MOST_TEXT_BYTES: usize = 16 << 20;
/// The parser checks each `%TAG` line against all before it, and gives no event until the last.
const MOST_DIRECTIVES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Node {
    /// A list or map stands where its first scalar does, and a value with no scalar of its own at its key.
    pub place: Place,
    pub value: Value,
}

/// An alias shares its anchor's contents.
#[derive(Clone, Debug)]
pub enum Value {
    /// Nothing was written, as after `key:` or before an unquoted `#`. `null` and `~` are words like any other.
    Empty,
    Scalar(Arc<str>),
    List(Arc<[Node]>),
    /// Repeated keys are kept, for the reader to report.
    Map(Arc<[(Node, Node)]>),
}

pub fn parse(file: &str, source: &str) -> Result<Node, Diagnostic> {
    let start = Place { source: Some(Arc::from(source)), length: 1, ..Place::at(file, 1, 1) };
    let directives = source.matches("%TAG").count();
    require_at_most(MOST_DIRECTIVES, directives, "`%TAG` line")
        .map_err(|problem| problem.at(&start).hint("remove them"))?;
    let (parser, anchors) = (Parser::new(source), Default::default());
    Builder { parser, source, start, anchors, spent: Size::default() }.document()
}

/// How much there would be with every alias written out.
#[derive(Clone, Copy, Default)]
struct Size {
    values: usize,
    text_bytes: usize,
}

#[derive(Clone)]
struct Subtree {
    node: Node,
    size: Size,
    /// How many levels of lists and maps it has.
    height: usize,
}

struct Builder<'a> {
    parser: Parser<'a>,
    source: &'a str,
    start: Place,
    /// `None` until the anchor's value ends.
    anchors: foldhash::HashMap<String, Option<Subtree>>,
    spent: Size,
}

impl Builder<'_> {
    fn place(&self, (line, column): Position) -> Place {
        Place { line, column, ..self.start.clone() }
    }

    fn next(&mut self) -> Result<Event, Diagnostic> {
        self.parser.next().map_err(|flaw| match flaw {
            Flaw::Syntax(message, position) => syntax_error(&message, &self.place(position)),
            Flaw::Character(offset) => Diagnostic::new("YAML does not allow this control character")
                .at(&self.start.after(&self.source[..self.source.floor_char_boundary(offset)]))
                .hint("remove it, or write it as an escape such as `\\x07` in double quotes"),
        })
    }

    fn document(mut self) -> Result<Node, Diagnostic> {
        let is_blank = !matches!(self.next()?.kind, Kind::Document);
        let root = if is_blank { None } else { self.children(0)?.0.pop() };
        if let Event { kind: Kind::Document, position, .. } = self.next()? {
            let problem = Diagnostic::new("a second YAML document starts here").at(&self.place(position));
            return Err(problem.hint("remove the line `---`, or give each study a file of its own"));
        }
        let written = root.filter(|root| !matches!(root.value, Value::Empty));
        Ok(written.unwrap_or(Node { place: self.start, value: Value::Empty }))
    }

    /// The values up to the next end, which stand within `depth` lists and maps, and the greatest of their heights.
    fn children(&mut self, depth: usize) -> Result<(Vec<Node>, usize), Diagnostic> {
        let (mut nodes, mut height) = (Vec::new(), 0);
        while let Some(child) = self.subtree(depth)? {
            height = height.max(child.height);
            nodes.push(child.node);
        }
        Ok((nodes, height))
    }

    /// The next value, unless what holds it ends here.
    fn subtree(&mut self, depth: usize) -> Result<Option<Subtree>, Diagnostic> {
        let Event { kind, position, anchor, tag } = self.next()?;
        let (place, before, tag) = (self.place(position), self.spent, tag.unwrap_or_default());
        let text_bytes = match &kind {
            Kind::End | Kind::Document => return Ok(None),
            Kind::Alias(name) => return self.alias(name, depth, &place).map(Some),
            Kind::List | Kind::Map if depth == MOST_DEPTH => return Err(too_deep().at(&place)),
            _ if tag.starts_with('!') => {
                let problem = Diagnostic::new("YAML takes this for a tag, which a manifest has no use for").at(&place);
                return Err(problem.hint("put quotes around a value that starts with `!`"));
            }
            Kind::Scalar(text) => tag.len() + text.len(),
            _ => tag.len(),
        };
        self.spend(Size { values: 1, text_bytes }, &place)?;
        self.anchors.extend(anchor.clone().map(|anchor| (anchor, None)));
        let (node, height) = match kind {
            Kind::List => self.children(depth + 1).map(|(nodes, height)| (list(nodes, place), height + 1))?,
            Kind::Map => self.children(depth + 1).map(|(nodes, height)| (map(&nodes, place), height + 1))?,
            Kind::Scalar(text) => (scalar(&text, place), 0),
            _ => (Node { place, value: Value::Empty }, 0),
        };
        let size =
            Size { values: self.spent.values - before.values, text_bytes: self.spent.text_bytes - before.text_bytes };
        let subtree = Subtree { node, size, height };
        // A value within this one may have taken the anchor's name, and the later of the two holds.
        if let Some(slot) = anchor.and_then(|anchor| self.anchors.get_mut(&anchor)) {
            slot.get_or_insert_with(|| subtree.clone());
        }
        Ok(Some(subtree))
    }

    fn alias(&mut self, name: &str, depth: usize, place: &Place) -> Result<Subtree, Diagnostic> {
        let anchored = self.anchors.get(name).ok_or_else(|| syntax_error("unknown anchor", place))?;
        let fitting = anchored.clone().filter(|subtree| depth + subtree.height <= MOST_DEPTH);
        let subtree = fitting.ok_or_else(|| too_deep().at(place))?;
        self.spend(subtree.size, place).map(|()| subtree)
    }

    fn spend(&mut self, more: Size, place: &Place) -> Result<(), Diagnostic> {
        self.spent.values += more.values;
        self.spent.text_bytes += more.text_bytes;
        let fits = self.spent.values <= MOST_VALUES && self.spent.text_bytes <= MOST_TEXT_BYTES;
        if fits { Ok(()) } else { Err(too_large().at(place)) }
    }
}

fn scalar(text: &str, place: Place) -> Node {
    Node { place: Place { length: text.chars().count().max(1), ..place }, value: Value::Scalar(text.into()) }
}

fn list(items: Vec<Node>, place: Place) -> Node {
    Node { place: items.first().map_or(place, |first| first.place.clone()), value: Value::List(items.into()) }
}

/// `nodes` are keys and values in turn.
fn map(nodes: &[Node], place: Place) -> Node {
    let entry = |[key, value]: &[Node; 2]| {
        let place = match &value.value {
            Value::Empty => &key.place,
            Value::List(items) if items.is_empty() => &key.place,
            Value::Map(entries) if entries.is_empty() => &key.place,
            _ => &value.place,
        };
        (key.clone(), Node { place: place.clone(), value: value.value.clone() })
    };
    let entries = nodes.as_chunks().0.iter().map(entry).collect();
    Node { place: nodes.first().map_or(place, |first| first.place.clone()), value: Value::Map(entries) }
}

fn too_deep() -> Diagnostic {
    Diagnostic::new(format!("lists and maps are nested past the limit of {MOST_DEPTH} levels"))
        .hint("look for brackets that are never closed, or an alias within its own anchor")
}

fn too_large() -> Diagnostic {
    let (values, mebibytes) = (wording::counted(MOST_VALUES as f64, "value"), MOST_TEXT_BYTES >> 20);
    Diagnostic::new(format!("with its aliases written out, this is over the limit of {values} or {mebibytes} MiB"))
        .hint("move long word lists and scores to files of their own, and use fewer aliases")
}

fn syntax_error(message: &str, place: &Place) -> Diagnostic {
    let written =
        place.source.as_ref().and_then(|source| source.lines().nth(place.line as usize - 1)).unwrap_or_default();
    let hint = if written.contains('\u{a0}') {
        "this line has a no-break space, as text copied from a page often does; type an ordinary space instead"
    } else if written.trim_start_matches(' ').starts_with('\t') {
        "indent with spaces; YAML does not allow tabs"
    } else if message.contains("escape") {
        "put a regex or a Windows path in single quotes, where a backslash is an ordinary character"
    } else {
        "check the indentation and brackets, and put quotes around a value that holds `: ` or starts with `#`, `@` or \
         `*`"
    };
    Diagnostic::new(format!("this is not valid YAML: {message}")).at(place).hint(hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scalars(node: &Node) -> Vec<String> {
        match &node.value {
            Value::Empty => vec![format!("(empty) {}", node.place)],
            Value::Scalar(text) => vec![format!("{text} {}", node.place)],
            Value::List(items) => items.iter().flat_map(scalars).collect(),
            Value::Map(entries) => {
                entries.iter().flat_map(|(key, value)| [scalars(key), scalars(value)].concat()).collect()
            }
        }
    }

    #[test]
    fn scalars_keep_their_spelling_and_position() {
        let root = parse("s", "é: [1.10, null]\nb:\n  - #metoo\né: 'x y'\n").unwrap();
        let expected = ["é s:1:1", "1.10 s:1:5", "null s:1:11", "b s:2:1", "(empty) s:3:4", "é s:4:1", "x y s:4:4"];
        assert_eq!(scalars(&root), expected);
    }

    #[test]
    fn an_alias_stands_for_the_latest_anchor_of_its_name() {
        let root = parse("s", "[&a 1, &a 2, *a, &b 3, &c [&c 4], *c]").unwrap();
        assert_eq!(scalars(&root), ["1 s:1:2", "2 s:1:8", "2 s:1:8", "3 s:1:18", "4 s:1:28", "4 s:1:28"]);
    }

    #[test]
    fn only_real_brackets_count_as_nesting() {
        let nested = |depth: usize, inner: &str| format!("{}{inner}{}", "[".repeat(depth), "]".repeat(depth));
        let aliased = |depth| format!("[&a {}, {}]", nested(100, "x"), nested(depth, "*a"));
        assert!(
            parse("s", &nested(128, &format!("'{}'", "[".repeat(2000)))).is_ok() && parse("s", &aliased(27)).is_ok()
        );
        for source in [nested(129, "x"), aliased(28)] {
            assert_eq!(parse("s", &source).unwrap_err().message, too_deep().message);
        }
    }

    #[test]
    fn what_a_manifest_has_no_use_for_is_refused_where_it_stands() {
        for (source, place, words) in [
            ("a: 1\n---\nb: 2", "s:2:1", "second YAML document"),
            ("a: !b c", "s:1:4", "a tag"),
            ("a: *b", "s:1:4", "unknown anchor"),
            ("a: [b,\n c\nd: e", "s:1:4", "expected ',' or ']'"),
        ] {
            let error = parse("s", source).unwrap_err();
            assert!(error.message.contains(words), "{error}");
            assert_eq!(error.place.unwrap().to_string(), place);
        }
        for blank in ["", "# a comment", "---\n"] {
            assert_eq!(scalars(&parse("s", blank).unwrap()), ["(empty) s:1:1"]);
        }
    }

    #[test]
    fn a_syntax_error_has_its_position_and_a_remedy() {
        let error = parse("s", "a: 1\nb: \"\\d+\"\n").unwrap_err();
        assert_eq!(error.place.unwrap().to_string(), "s:2:5");
        assert!(error.hint.unwrap().contains("single quotes"));
    }
}
