title: a Project Gutenberg book
leaves_out: the header, the credits and the licence
forms:
  # In the oldest files, the book follows the small print.
  - when:
      formats: [text, html]
      start:
        - &opening '(?i)\A[^A-Za-z]*(?:(?:this is )?(?:the )?project gutenberg(?:.{1,3}s |[ -]+e-?(?:book|text))|start of th[a-z]+ project gutenberg|title: |copyright laws are changing|please take a look at the important|this e-?book is for the use of anyone)'
        - '(?m)^\*+END[* ]THE SMALL PRINT'
    read:
      head_fields: &fields '(?m)^Title: (?<title>.+)(?:(?s:.*?)^Authors?: (?<author>.+))?(?:(?s:.*?)^Release [Dd]ate: (?<released>[^\[\r\n]+))?'
      clean:
        '(?m)\A(?s:.*?)^\*+END[* ]THE SMALL PRINT.*\s*(?:\[(?:Portions of this header|Project Gutenberg is a)[^\]]*\]\s*)*': ''
        '(?ms)^[ *]*End of (?:[Tt]h(?:e|is) )?Project Gutenberg.*': ''
  # The book lies between two lines of stars.
  - when:
      formats: [text, html]
      start:
        - *opening
        - '(?m)^ *\*\*\* ?START OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG'
    read:
      head_fields: *fields
      clean:
        # A file may hold several books, one after another.
        '(?s)\A.*?\*\*\* ?START OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG': '*** START OF THE PROJECT GUTENBERG'
        '(?ms)(?:^[ *]*End of (?:[Tt]h(?:e|is) )?Project Gutenberg|\*\*\* ?END OF TH(?:E|IS) (?:COPYRIGHTED )?PROJECT GUTENBERG).*?(?:\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG|\z)': "\n\n*** START OF THE PROJECT GUTENBERG"
        # The rest of the opening line, and the paragraph that credits the volunteers.
        '\*\*\* START OF THE PROJECT GUTENBERG(?:\z|[^*]*\*+\s*(?:(?:Produced by|(?:This )?[Ee]-?(?:text|[Bb]ook) (?:was )?(?:prepared|produced|revised) by|Transcribed (?:from|by)|Scanned by)(?:.+(?:\r\n|\n|\r)?)+)?)': ''
