//! What the methods of all word shifts share: the decomposition, and phrases.

use crate::math::Reference;
use crate::math::phrases::{LARGEST_SET, WINDOW_TOKENS};
use crate::measures::shift::compute::{PairShift, ShiftOptions};
use crate::section::{Citation, Context, Method};
use crate::wording::plain;

const WORD_SHIFTS: Citation = Citation {
    text: "Gallagher, R. J., Frank, M. R., Mitchell, L., Schwartz, A. J., Reagan, A. J., Danforth, C. M. and Dodds, \
           P. S. (2021). Generalized word shift graphs: a method for visualizing and explaining pairwise comparisons \
           between texts. EPJ Data Science 10, 4.",
    bibtex: "@article{gallagher2021generalized,
  author = {Gallagher, Ryan J. and Frank, Morgan R. and Mitchell, Lewis and Schwartz, Aaron J. and Reagan, Andrew J. \
             and Danforth, Christopher M. and Dodds, Peter Sheridan},
  title = {Generalized word shift graphs: a method for visualizing and explaining pairwise comparisons between texts},
  journal = {EPJ Data Science}, volume = {10}, pages = {4}, year = {2021}
}",
};

pub const MANY_CORPORA: Citation = Citation {
    text: "Lu, J., Henchion, M. and Mac Namee, B. (2017). Extending Jensen Shannon divergence to compare multiple \
           corpora. 25th Irish Conference on Artificial Intelligence and Cognitive Science.",
    bibtex: "@inproceedings{lu2017extending,
  author = {Lu, Jinghui and Henchion, Maeve and {Mac Namee}, Brian},
  title = {Extending {Jensen Shannon} divergence to compare multiple corpora},
  booktitle = {25th Irish Conference on Artificial Intelligence and Cognitive Science}, year = {2017}
}",
};

const FP_GROWTH: Citation = Citation {
    text: "Han, J., Pei, J. and Yin, Y. (2000). Mining frequent patterns without candidate generation. ACM SIGMOD \
           Record 29(2), 1–12.",
    bibtex: "@article{han2000mining,
  author = {Han, Jiawei and Pei, Jian and Yin, Yiwen},
  title = {Mining frequent patterns without candidate generation},
  journal = {ACM SIGMOD Record}, volume = {29}, number = {2}, pages = {1--12}, year = {2000}
}",
};

/// A shift's `own` method, with what all that score their terms have. `pair` is the page's shift, if it shows one pair.
pub fn completed(context: &Context, own: Method, options: ShiftOptions, pair: Option<&PairShift>) -> Method {
    let shared_summary =
        "Differences were split into a contribution for each term by generalized word shifts (Gallagher et al. 2021).";
    let mut method = Method { shared_summary: Some(shared_summary), ..own };
    method.citations.push(WORD_SHIFTS);
    if let Some(shift) = pair {
        add_decomposition(&mut method, context, options.reference, shift);
    }
    if options.phrases.is_some() {
        add_phrases(&mut method);
    }
    method
}

/// How a pair's total is split into each term's two parts.
fn add_decomposition(method: &mut Method, context: &Context, reference: Reference, shift: &PairShift) {
    const FORMULA: &str =
        r"\delta = (p_2 - p_1) \left( \frac{\phi_1 + \phi_2}{2} - r \right) + \frac{p_1 + p_2}{2} (\phi_2 - \phi_1)";
    let (first, second) = (&context.labels[0], &context.labels[1]);
    let average = match reference {
        Reference::Average => format!(", the average score of {first}"),
        Reference::Score(_) => String::new(),
    };
    let divisor = if shift.sums.is_trajectory {
        "the absolute value of the total"
    } else {
        "the sum of all their absolute values"
    };
    method.formulas.insert(0, FORMULA.into());
    method.paragraphs.push(format!(
        "A term's contribution δ has a part for the change in its share p and a part for the change in its score \
         φ, where 1 is {first} and 2 is {second}. The reference r is {}{average}; it moves contributions between terms \
         and never changes their sum. Shares are contributions over {divisor}.",
        plain(shift.sums.reference)
    ));
}

fn add_phrases(method: &mut Method) {
    method.citations.extend([MANY_CORPORA, FP_GROWTH]);
    method.summary += " Single terms and bigrams were merged as by Lu et al. (2017), with FP-growth (Han et al. 2000).";
    method.paragraphs.push(format!(
        "Single terms and bigrams were measured separately, and the total is that of single terms. A single term \
         is hidden when a bigram that is shown contains it and either is frequent or makes up half of its uses. \
         Frequent sets of up to {LARGEST_SET} terms were mined from documents cut every {WINDOW_TOKENS} tokens."
    ));
}
