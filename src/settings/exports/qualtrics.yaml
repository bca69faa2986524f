title: a Qualtrics survey
leaves_out: the rows of questions and import ids below the header
document_noun: response
forms:
  # Names, questions and import ids.
  - when:
      formats: &tables [delimited, workbook]
      start: '\A.*\n.*\n\{["'']ImportId["'']:'
    read:
      skip_rows: 2
      columns: &columns
        author: {first_of: [ResponseId, V1, Response ID]}
        date: {first_of: [RecordedDate, EndDate, V9, Recorded Date, End Date]}
  # The same, where `header_row` takes the questions for the header.
  - when: {formats: *tables, start: '\A.*\n\{["'']ImportId["'']:'}
    read: &one-row {skip_rows: 1, columns: *columns}
  # The legacy form.
  - when: {formats: *tables, start: '\A(?:V1\tV2\t.*\nResponseID\t|ResponseID\tResponseSet\t.*\nResponse ?ID\t)'}
    read: *one-row
  # Names and questions, as in a workbook.
  - when: {formats: *tables, start: '\AStartDate\t.*\nStart Date\t'}
    read: *one-row
  # The same in another language. A response would start with a date.
  - when:
      formats: *tables
      columns: [StartDate, [ResponseId, RecordedDate]]
      start: '\AStartDate\t.*\n[^0-9\t\n]{4,}\t'
    read: *one-row
