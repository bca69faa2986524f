title: an export from X (Twitter)
leaves_out: shortened copies of texts
document_noun: post
files: '(?i)^tweets?(?:-part\d+)?\.js$'
companions: ['../{Your archive,index}.html', '../assets/**', README.txt, '*.js', '*_media/**']
forms:
  # An account's archive.
  - when: {formats: json, columns: [tweet.id_str, tweet.created_at, tweet.full_text]}
    read:
      rows_in: tweet
      text_column: {first_of: [full_text]}
      columns: {date: created_at}
  # Responses of the API's version 2.
  - when: {formats: json, columns: [data.id, data.text, [data.author_id, data.edit_history_tweet_ids, data.conversation_id]]}
    read:
      <<: &version-2
        text_column: {first_of: [note_tweet.text, text]}
        columns: &author {author: {first_of: [author.username, author_id]}, date: created_at}
      rows_in: data
  # twarc-csv, which writes a line break as a backslash and an n.
  - when: {formats: delimited, columns: [id, text, author_id, __twarc.version]}
    read: {columns: *author, clean: {'\\n': "\n"}}
  # Version 2, a post on each line.
  - when: {formats: json, columns: [id, text, author_id, [edit_history_tweet_ids, conversation_id, public_metrics.retweet_count]]}
    read: *version-2
  # Version 1.1.
  - when: {formats: json, columns: [[id_str, extended_tweet.full_text, user.screen_name], created_at, [text, full_text]]}
    read:
      text_column: {first_of: [extended_tweet.full_text, full_text, text]}
      columns: {author: {first_of: [user.screen_name, user.id_str]}, date: created_at}
