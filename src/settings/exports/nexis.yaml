title: a download from Nexis
leaves_out: the cover page, and each article's headline, labels and copyright
document_noun: article
# `clean` puts a form feed between articles, and no part of a pattern may run past one. So a line is `[^\f\r\n]*`,
# and white space is `[^\S\f]`.
forms:
  # Nexis Uni and Lexis+.
  - when:
      formats: [text, docx]
      start: ['(?m)^Length:(?: |\xC2\xA0)[\d,]+ words *$', '(?m)^Body *$', '(?m)^ *End of Document *$']
    read:
      clean:
        '\f': ''
        '(?m)^ *End of Document *$': "\f"
        '(?m)^(?:Load-Date:|Classification[^\S\f]+Language:|Graphic *$)[^\f]*': ''
      documents:
        pattern: |
          (?mx) (?:\A|\f)
          (?: [^\f]*? ^(?<headline>[^\f\r\n]+) [^\S\f]+ ^(?<source>[^\f\r\n]+) [^\S\f]+
              ^\x20*(?<date>(?:[0-9]+\.?\x20)?\p{L}+\x20(?:[0-9]+,\x20)?[0-9]{4}) (?:[,\x20].*)?$ )?
          (?: [^\f]*? ^(?:Byline|Author): [\x20\xA0]* (?:(?i:by)\x20)? (?<author>.+) )?
          [^\f]*? ^Body\x20*$
  # The older form, with `1 of 500 DOCUMENTS` above each article.
  - when:
      formats: [text, html, docx]
      start:
        - '(?:LENGTH|LÄNGE|LONGUEUR):(?: |\xC2\xA0)+\d+ '
        - '(?m)^(?:[ \t]|\xC2\xA0)*(?:\d+ of \d+ DOCUMENTS?|Dokument \d+ von \d+|Document \d+ de \d+) *$'
    read:
      clean:
        '\f': ''
        '(?m)^[ \t\xA0]*(?:[0-9]+ of [0-9]+ DOCUMENTS?|Dokument [0-9]+ von [0-9]+|Document [0-9]+ de [0-9]+) *$': "\f"
        '(?m)^(?:LOAD-DATE|UPDATE|DATE-CHARGEMENT):[ \xA0](?:[0-9]+\.? )?\p{L}+ (?:[0-9]+, )?[0-9]{4} *$[^\f]*': ''
        '(?m)^(?:LANGUAGE|SPRACHE|LANGUE):[ \xA0][A-ZÇ; ]+$[^\f]*': ''
      documents:
        pattern: |
          (?mx) \f [^\S\f]* (?<source>[^\f\r\n]*)
          (?: [^\S\f]+ (?:[^\f\r\n]+ [^\S\f]+)??
              ^\x20*(?<date>(?:[0-9]+\.?\x20)?\p{L}+\x20(?:[0-9]+,\x20)?[0-9]{4}) (?:[,\x20\xA0].*)?$
              (?:\r?\n\x20{8}.*)* )?
          (?: [^\S\f]* (?<headline>[^\f]*?)
              (?: ^(?:BYLINE|AUTOR|AUTEUR): [\x20\xA0]* (?:(?i:by|from)\x20)? (?<author>.*) [^\f]*?
                | ^(?:SECTION|RUBRIK|RUBRIQUE): [^\f]*? )?
              ^(?:LENGTH|LÄNGE|LONGUEUR):.*
              (?: [^\S\f]+ ^(?:DATELINE|HIGHLIGHT|BYLINE|SECTION|ORIGINE-DEPECHE|ENCART): (?:[^\f\r\n]+\r?\n?)+ )* )?
