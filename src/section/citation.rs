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

pub const CLUSTERED_COUNTS: Citation = Citation {
    text: "Rao, J. N. K. and Scott, A. J. (1981). The analysis of categorical data from complex sample surveys: \
           chi-squared tests for goodness of fit and independence in two-way tables. Journal of the American \
           Statistical Association 76(374), 221–230.",
    bibtex: "@article{rao1981analysis,
  author = {Rao, J. N. K. and Scott, A. J.},
  title = {The analysis of categorical data from complex sample surveys: chi-squared tests for goodness of fit \
             and independence in two-way tables},
  journal = {Journal of the American Statistical Association}, volume = {76}, number = {374},
  pages = {221--230}, year = {1981}
}",
};

pub const DISCRETE_DISCOVERY: Citation = Citation {
    text: "Gilbert, P. B. (2005). A modified false discovery rate multiple-comparisons procedure for discrete data, \
           applied to human immunodeficiency virus genetics. Journal of the Royal Statistical Society, Series C \
           54(1), 143–158.",
    bibtex: "@article{gilbert2005modified,
  author = {Gilbert, Peter B.},
  title = {A modified false discovery rate multiple-comparisons procedure for discrete data, applied to human \
             immunodeficiency virus genetics},
  journal = {Journal of the Royal Statistical Society, Series C}, volume = {54}, number = {1},
  pages = {143--158}, year = {2005}
}",
};

pub const SIGN_TEST: Citation = Citation {
    text: "Cameron, A. C., Gelbach, J. B. and Miller, D. L. (2008). Bootstrap-based improvements for inference with \
           clustered errors. Review of Economics and Statistics 90(3), 414–427.",
    bibtex: "@article{cameron2008bootstrap,
  author = {Cameron, A. Colin and Gelbach, Jonah B. and Miller, Douglas L.},
  title = {Bootstrap-based improvements for inference with clustered errors},
  journal = {Review of Economics and Statistics}, volume = {90}, number = {3},
  pages = {414--427}, year = {2008}
}",
};

pub const RANK_VERIFICATION: Citation = Citation {
    text: "Hung, K. and Fithian, W. (2019). Rank verification for exponential families. Annals of Statistics 47(2), \
           758–782.",
    bibtex: "@article{hung2019rank,
  author = {Hung, Kenneth and Fithian, William},
  title = {Rank verification for exponential families},
  journal = {Annals of Statistics}, volume = {47}, number = {2},
  pages = {758--782}, year = {2019}
}",
};

pub const STRATUM_WEIGHTS: Citation = Citation {
    text: "Cochran, W. G. (1954). Some methods for strengthening the common χ² tests. Biometrics 10(4), 417–451.",
    bibtex: "@article{cochran1954methods,
  author = {Cochran, William G.},
  title = {Some methods for strengthening the common $\\chi^2$ tests},
  journal = {Biometrics}, volume = {10}, number = {4},
  pages = {417--451}, year = {1954}
}",
};

pub const COMPONENTS: Citation = Citation {
    text: "Kitagawa, E. M. (1955). Components of a difference between two rates. Journal of the American \
           Statistical Association 50(272), 1168–1194.",
    bibtex: "@article{kitagawa1955components,
  author = {Kitagawa, Evelyn M.},
  title = {Components of a difference between two rates},
  journal = {Journal of the American Statistical Association}, volume = {50}, number = {272},
  pages = {1168--1194}, year = {1955}
}",
};

pub const MATCHING: Citation = Citation {
    text: "Ñopo, H. (2008). Matching as a tool to decompose wage gaps. Review of Economics and Statistics 90(2), \
           290–299.",
    bibtex: "@article{nopo2008matching,
  author = {{\\~N}opo, Hugo},
  title = {Matching as a tool to decompose wage gaps},
  journal = {Review of Economics and Statistics}, volume = {90}, number = {2},
  pages = {290--299}, year = {2008}
}",
};

pub const PARTISANSHIP: Citation = Citation {
    text: "Gentzkow, M., Shapiro, J. M. and Taddy, M. (2019). Measuring group differences in high-dimensional \
           choices: method and application to congressional speech. Econometrica 87(4), 1307–1340.",
    bibtex: "@article{gentzkow2019measuring,
  author = {Gentzkow, Matthew and Shapiro, Jesse M. and Taddy, Matt},
  title = {Measuring group differences in high-dimensional choices: method and application to congressional \
             speech},
  journal = {Econometrica}, volume = {87}, number = {4},
  pages = {1307--1340}, year = {2019}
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
