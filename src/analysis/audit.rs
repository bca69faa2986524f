//! Looks behind each bar of a comparison: how many documents use its term, whether one source or a name explains it,
//! and what a few of its uses say.

use std::sync::Arc;

use foldhash::HashMap;

use super::counter::{Counted, Counter};
use super::pair::Shifter;
use super::privacy::{self, Mask};
use super::{Audit, Bar, Flag, FlagKind, Quotation};
use crate::corpus::Documents;
use crate::counts::{self, Counts, Destination, FEWEST_UNITS, Finder, Selected, Usage, Use};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::manifest::file_name_of;
use crate::passages::{self, Excerpt};
use crate::text::{TokenClass, normalize};
use crate::wording::without_contacts;

/// A source is flagged from this share of a term's uses, if it has under half that share of the text.
const DOMINANT: f64 = 0.5;
/// A term is flagged as a name from this share of capitalised uses, if most of them are inside a sentence.
const NAME_SHARE: f64 = 0.15;
/// Fewer uses than this show nothing.
const FEWEST_USES: f64 = 5.0;
/// How many uses are quoted from each side, for how many bars of a figure.
const QUOTED: [usize; 2] = [3, 60];

/// `figures` has the bars of each of `shifters`.
pub fn add_audits(counter: &Counter, shifters: &[Shifter], figures: &mut [Vec<Bar>]) -> Result<(), Diagnostics> {
    // Each table is replayed once, for the bars of all its measures.
    let mut tables: Vec<(&Arc<Counted>, Vec<_>)> = Vec::new();
    for (index, (shifter, figure)) in shifters.iter().zip(&*figures).enumerate() {
        for (number, bar) in figure.iter().enumerate() {
            let counted = shifter
                .bigrams
                .as_ref()
                .filter(|_| bar.term.n == 2)
                .map_or(&shifter.counted, |bigrams| &bigrams.counted);
            match tables.iter_mut().find(|(known, _)| Arc::ptr_eq(known, counted)) {
                Some((_, bars)) => bars.push((index, number)),
                None => tables.push((counted, vec![(index, number)])),
            }
        }
    }
    for (counted, bars) in tables {
        let term_of = |figures: &[Vec<Bar>], &(index, number): &(usize, usize)| figures[index][number].term.row.term;
        let mut terms: Vec<u32> = bars.iter().map(|bar| term_of(figures, bar)).collect();
        terms.sort_unstable();
        terms.dedup();
        let audits = Auditor::new(counter, counted, &terms)?.audits()?;
        for at @ (index, number) in bars {
            let mut audit = terms.binary_search(&term_of(figures, &at)).ok().and_then(|slot| audits[slot].clone());
            if let Some(audit) = audit.as_mut().filter(|_| number >= QUOTED[1]) {
                audit.excerpts = Default::default();
            }
            figures[index][number].audit = audit;
        }
    }
    Ok(())
}

struct Auditor<'a> {
    counter: &'a Counter<'a>,
    counted: &'a Counted,
    corpora: &'a [Selected],
    terms: &'a [u32],
    is_private: bool,
    mask: Option<Mask<'a>>,
    /// For each side and slot.
    usages: Vec<Vec<Usage>>,
    /// For each slot, the uses of all its spellings and of the capitalised ones.
    spellings: Vec<[f64; 2]>,
}

impl<'a> Auditor<'a> {
    fn new(counter: &'a Counter, counted: &'a Counted, terms: &'a [u32]) -> Result<Self, Diagnostics> {
        let (table, tokens) = (&counted.table, &counter.library.tokens);
        let (mut is_capitalised, mut spellings) = (vec![false; tokens.len()], vec![[0.0; 2]; terms.len()]);
        for (token, count) in counted.divided.tokens.bins.iter().flat_map(Counts::iter).filter(|_| table.terms.n == 1) {
            if let Some((word, slot)) =
                table.terms.words.of(token).and_then(|word| Some((word, terms.binary_search(&word).ok()?)))
            {
                let holds = |text| TokenClass::Capitalized.holds(text);
                is_capitalised[token as usize] = holds(tokens.get(token)) && !holds(table.terms.words.name(word));
                spellings[slot][0] += count.round();
                spellings[slot][1] += count.round() * f64::from(is_capitalised[token as usize]);
            }
        }
        let usages = counts::usages(&table.division, &table.terms, terms, &is_capitalised, counter.library.seed())?;
        let (is_private, mask) = (counter.screen(&counted.divided)?.is_private(), counter.mask(counted)?);
        Ok(Self { counter, counted, corpora: &counted.divided.corpora, terms, is_private, mask, usages, spellings })
    }

    fn audits(&self) -> Result<Vec<Option<Audit>>, Diagnostic> {
        let is_counts = self.corpora.iter().any(|corpus| corpus.weights.is_some());
        let by_unit = self.by_unit(is_counts)?;
        let (names, excerpts) = (self.names()?, self.excerpts()?);
        let knows_case = self.spellings.iter().any(|[_, capitalised]| *capitalised > 0.0);
        let audit = |(slot, (name, excerpts)): (usize, (Option<Flag>, _))| {
            let usages = [&self.usages[0][slot], &self.usages[1][slot]];
            let side = usize::from(usages[1].largest.0 > usages[0].largest.0);
            let (mut documents, mut largest) = (usages.map(|usage| usage.documents), usages[side].largest.0);
            let units = by_unit.as_ref().map(|by_unit| &by_unit[slot]);
            if is_counts {
                (documents, largest) = units.map(|units| (units.units, units.largest.0))?;
            }
            let uses = usages[0].count + usages[1].count;
            let source =
                self.repeated(slot, uses).or_else(|| self.one_document(slot, side, uses).filter(|_| !is_counts));
            let source = source.or_else(|| self.one_unit(slot, units?, uses)).filter(|_| uses >= FEWEST_USES);
            let [all, capitalised] = self.spellings[slot];
            let capitalised = (knows_case && all > 0.0).then(|| capitalised / all);
            Some(Audit {
                documents,
                largest_document: largest / uses,
                capitalised,
                flags: source.into_iter().chain(name).collect(),
                excerpts,
            })
        };
        Ok(names.into_iter().zip(excerpts).enumerate().map(audit).collect())
    }

    fn term(&self, slot: usize) -> String {
        self.counted.table.terms.name(self.terms[slot]).into_owned()
    }

    /// Where a use is, as far as the site may say: a private analysis names a folder, and none of its files.
    fn source(&self, corpus: &Selected, at: &Use) -> Source {
        let tape = &corpus.selection.tape;
        match &tape.source.files[tape.locate(at.document).0.file].collection {
            Some(collection) if self.is_private => Source::Collection(without_contacts(collection)),
            _ => Source::File(without_contacts(&source_of(corpus, at))),
        }
    }

    fn is_dominant(&self, share: f64, share_of_text: f64) -> bool {
        share >= DOMINANT && share_of_text < share / 2.0
    }

    fn exclusion(&self, slot: usize) -> String {
        format!("text: {{exclude: [{}]}}", quoted(&self.term(slot)))
    }

    fn one_document(&self, slot: usize, side: usize, uses: f64) -> Option<Flag> {
        let (count, at) = (self.usages[side][slot].largest.0, self.usages[side][slot].largest.1.as_ref()?);
        let (corpus, losses) = (&self.corpora[side], &self.counted.table.losses[side]);
        let share_of_text = (at.tokens.end - at.tokens.start) as f64 / losses.tokens;
        if (corpus.ledger.kept as usize) < FEWEST_UNITS || !self.is_dominant(count / uses, share_of_text) {
            return None;
        }
        let spec = &corpus.fields.corpus;
        let is_file = corpus.ledger.noun == "file"
            && spec.read.documents.as_ref().is_none_or(|kind| kind.value == Documents::File);
        let culprit = match self.source(corpus, at) {
            Source::File(file) => Some(file),
            Source::Collection(_) => None,
        };
        let plain_name =
            culprit.as_ref().filter(|name| is_file && name.matches('.').count() == 1 && !name.contains('…'));
        let (fix, corpus) = match plain_name.and_then(|name| name.split('.').next()) {
            Some(file) => (format!("where: {{file: {{not: {}}}}}", quoted(file)), Some(spec.name.clone())),
            None => (self.exclusion(slot), None),
        };
        Some(Flag { kind: FlagKind::OneDocument, share: count / uses, culprit, fix, corpus })
    }

    /// Whether most uses are in copies of one text, judged from the sample of the side that has more.
    fn repeated(&self, slot: usize, uses: f64) -> Option<Flag> {
        const FEWEST_COPIES: usize = 3;
        let side = usize::from(self.usages[1][slot].count > self.usages[0][slot].count);
        let usage = &self.usages[side][slot];
        let mut copies = HashMap::<u64, Vec<usize>>::default();
        usage.sample.iter().for_each(|sampled| {
            copies.entry(sampled.text.unwrap_or(sampled.at.document as u64)).or_default().push(sampled.at.document)
        });
        let distinct = |documents: &Vec<usize>| documents.iter().collect::<foldhash::HashSet<_>>().len();
        let most = copies.values().filter(|documents| distinct(documents) >= FEWEST_COPIES).map(Vec::len).max()?;
        let share = most as f64 / usage.sample.len() as f64 * usage.count / uses;
        let corpus = &self.corpora[side].fields.corpus;
        // Copies that differ in a link or in punctuation outlast `drop_duplicates`.
        let (fix, name) = if corpus.drops_duplicates() {
            (self.exclusion(slot), None)
        } else {
            ("drop_duplicates: true".into(), Some(corpus.name.clone()))
        };
        (share >= DOMINANT && self.corpora[side].weights.is_none()).then_some(Flag {
            kind: FlagKind::RepeatedText,
            share,
            culprit: None,
            fix,
            corpus: name,
        })
    }

    /// For each slot, how it is spread over the units, if they are not simply the documents.
    fn by_unit(&self, is_counts: bool) -> Result<Option<Vec<UnitUsage>>, Diagnostic> {
        if !is_counts
            && self.counter.library.inputs.study.uncertainty.is_none()
            && self.corpora.iter().all(|corpus| corpus.fields.corpus.unit.is_none())
        {
            return Ok(None);
        }
        let (units, table) = (self.counted.divided.units()?, &self.counted.table);
        if units.fields.iter().all(Option::is_none) && (!is_counts || units.counts.iter().all(|&count| count < 2)) {
            return Ok(None);
        }
        let bin_of =
            |member: &counts::Member| Destination::Bin(2 * units.of(member.corpus, member.document) + member.bin);
        let division = table.division.rebinned(2 * units.total, bin_of);
        let sizes = division.sum_by_bin(|member| member.tokens() as f64 * member.weight);
        let mut found = vec![UnitUsage::default(); self.terms.len()];
        for (bin, counts) in Finder::new(&table.terms, self.terms).recount(&division)?.iter().enumerate() {
            for (slot, count) in counts.iter() {
                let usage = &mut found[slot as usize];
                usage.units[bin % 2] += 1;
                if count > usage.largest.0 {
                    usage.largest = (count, bin);
                    usage.share_of_text = sizes[bin] / table.losses[bin % 2].tokens;
                }
            }
        }
        Ok(Some(found))
    }

    fn one_unit(&self, slot: usize, usage: &UnitUsage, uses: f64) -> Option<Flag> {
        let (units, (count, bin)) = (self.counted.divided.units().ok()?, usage.largest);
        let (side, unit) = (bin % 2, bin / 2);
        let (corpus, field) = (&self.corpora[side].fields.corpus, units.fields[side].as_ref()?);
        if units.counts[side] < FEWEST_UNITS || !self.is_dominant(count / uses, usage.share_of_text) {
            return None;
        }
        // A unit is often a person, who is named only where the corpus may be quoted.
        let name = (corpus.excerpts && unit < units.names.len()).then(|| units.names.get(unit as u32));
        let culprit = name.map(|name| privacy::public_name(name, &self.counted.text));
        let (fix, corpus) = match name.filter(|&name| culprit.as_deref() == Some(name)) {
            Some(name) => {
                (format!("where: {{{}: {{not: {}}}}}", quoted(field), quoted(name)), Some(corpus.name.clone()))
            }
            None => (self.exclusion(slot), None),
        };
        Some(Flag { kind: FlagKind::OneUnit, share: count / uses, culprit, fix, corpus })
    }

    /// For each slot, a flag if its capitals are too often inside a sentence to be those of an ordinary word.
    fn names(&self) -> Result<Vec<Option<Flag>>, Diagnostic> {
        const FEWEST_SEEN: usize = 3;
        let share = |slot: usize| self.spellings[slot][1] / self.spellings[slot][0];
        let suspects = |side: usize| {
            let slots = (0..self.terms.len()).filter(|&slot| share(slot) >= NAME_SHARE);
            cheapest(
                &self.corpora[side],
                slots.flat_map(|slot| self.usages[side][slot].capitalised.iter().map(move |at| (slot, at))).collect(),
            )
        };
        let mut seen = vec![Vec::new(); self.terms.len()];
        for side in (0..2).filter(|&side| self.corpora[side].weights.is_none()) {
            self.quote(side, &suspects(side))?.into_iter().for_each(|(slot, _, excerpt)| seen[slot].push(excerpt));
        }
        let flag = |(slot, seen): (usize, Vec<Excerpt>)| {
            // `I` and shouting have capitals of their own.
            let is_name =
                |excerpt: &&Excerpt| !excerpt.opens && excerpt.term.chars().nth(1).is_some_and(char::is_lowercase);
            let names: Vec<&Excerpt> = seen.iter().filter(is_name).collect();
            let is_mostly = names.len() >= FEWEST_SEEN && 2 * names.len() >= seen.len();
            let spelling = names.first().filter(|_| is_mostly)?.term.trim_matches(|c: char| !c.is_alphanumeric());
            // A token that was respelt is quoted with whatever is joined to it, which may be withheld.
            let fix = if self.is_private && self.counted.text.tokenizing.tokens(spelling) != [normalize(spelling)] {
                self.exclusion(slot)
            } else {
                format!("text: {{remove: [{}]}}", quoted(&format!(r"\b{}\b", regex::escape(spelling))))
            };
            Some(Flag { kind: FlagKind::Name, share: share(slot), culprit: None, fix, corpus: None })
        };
        Ok(seen.into_iter().enumerate().map(flag).collect())
    }

    /// For each slot, seeded uses from different documents of each side that may be quoted.
    fn excerpts(&self) -> Result<Vec<[Vec<Quotation>; 2]>, Diagnostic> {
        let mut found = vec![<[Vec<Quotation>; 2]>::default(); self.terms.len()];
        for (side, corpus) in self
            .corpora
            .iter()
            .enumerate()
            .filter(|(_, corpus)| corpus.fields.corpus.excerpts && corpus.weights.is_none())
        {
            let mut chosen = Vec::new();
            for (slot, usage) in self.usages[side].iter().enumerate() {
                let repeats = |index: &usize| {
                    usage.sample[..*index]
                        .iter()
                        .any(|earlier| earlier.text.is_some() && earlier.text == usage.sample[*index].text)
                };
                let mut order: Vec<usize> = (0..usage.sample.len()).collect();
                order.sort_by_key(repeats);
                chosen.extend(order.into_iter().take(QUOTED[0]).map(|index| (slot, &usage.sample[index].at)));
            }
            for (slot, at, mut excerpt) in self.quote(side, &chosen)? {
                if let Some(mask) = &self.mask {
                    [&mut excerpt.before, &mut excerpt.term, &mut excerpt.after]
                        .into_iter()
                        .for_each(|text| mask.apply(text));
                }
                let (Source::File(source) | Source::Collection(source)) = self.source(corpus, at);
                found[slot][side].push(Quotation { excerpt, source });
            }
        }
        Ok(found)
    }

    fn quote<'u>(&self, side: usize, uses: &[(usize, &'u Use)]) -> Result<Vec<(usize, &'u Use, Excerpt)>, Diagnostic> {
        let positions: Vec<_> = uses.iter().map(|(_, at)| at.tokens.clone()).collect();
        let excerpts = passages::excerpts(&self.corpora[side].selection.tape, &positions)?;
        Ok(uses.iter().zip(excerpts).map(|(&(slot, at), excerpt)| (slot, at, excerpt)).collect())
    }
}

enum Source {
    File(String),
    Collection(String),
}

#[derive(Clone, Default)]
struct UnitUsage {
    /// On each side, how many use the term.
    units: [u64; 2],
    /// The highest count, and its bin: twice its unit, plus its side.
    largest: (f64, usize),
    /// That unit's share of its side's text.
    share_of_text: f64,
}

/// Those of `uses` that are quick to reach: in the first few blocks that have any, and not deep in a file.
fn cheapest<'u>(corpus: &Selected, mut uses: Vec<(usize, &'u Use)>) -> Vec<(usize, &'u Use)> {
    const MOST_TOKENS: u64 = 1 << 20;
    const DEEPEST_FRAME: usize = 32;
    let tape = &corpus.selection.tape;
    uses.sort_by_key(|(_, at)| at.tokens.start);
    let (mut last, mut tokens) = (usize::MAX, 0);
    uses.retain(|(_, at)| {
        let index = tape.block_at(at.tokens.start);
        let (block, is_new) = (&tape.blocks[index], std::mem::replace(&mut last, index) != index);
        let is_near = block.frame < DEEPEST_FRAME * (1 << 20) / tape.request.frame_bytes;
        tokens += if is_new && is_near { block.tokens().end - block.first_token } else { 0 };
        is_near && tokens - (block.tokens().end - block.first_token) < MOST_TOKENS
    });
    uses
}

/// A use's file, and its line if that is a table.
pub fn source_of(corpus: &Selected, at: &Use) -> String {
    let (block, piece) = corpus.selection.tape.locate(at.document);
    let file = file_name_of(&corpus.selection.tape.source.files[block.file].published);
    block.lines.get(piece).map_or_else(|| file.to_owned(), |line| format!("{file}, line {line}"))
}

/// `text` as a YAML scalar.
fn quoted(text: &str) -> String {
    let is_plain = !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_plain { text.to_owned() } else { format!("'{}'", text.replace('\'', "''")) }
}
