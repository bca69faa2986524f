title: a WhatsApp chat
leaves_out: times, senders, notices, and placeholders for media and deleted messages
document_noun: message
companions: ['*.{jpg,jpeg,png,gif,webp,heic,opus,m4a,mp3,aac,ogg,mp4,mov,3gp,vcf,pdf,docx,xlsx,pptx}']
forms:
  # iOS: `[31/01/2022, 14:30:00] Name: text`. It puts a left-to-right mark before all that no person wrote.
  - when:
      formats: text
      start:
        - '\A\s*(?:\xE2\x80\x8E)?\[(?:\xEF\xBB\xBF)?\d{1,4}[/.-] ?\d\d?[/.-] ?\d{1,4}[^\d\n]{1,12}\d\d?[:.]\d\d[^\]\n]{0,14}\]'
        # A diary or a log may start so too. A chat also has WhatsApp's own marks, or two messages in a row.
        - '(?m): \xE2\x80\x8E|\] .*(?:WhatsApp|end-to-end|omitted$)|^\[\d\d?[/.-].*?\] [^:,\n]{1,40}: .*\s+(?:^[^\[\n].*\s+)*^\[\d\d?[/.-].*?\] [^:,\n]{1,40}: '
    read:
      documents:
        pattern: |
          (?mx) ^\x{200E}* \[ (?<date> [0-9][0-9/.\x20-]{5,12} ,?[\x20\xA0] (?:\p{L}{1,4}\x20?)? [0-9]{1,2}[:.][0-9]{2} [^\]\n]{0,12} ) \][\x20\xA0]
          (?: (?<author> (?: [^:"“„\r\n] | ["“„][^:"“”\r\n]*["”“] )+ ) : (?: \x20\x{200E}.* | [\x20\xA0] | $ ) | .* )
      clean:
        <<: &common
          '\x{FEFF}': ''
          # The year gets its century, and the time a colon and a plain AM or PM.
          '(?m)^([\x{200E}\[]*[0-9]{1,2}[/.-][0-9]{1,2}[/.-])([0-9]{2},? [0-9]{1,2}[:.][0-9]{2})': '${1}20$2'
          '(?m)([0-9]{4},? [0-9]{1,2})\.([0-9]{2})(?:\.[0-9]{2})?(\] | - )': '$1:$2$3'
          '(:[0-9]{2})\s([ap])\.\s?m\.(\] | - )': '$1 ${2}m$3'
          '(?m)[ \x{200E}]+<[^<>\r\n]*(?:edited|bearbeitet|editó|modifié|editada|modificato|bewerkt)[^<>\r\n]*>$': ''
          # A poll keeps its question and answers.
          '(?m): (?:POLL|UMFRAGE|ENCUESTA|SONDAGE|ENQUETE|SONDAGGIO|PEILING) ?:$': ':'
          '(?m)^\x{200E}?\p{Lu}{4,} ?: (.*) \([0-9]+\s\p{L}+\)$': '$1'
          '(?m): (?:[Ll]ocation|Standort|[Uu]bicación|[Ll]ocalisation|[Ll]ocalização): https://maps\.google\.com/\S*$': ':'
        # A document's name and length, before the mark of its attachment.
        ': [^:\r\n]*\.\w{2,5} (?:• [^<\r\n]*)?\x{200E}<': ': <'
        '(?m)\x{200E}*<(?:attached|Anhang|adjunto|pièce jointe|anexado|allegato|bijgevoegd) ?: [^<>\r\n]+>': ''
        '(?m): [^\r\n]*\x{200E}[^\r\n]*(?:omitted|weggelassen|omitid[oa]|omise?|omess[oa]|ocultad[oa]|weggelaten)$': ':'
        '(?m)[ \x{200E}]+(?:image|video|audio|sticker|GIF|document|Contact card) omitted$': ''
      blank: &placeholders
        - 'null'
        - This message was deleted
        - This message was deleted.
        - You deleted this message
        - You deleted this message.
        - Waiting for this message
        - Missed voice call
        - Missed video call
        - live location shared
        - Diese Nachricht wurde gelöscht
        - Diese Nachricht wurde gelöscht.
        - Du hast diese Nachricht gelöscht
        - Du hast diese Nachricht gelöscht.
        - Live-Standort wird geteilt.
        - Se eliminó este mensaje.
        - Eliminaste este mensaje.
        - Este mensaje fue eliminado
        - Ce message a été supprimé
        - Ce message a été supprimé.
        - Vous avez supprimé ce message
        - Vous avez supprimé ce message.
        - Mensagem apagada
        - Essa mensagem foi apagada
        - Você apagou essa mensagem
        - Questo messaggio è stato eliminato
        - Hai eliminato questo messaggio
        - Dit bericht is verwijderd
  # Android: `31/01/2022, 14:30 - Name: text`. A notice has no name.
  - when:
      formats: text
      start:
        - '\A\s*\d{1,4}[/.-] ?\d\d?[/.-] ?\d{1,4}[^\d\n]{1,12}\d\d?[:.]\d\d[^-\n]{0,14}(?:-|–)(?: |\xC2\xA0)'
        - '(?m)\A.*(?:WhatsApp|end-to-end)|: <[^<>\n]+>$|^(?:\d\d?[/.-][^\n]{9,28}?|\d{4}[/.-]\d\d?[/.-]\d\d?,? \d\d?:\d\d) (?:-|–) [^:,\n]{1,40}: .*\s+(?:^\D.*\s+)*^(?:\d\d?[/.-][^\n]{9,28}?|\d{4}[/.-]\d\d?[/.-]\d\d?,? \d\d?:\d\d) (?:-|–) [^:,\n]{1,40}: '
    read:
      documents:
        pattern: |
          (?mx) ^\x{200E}* (?<date> [0-9][0-9/.\x20-]{5,12} ,?[\x20\xA0] (?:\p{L}{1,4}\x20?)? [0-9]{1,2}[:.][0-9]{2} [^–\r\n-]{0,10}? ) \s[–-][\x20\xA0]
          (?: (?<author> (?: [^:"“„\r\n] | ["“„][^:"“”\r\n]*["”“] )+ ) : (?: [\x20\xA0] | $ ) | .* )
      clean:
        <<: *common
        # `<Media omitted>`, in any language.
        '(?m): \x{200E}*<(?:\p{L}[^<>\r\n]* [^<>\r\n]+|[^\x00-\x7F]+)>$': ':'
        '(?m): [^:\r\n]*\.\w{2,5} \((?:file attached|Datei angehängt|archivo adjunto|fichier joint|arquivo anexado|file allegato|bestand bijgevoegd)\)$': ':'
      blank: *placeholders
