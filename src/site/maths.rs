//! LaTeX as MathML, which browsers set without a script or a font of ours.

use std::sync::LazyLock;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex::Regex;

use crate::diagnostic::unless_it_panics;
use crate::section::prose::escape;
use crate::wording::counted;

/// The formula's markup, or why it has none.
fn mathml(latex: &str, display: MathDisplay) -> Result<String, String> {
    static CONVERTER: LazyLock<Option<LatexToMathML>> =
        LazyLock::new(|| LatexToMathML::new(MathCoreConfig::default()).ok());
    let converter = CONVERTER.as_ref().ok_or("the converter did not start")?;
    converter.convert_with_local_state(latex, display).map(|converted| converted.mathml).map_err(|why| why.to_string())
}

/// One of a method's own formulas, on a line by itself.
pub fn formula(latex: &str) -> String {
    mathml(latex, MathDisplay::Block).unwrap_or_else(|_| format!("<code>{}</code>", escape(latex)))
}

/// Like [`mathml`], for a formula that may be anything.
pub fn authors_mathml(latex: &str, display: MathDisplay) -> Result<String, String> {
    const LONGEST: usize = 2000;
    /// The converter recurses without a limit, at worst once for each character.
    const STACK_BYTES: usize = 64 << 20;
    if latex.chars().count() > LONGEST {
        return Err(format!("it is over the limit of {}", counted(LONGEST as f64, "character")));
    }
    let convert = || unless_it_panics(|| mathml(latex, display));
    let markup = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, convert);
        thread.map_err(|error| error.to_string())?.join().ok().flatten().ok_or("the converter fails on it")?
    })?;
    if is_inert(&markup) { Ok(markup) } else { Err("a name in it holds markup, such as `<`".into()) }
}

/// The converter does not escape what `\operatorname` holds, so each tag is held to those that it writes itself.
fn is_inert(markup: &str) -> bool {
    const ELEMENTS: &str = "math|menclose|merror|mfrac|mi|mmultiscripts|mn|mo|mover|mpadded|mphantom|mprescripts|mroot|\
        mrow|mspace|msqrt|mstyle|msub|msubsup|msup|mtable|mtd|mtext|mtr|munder|munderover|a|b|code|em|i|s|span|u";
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        // No handler, no address but an anchor, and no style that could name one.
        let attribute = r##"(?:href="#[^"<>]*"|(?:height|[a-gi-np-z][a-z-]*)="[^"<>()&\\]*")"##;
        Regex::new(&format!("</?(?:{ELEMENTS})(?: {attribute})*/?>")).expect("the pattern is valid")
    });
    !TAG.replace_all(markup, "").contains('<')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ordinary_formulas_are_inert() {
        for latex in [
            r"a < b > c \text{ if <x> } \operatorname{KL}(p \| q) \sum_{i=1}^n \frac{\sqrt[3]{x}}{\binom{n}{k}}",
            r"\begin{align} a &= {\color{red} b} \label{one} \\ c &\le \eqref{one} \tag{2} \end{align}",
            r"\begin{array}{l|r} \cancel{a} & \hat{b} \end{array} \begin{cases} 1 & x \end{cases} \left( x \right)",
            r"\underbrace{x}_y \phantom{x} \hspace{1em} \Big( \mathbb{R} \textbf{a} \displaystyle \overline{x} \not<",
        ] {
            assert_eq!(authors_mathml(latex, MathDisplay::Block), Ok(mathml(latex, MathDisplay::Block).unwrap()));
        }
    }
}
