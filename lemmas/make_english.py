"""Makes english.txt.gz from the 12dicts list of inflections: python3 make_english.py 2of12id.txt"""

import gzip
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ENTRY = re.compile(r"\+?([a-z]+) ([A-Z])(?: \{[^}]*\})?:(.*)")
# The source marks a very unusual form with `-` and an archaic one with `@`.
USUAL_FORM = re.compile(r"(?<![-@a-z~])~?([a-z]+)")

# These are entries of their own too, but are mostly met as forms of another word.
MOSTLY_INFLECTED = """
    acting are being belonging bent bit breathing broke calling caring cleaning climbing closing coming considering
    covering crossing cutting dancing dealing debating doing done drove drowning dying facing failing fed feeding fell
    felt fighting filling finding flying found given going handed hanging helping hiding holding including intended
    keeping killing knowing lacking laughing leading lied living losing lying making passing provided providing pushing
    riding rising running sailing saving saw saying seeing serving showing signing singing sitting spoke standing stole
    swimming taking thinking times traveling turning waiting walking washing waters winning won working works writing
"""
# These are no entries, but have a sense of their own, or are names, or are mostly words of other languages.
KEPT = """
    aids amazing annoying appalling bis bored boring born charming clothes complicated confusing could data depressing
    disappointed disappointing disgusting dos during earlier embarrassing excited exciting farther fascinating
    frightening hes ing interested interesting kent las later lesser mars mas mis nos pas pleased res sera shes shocking
    should sos sox stunning surprising troops ups weer would
"""
# Where the rules choose the rarer word.
CHOSEN = {
    "analyses": "analysis",
    "attaches": "attach",
    "lives": "life",
    "panties": "panty",
    "pies": "pie",
    "putting": "put",
    "singing": "sing",
    "springing": "spring",
    "swinging": "swing",
    "thieves": "thief",
    "wives": "wife",
}


def entries(source: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each usual word, its part of speech and its forms."""
    for line in source.splitlines():
        if found := ENTRY.fullmatch(line.strip()):
            word, part, forms = found.groups()
            yield word, part, USUAL_FORM.findall(re.sub(r"\{[^}]*\}", "", forms))


def lemmas(source: str) -> dict[str, str]:
    """A form that is a word in its own right, such as `news` or `building`, is left alone."""
    readings: dict[str, list[tuple[bool, int, str]]] = defaultdict(list)
    words = set()
    for word, part, forms in entries(source):
        words.add(word)
        for form in forms:
            # A verb comes before a noun, and a longer word before a shorter: `does` is `do`, and `uses` is `use`.
            readings[form].append((part != "V", -len(word), word))
    words = (words - set(MOSTLY_INFLECTED.split())) | set(KEPT.split())
    chosen = {form: min(own)[2] for form, own in readings.items() if form not in words} | CHOSEN
    return {form: lemma for form, lemma in chosen.items() if form != lemma and len(form) > 1}


def main() -> None:
    forms: dict[str, list[str]] = defaultdict(list)
    for form, lemma in sorted(lemmas(Path(sys.argv[1]).read_text(encoding="ascii")).items()):
        forms[lemma].append(form)
    text = "".join(f"{lemma} {' '.join(forms[lemma])}\n" for lemma in sorted(forms))
    Path(__file__).with_name("english.txt.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
