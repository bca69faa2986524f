# The study of the counts that job.py or sum.sql writes. It needs none of the text.
title: Democrats and Republicans

corpora:
  speeches: {path: 'counts/**/*.parquet', unit: president}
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
