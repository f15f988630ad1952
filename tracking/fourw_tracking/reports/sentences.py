"""Cut a post into sentences, and each into what it says and whom it cites."""

import re
from functools import cache
from typing import NamedTuple

from fourw_tracking.reports.lexicon import lexicon
from fourw_tracking.text.language import language
from fourw_tracking.text.patterns import QUOTATION
from fourw_tracking.text.tokens import LINK, LONGEST_TEXT

MOST_SENTENCES = 4  # What a long post reports, it reports early.

_PASSED_ON = re.compile(r"""(?s)^.*(?:\b[RM]T:? @[\w.@-]+:?|["“]@\w+:)""")
_CUT_SHORT = re.compile(r"\S*(?:…|\.\.\.)\s*$")
_CREDIT = re.compile(r"(?i)\(?\b(?:via|h/t|by) @\w+\)?|\(@\w+\)|[-–—|] ?@\w+\s*$")
_QUOTED = re.compile(r"""["“]([^"“”]{15,})["”]|(?<!\w)['‘]((?:[^'‘’]|(?<=\w)['’](?=\w)){15,})['’](?!\w)""")
_ENDS = re.compile(
    r"(?<![A-Z]\.[A-Z])(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\b[A-Z][a-z]{2})\.+\s|(?<=[!?])\s|[\n|;…•]|\.\.+"
)
_TAIL = re.compile(r"(?:\s+[#@]\w+)+\W*$")
_EDGES = re.compile(rf"^\W*\d[)/]\d? |^[^\w#@£$€{QUOTATION}]+|[^\w?%){QUOTATION}]+$")
_HEARSAY = re.compile(
    r"(?i)^(?:there are |(?:we are )?getting )?(?:(?:unconfirmed|early|multiple|media) )?reports? "
    r"(?:of |that |suggest |are |coming in )*(?=\S+ \S)(?!say)"
)
_SPOKEN = re.compile(f"^{QUOTATION}|: {QUOTATION}")
_BREAK = re.compile(r":\s|\s[-–—]+\s?|[–—]")


class Sentence(NamedTuple):
    """`outside` is the whole sentence, with a mark in place of its quotation."""

    outside: str
    body: str  # What it says, less labels and whom it cites. With a quotation, it is that.
    cited: str
    is_quotation: bool


def sentences(text: str) -> list[Sentence]:
    """
    >>> [part[1:3] for part in sentences("BREAKING: Bridge shut, city police say. No one hurt #flood https://a.example")]
    [('Bridge shut', 'city police'), ('No one hurt', '')]
    """
    text = re.sub(LINK, "\n", _PASSED_ON.sub("", text[:LONGEST_TEXT])).strip()
    text = _CREDIT.sub("\n", uncut(text))
    quoted = next((match for match in _QUOTED.finditer(text) if len(match[0].split()) >= 4), None)
    if quoted:
        text = f"{text[: quoted.start()].rstrip()} {QUOTATION} {text[quoted.end() :].lstrip()}"
    found = []
    for part in _ENDS.split(text):
        outside = without_tags(_EDGES.sub("", part))
        if quoted and QUOTATION in outside:
            words = " ".join((quoted[1] or quoted[2]).split()).strip(" .,")
            if _SPOKEN.search(outside) or not lexicon().speaking.isdisjoint(outside.lower().split()):
                found.append(Sentence(outside, words, outside.replace(QUOTATION, " "), True))
                continue
            outside = outside.replace(QUOTATION, f"“{words}”")
        if len(outside.split()) >= 2:
            found.append(Sentence(outside, *cited_in(outside), False))
    return found[:MOST_SENTENCES]


def uncut(text: str) -> str:
    """Without the last word of a post that was cut short, and the small words that led up to it.

    >>> uncut("Roux keeps the lead over the Mar…")
    'Roux keeps the lead'
    """
    text, is_cut = _CUT_SHORT.subn("", text)
    while is_cut and (last := text.split()[-1:]) and last[0] in language().stop_words - lexicon().negations:
        text = text.rstrip().removesuffix(last[0]).rstrip()
    return text


def without_tags(sentence: str) -> str:
    """Drop the labels before a sentence and the tags after it, but not a tag that is one of its words."""
    words = lexicon()
    while (parts := re.match(r"(?s)(#?\w+(?: #?\w+){0,2}?)(\s*[:\-–—]+\s*|\s+)(?=\S)(.*)", sentence)) and (
        all(word.lower().lstrip("#") in words.labels or word[0] == "#" for word in parts[1].split())
        and (parts[2].strip() or parts[1].isupper() or parts[3][0] == "#" or parts[3][0].isupper())
        and (parts[2].strip() or parts[1].lower().lstrip("#") in words.labels - {"new"})
    ):
        sentence = parts[3]
    if tail := _TAIL.search(sentence):
        kept = sentence[: tail.start()]
        last = kept.rpartition(" ")[2].lower()
        is_open = (
            last in language().stop_words - {"over"}
            or last in words.joints
            or (last in words.verbs and last.endswith("ing"))
        )
        sentence = f"{kept} {tail[0].split()[0]}" if is_open else kept
    return _EDGES.sub("", sentence)


def cited_in(sentence: str) -> tuple[str, str]:
    """What a sentence says, and the words that tell who said so."""
    sentence = _HEARSAY.sub("", sentence)
    cites = not lexicon().cues.isdisjoint(re.findall(r"\w+", sentence.lower()))  # Far quicker than the forms.
    parts = next(filter(None, (form.fullmatch(sentence) for form in citing_forms())), None) if cites else None
    said = parts["body"] if parts else sentence
    # A few words before a colon or after a dash are a heading or a credit.
    pieces = [piece for piece in _BREAK.split(said) if piece.strip()] or [said]
    body = max(pieces, key=lambda piece: len(piece.split()))
    if parts:
        return without_tags(body), parts["cited"]
    return without_tags(body), next((piece for piece in pieces if piece is not body and is_office(piece)), "")


def is_office(credit: str) -> bool:
    words = credit.lower().split()
    return len(words) <= 5 and not lexicon().sources.isdisjoint(words[-3:]) and not lexicon().has_verb(words)


@cache
def citing_forms() -> list[re.Pattern[str]]:
    verbs, few = "|".join(sorted(lexicon().citing)), r"(?:\S+ ){0,6}?\S+"
    forms = [
        rf"(?P<body>.{{10,}}?),? (?:according to|per) (?P<cited>{few})",
        rf"(?P<body>.{{10,}})(?:,| ?[-–—]) (?:{verbs}) (?P<cited>{few})",
        rf"(?P<body>.{{10,}})(?:,| ?[-–—]) (?P<cited>{few}) (?:{verbs})(?: \S+){{0,3}}",
        rf"(?P<cited>{few})(?<! be)(?<!been) (?:{verbs})(?<!reported)(?<!told)(?<!tells)"
        r"(?: that| of)?[:,]? (?P<body>(?!(?:to|in|at|on|by|from)\b)\S+ .+)",
    ]
    return [re.compile(form, re.IGNORECASE) for form in forms]
