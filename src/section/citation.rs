//! The works that the methods rest on. Those of one measure stand with that measure.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Citation {
    pub text: &'static str,
    pub bibtex: &'static str,
}

pub const FALSE_DISCOVERY: Citation = Citation {
    text: "Benjamini, Y. and Hochberg, Y. (1995). Controlling the false discovery rate: a practical and powerful \
           approach to multiple testing. Journal of the Royal Statistical Society, Series B 57(1), 289–300.",
    bibtex: "@article{benjamini1995controlling,
  author = {Benjamini, Yoav and Hochberg, Yosef},
  title = {Controlling the false discovery rate: a practical and powerful approach to multiple testing},
  journal = {Journal of the Royal Statistical Society, Series B}, volume = {57}, number = {1}, pages = {289--300}, \
             year = {1995}
}",
};

pub const SHIFTREPORT: Citation = Citation {
    text: concat!("shiftreport, version ", env!("CARGO_PKG_VERSION"), ". Software."),
    bibtex: concat!(
        "@misc{shiftreport,\n  title = {shiftreport}, note = {Version ",
        env!("CARGO_PKG_VERSION"),
        "}, howpublished = {Software}\n}"
    ),
};
