"""Word what a group's posts have in common: the clause that they most agree on, cut down to a headline's few words."""

import re
from collections.abc import Mapping

from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.reports.statements import Statement, split_tag
from fourw_tracking.text.language import ENGLISH, Language
from fourw_tracking.text.patterns import words_of

MOST_WORDS = 12
SHARED_VERB = 0.3
MOST_QUOTED = 18


def main_verb(statement: Statement) -> int | None:
    """The stem of its first listed verb that says something, in a form that is not also a noun's."""
    words = lexicon()
    for stem, word in list(statement.stems.items())[1:]:
        if word in words.verbs and words.verbs[word] not in {*words.light_verbs, word + "s"}:
            return stem
    return None


def has_own_verb(statement: Statement, group: Group) -> bool:
    """Whether few others use its main verb. "Roux arrives" and "Roux leaves" are alike in every other word."""
    return (verb := main_verb(statement)) is not None and group.shares.get(verb, 0) < SHARED_VERB


def most_typical(group: Group, weights: Mapping[int, float]) -> list[Statement]:
    """The statements, first those that say most of what the others say and least besides."""

    def merit(statement: Statement) -> float:
        body, shares = statement.sentence.body, group.shares
        worth = sum(weights[stem] * (shares.get(stem, 0) - 0.18) for stem in statement.stems)
        faults = (
            4 * body.count("@")
            + 0.5 * body.count("#")
            + body.istitle()
            + body.isupper()
            + 4 * (not lexicon().has_verb(statement.words[1:]))
        )
        faults += 0.3 * (len(statement.words) - len(statement.stems))
        # The summary quotes the whole post, and one that only passes the report on has someone's remarks around it.
        faults += len(re.findall(r"[@!]|\b[RM]T\b", statement.text.seen.post.text))
        return worth - faults - 0.4 * max(len(statement.words) - MOST_WORDS, 0)

    return sorted(group.statements, key=merit, reverse=True)


def gist(statement: Statement, group: Group, language: Language, capitals: Mapping[str, str]) -> str:
    """`capitals` has the usual spelling of the words that a shouted or title-cased statement may hide."""
    words = statement.sentence.body.split()
    if statement.sentence.is_quotation:
        return f"“{' '.join(words[:MOST_QUOTED])}{'…' * (len(words) > MOST_QUOTED)}”"
    core = {word for stem, word in statement.stems.items() if stem in group.core}
    core |= words_of(group.rule.says) - language.stop_words - lexicon().joints if group.rule else set()
    words = [part for word in shortened(words, core, language) for part in spelt_out(word, capitals)]
    words = terse(words, lexicon().articles | lexicon().loaded if language.code == ENGLISH else frozenset())
    is_shouted = sum(word[0].isupper() for word in statement.sentence.body.split()) > 0.7 * len(statement.words)
    is_loud = statement.sentence.body.isupper()
    spelt = (
        re.sub(r"[^\W\d_]+", lambda part: capitals.get(part[0].lower(), part[0]), word)
        if word.replace("-", "").isalpha()
        and ((word.istitle() and (is_shouted or not place)) or word[3:].isupper() or is_loud)
        else word
        for place, word in enumerate(words)
    )
    return " ".join(spelt).strip(" ,:-–—")


def shortened(words: list[str], core: set[str], language: Language) -> list[str]:
    """Cut at the first joint after the shared words, but never before a hedge or a denial."""
    lexis = lexicon()
    bare = [plain(word).strip('.,:;"“”‘’()').split() or [""] for word in words]
    is_hedged = lexis.find("hedges", " " + "  ".join(part for parts in bare for part in parts) + " ")
    needed = core | lexis.negations | set(is_hedged[0].split() if is_hedged else ())
    last = max((place for place, parts in enumerate(bare) if not needed.isdisjoint(parts)), default=len(words))
    verb = next((place for place, parts in enumerate(bare) if place and parts[0] in lexis.verbs), 2)
    joints = [
        place
        for place in range(max(verb + 2, 4), len(words))
        if (bare[place][0] in lexis.joints or words[place - 1][-1] in ",:" or words[place][0] in "(-–—")
        and bare[place - 1][-1] not in language.stop_words
        and not bare[place - 1][-1].isdigit()
    ]
    end = next((place for place in joints if place > last), len(words))
    if end > MOST_WORDS + 3:
        # The clause's verb may come after a description of its subject, and must not be cut off with it.
        commas = [place for place, word in enumerate(words) if word[-1] == ","]
        if len(commas) > 1 and commas[1] < last and bare[commas[0] + 1][0] in lexis.articles and not is_hedged:
            subject = [*words[: commas[0]], words[commas[0]][:-1]]
            if all(word[0].isupper() for word in subject) and words[commas[1] + 1] not in lexis.joints:
                return shortened([*subject, *words[commas[1] + 1 :]], core, language)
        end = max((place for place in joints if place <= MOST_WORDS + 3), default=end)
    return words[:end] if end <= MOST_QUOTED else [*words[: MOST_QUOTED - 1], words[MOST_QUOTED - 1] + "…"]


def spelt_out(word: str, capitals: Mapping[str, str]) -> list[str]:
    """Shorthand in full, and a tag as the words that it joins.

    >>> spelt_out("#leedsflood", {"leeds": "Leeds", "flood": "flood"}), spelt_out("ppl", {})
    (['Leeds', 'flood'], ['people'])
    """
    if word[0] != "#":
        return [lexicon().lists["shorthand"].get(word.lower(), word)]
    tag = word[1:].lower()
    pair = None if tag in capitals else split_tag(tag, capitals)
    if pair and word[2:].islower():
        return [capitals[half] for half in pair]
    return re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", word[1:]).split()


def terse(words: list[str], needless: frozenset[str]) -> list[str]:
    """Leave out articles and "has been", as headlines do, and the words by which a poster passes judgement."""
    text = " ".join(word for word in words if word.lower() not in needless or word == "A" != words[0])
    text = re.sub(r"(?i)\b(?:(?:has|have) (?:now |just )?been|(?:is|are) being) ", "", text)
    return re.sub(r"[\"“”*#]|(?<!\w)['‘]|['’](?!\w)(?<!s['’])", "", text).split() or words
