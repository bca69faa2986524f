# The study of the text, which `shiftreport count` follows. counts.yaml differs only in its path.
title: Democrats and Republicans

corpora:
  speeches: {path: text/speeches.jsonl, unit: president}
  democrats: {from: speeches, where: {party: d}, label: Democrats}
  republicans: {from: speeches, where: {party: r}, label: Republicans}

text:
  remove: ['\[(Laughter|Applause)\]']
  drop: [numbers]
  min_count: 5

comparisons:
  - pair: [democrats, republicans]
    measures: [jsd, entropy, {type: lexicon, lexicon: labmt}]

output: {private: false} # The addresses are public.
