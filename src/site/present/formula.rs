//! The variant of its formula that a measure used, with the settings filled in.

use math_core::MathDisplay;

use super::citation::{self, Citation};
use super::voice::{Voice, built_in, lexicon_title};
use crate::analysis::{GroupResult, Outcome, ShiftReport, Subject};
use crate::lexicon::Origin;
use crate::manifest::{LexiconOptions, Scores};
use crate::measure::phrases::{LARGEST_SET, WINDOW_TOKENS};
use crate::measure::{Entropy, Jsd, Kld, Missing, Reference, Weights};
use crate::site::prose;
use crate::wording::{self, plain, plural};

#[derive(Default)]
pub struct Method {
    /// In LaTeX.
    pub formulas: Vec<String>,
    pub paragraphs: Vec<String>,
    /// A sentence for the analysis's methods section.
    pub summary: String,
    pub citations: Vec<Citation>,
}

pub fn mathml(latex: &str) -> String {
    crate::site::maths::mathml(latex, MathDisplay::Block)
        .unwrap_or_else(|_| format!("<code>{}</code>", prose::escape(latex)))
}

/// `from 4 to 6`, or several such.
pub fn windows(windows: &[[f64; 2]]) -> String {
    windows
        .iter()
        .map(|&[low, high]| format!("from {} to {}", plain(low), plain(high)))
        .collect::<Vec<_>>()
        .join(" or ")
}

pub fn method(voice: &Voice, outcome: &Outcome) -> Method {
    if let (Some(kind), Outcome::Group(outcome)) = (voice.group_kind(), outcome) {
        return super::groups::method(voice, kind, matches!(*outcome.result, GroupResult::Contrast(_)));
    }
    let Some(options) = voice.measure.spec.kind.as_shift() else {
        return of_rates(voice);
    };
    let is_pair = !matches!(outcome, Outcome::Spread(_))
        && !matches!(outcome, Outcome::Series(series) if series.subject != Subject::Step);
    let mut method = match &options.scores {
        Scores::Proportion {} => Method {
            formulas: vec![r"\phi_1 = \phi_2 = 1, \quad \text{differing} = \tfrac12 \sum |p_2 - p_1|".into()],
            summary: "Frequencies were compared by the difference in each term's share.".into(),
            ..Method::default()
        },
        Scores::Entropy(entropy) => of_entropy(voice, *entropy),
        Scores::Kld(kld) => of_kld(*kld),
        Scores::Jsd(jsd) => {
            of_jsd(voice, *jsd, is_pair, matches!(outcome, Outcome::Series(series) if series.subject == Subject::Gap))
        }
        Scores::Lexicon(lexicon) => of_lexicon(voice, lexicon),
    };
    method.citations.push(citation::WORD_SHIFTS);
    method.paragraphs.insert(0, method.summary.clone());
    if let Outcome::Shift(report) = outcome {
        add_decomposition(&mut method, voice, options.reference, report);
    }
    if options.phrases.is_some() {
        add_phrases(&mut method);
    }
    method
}

/// How a pair's total is split into each term's two parts.
fn add_decomposition(method: &mut Method, voice: &Voice, reference: Reference, report: &ShiftReport) {
    method.formulas.insert(
        0,
        r"\delta = (p_2 - p_1) \left( \frac{\phi_1 + \phi_2}{2} - r \right) + \frac{p_1 + p_2}{2} (\phi_2 - \phi_1)"
            .into(),
    );
    let average = if reference == Reference::Average {
        format!(", the average score of {}", voice.labels[0])
    } else {
        String::new()
    };
    let divisor = if report.shift.is_trajectory {
        "the absolute value of the total"
    } else {
        "the sum of all their absolute values"
    };
    method.paragraphs.push(format!(
        "A term's contribution δ has a part for the change in its share p and a part for the change in its score \
         φ, where 1 is {} and 2 is {}. The reference r is {}{average}; it moves contributions between terms and \
         never changes their sum. Shares are contributions over {divisor}.",
        voice.labels[0],
        voice.labels[1],
        plain(report.shift.reference)
    ));
}

fn add_phrases(method: &mut Method) {
    method.citations.extend([citation::MANY_CORPORA, citation::FP_GROWTH]);
    method.summary += " Single terms and bigrams were merged as by Lu et al. (2017), with FP-growth (Han et al. 2000).";
    method.paragraphs.push(format!(
        "Single terms and bigrams were measured separately, and the total is that of single terms. A single term \
         is hidden when a bigram that is shown contains it and either is frequent or makes up half of its uses. \
         Frequent sets of up to {LARGEST_SET} terms were mined from documents cut every {WINDOW_TOKENS} tokens."
    ));
}

pub fn log(base: f64) -> String {
    if base == std::f64::consts::E { r"\ln".into() } else { format!(r"\log_{{{base}}}") }
}

/// φ as a function of `p`.
fn surprisal(entropy: Entropy, p: &str) -> String {
    if entropy.alpha == 1.0 {
        format!("-{} {p}", log(entropy.base))
    } else {
        format!(r"-\frac{{{p}^{{\alpha - 1}}}}{{\alpha - 1}}")
    }
}

fn of_rates(voice: &Voice) -> Method {
    let summary = format!(
        "Rates of use are counts per million of the terms that the text settings leave in each {}; a phrase is \
         counted among the runs of its own length.",
        voice.part_noun()
    );
    let formulas = vec![r"\text{rate} = 10^6 \, f / n".into()];
    Method { formulas, paragraphs: vec![summary.clone()], summary, citations: Vec::new() }
}

fn of_entropy(voice: &Voice, entropy: Entropy) -> Method {
    let (offset, summary) = match voice.unit() {
        Some(unit) => ("", format!("Variety was measured as Shannon entropy, in {unit}.")),
        None => (
            r" + \frac{1}{\alpha - 1}",
            format!("Variety was measured as Tsallis entropy of order α = {}.", plain(entropy.alpha)),
        ),
    };
    Method {
        formulas: vec![format!(r"\phi = {}, \quad H = \sum p \, \phi{offset}", surprisal(entropy, "p"))],
        summary,
        ..Method::default()
    }
}

fn of_kld(kld: Kld) -> Method {
    let remedy = match kld.smoothing {
        Some(added) => format!(", after adding {} to every count of the joint vocabulary", plain(added)),
        None if kld.drop_unseen => ", after removing the terms that the first lacks".into(),
        None => String::new(),
    };
    Method {
        formulas: vec![format!(r"\delta = p_2 \, {} \frac{{p_2}}{{p_1}}", log(kld.base))],
        summary: format!("The Kullback–Leibler divergence is that of the second corpus from the first{remedy}."),
        paragraphs: vec![
            "In the decomposition both shares are those of the second corpus, so only the part for the score remains."
                .into(),
        ],
        citations: Vec::new(),
    }
}

fn of_jsd(voice: &Voice, jsd: Jsd, is_pair: bool, is_gap: bool) -> Method {
    let weights = match jsd.weights {
        Weights::Equal => "equal weights π".into(),
        Weights::Auto if is_pair => "equal weights π".into(),
        Weights::Auto => {
            "weights π in proportion to the amount of text (and equal weights wherever only two are compared)".into()
        }
        Weights::Size => "weights π in proportion to the amount of text".into(),
        Weights::Given([first, second]) => format!("weights π of {} and {}", plain(first), plain(second)),
    };
    let (scale, log) = (
        voice.unit().map_or_else(|| format!("of order α = {}", plain(jsd.entropy.alpha)), |unit| format!("in {unit}")),
        log(jsd.entropy.base),
    );
    let formulas = match (is_pair, jsd.entropy.alpha == 1.0) {
        (true, true) => vec![format!(r"\phi_1 = \pi_1 {log} \frac{{m}}{{p_1}}, \quad \phi_2 = \pi_2 {log} \frac{{p_2}}{{m}}")],
        (true, false) => vec![r"\phi_1 = \pi_1 \frac{m^{\alpha - 1} - p_1^{\alpha - 1}}{\alpha - 1}, \quad \phi_2 = \pi_2 \frac{p_2^{\alpha - 1} - m^{\alpha - 1}}{\alpha - 1}".into()],
        (false, true) => vec![format!(r"\delta = -m {log} m + \sum_j \pi_j \, p_j {log} p_j")],
        (false, false) => vec![r"\delta = \frac{\sum_j \pi_j \, p_j^\alpha - m^\alpha}{\alpha - 1}".into()],
    };
    let among = if is_pair {
        String::new()
    } else if is_gap {
        format!(" among the groups within each {} (Lu et al. 2017)", voice.part_noun())
    } else {
        format!(" among all {} that have text (Lu et al. 2017)", plural(voice.part_noun()))
    };
    Method {
        formulas: formulas.into_iter().chain([r"m = \sum_j \pi_j \, p_j".into()]).collect(),
        summary: format!("The Jensen–Shannon divergence{among} was computed {scale}, with {weights}."),
        paragraphs: Vec::new(),
        citations: if is_pair { Vec::new() } else { vec![citation::MANY_CORPORA] },
    }
}

fn of_lexicon(voice: &Voice, options: &LexiconOptions) -> Method {
    let specs = &options.lexicons[..1 + usize::from(options.has_two())];
    let described = specs.iter().map(|spec| {
        let own = wording::counted(spec.scores.iter().map(Vec::len).sum::<usize>() as f64, "score");
        let corrected = if spec.scores.is_empty() { String::new() } else { format!(", with {own} set by the authors") };
        match &spec.origin {
            Origin::BuiltIn(_) => lexicon_title(spec) + &corrected,
            Origin::File(file) => format!("the lexicon in {}{corrected}", prose::file(&file.path)),
            Origin::Inline => format!("the authors' own list of {own}"),
        }
    });
    let windows = match (options.stop_windows.is_empty(), options.has_two()) {
        (true, _) => String::new(),
        (false, false) => format!(", leaving out those that score {}", windows(&options.stop_windows)),
        (false, true) => format!(", leaving out those that score {} in both", windows(&options.stop_windows)),
    };
    let missing = match options.missing {
        _ if voice.is_category() => " Words in the category score 1 and all others 0.",
        _ if !options.has_two() => "",
        Missing::Borrow => " A word that only one of them scores was given that score in both.",
        Missing::Exclude | Missing::Error => " Only words that both score were counted.",
    };
    let built_ins = || specs.iter().filter_map(|spec| built_in(spec));
    Method {
        formulas: vec![r"\text{average} = \sum p \, \phi".into()],
        summary: format!(
            "Words were scored with {}{windows}, and shares were taken over the words that remain.{missing}",
            wording::listed(described)
        ),
        paragraphs: built_ins()
            .map(|lexicon| format!("{}: {} ({}).", lexicon.title, lexicon.about.trim_end_matches('.'), lexicon.licence))
            .collect(),
        citations: built_ins().map(|lexicon| Citation { text: lexicon.credit, bibtex: lexicon.bibtex }).collect(),
    }
}
