title: a Telegram chat
leaves_out: service messages and markup
document_noun: message
companions: ['{files,photos,video_files,voice_messages,round_video_messages,stickers,contacts,chats,profile_pictures}/**']
forms:
  - when: {formats: html, markup: ['<title>Exported Data</title>', '<div class="message default clearfix']}
    refuse: export it again, and choose JSON as the format
  # A whole account.
  - when: {formats: json, columns: [chats.list.type, chats.list.messages.id, chats.list.messages.text]}
    read:
      rows_in: chats.list.messages
      columns: {author: from, chat: chats.list.name}
  # One chat.
  - when: {formats: json, columns: [type, id, messages.id, messages.from, messages.text]}
    read:
      rows_in: messages
      columns: {author: from, chat: name}
