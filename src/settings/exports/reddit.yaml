title: an export from Reddit
leaves_out: deleted and removed texts and authors
document_noun: post
forms:
  # What the API returns, for submissions and for comments.
  - when: {formats: json, columns: [kind, data.children.data.subreddit, data.children.data.title]}
    read:
      <<: &common
        blank: ['[deleted]', '[removed]', '[deleted by user]', '[ Removed by Reddit ]', '[ Removed by moderator ]']
        # References are escaped twice, and the tokenizer decodes them once.
        clean: {'&amp;(#?[0-9A-Za-z]+;)': '&$1'}
      rows_in: data.children.data
      text_column: [title, text]
      columns: &submission {text: {first_of: [selftext, body]}, date: created_utc}
  - when: {formats: json, columns: [kind, data.children.data.subreddit, data.children.data.body]}
    read: {<<: *common, rows_in: data.children.data, columns: &comment {text: {first_of: [body, selftext]}, date: created_utc}}
  # A table that someone has given a column of text.
  - when: {formats: &tables [json, delimited, workbook, parquet], columns: [subreddit, created_utc, text]}
    read: {<<: *common, columns: {date: created_utc}}
  # Dumps of submissions, and of comments.
  - when: {formats: *tables, columns: [title, selftext]}
    read: {<<: *common, text_column: [title, text], columns: *submission}
  - when: {formats: *tables, columns: [[subreddit, subreddit_id, link_id, created_utc], [author, created_utc], body]}
    read: {<<: *common, columns: *comment}
