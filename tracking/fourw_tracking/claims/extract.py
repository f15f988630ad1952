"""Read claims from lines, with names as written. This keeps no state and has no loop over posts."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from fourw_ontology.domain import Contest, Domain, Rule
from fourw_tracking.arrays import Mask, changed
from fourw_tracking.claims.concordance import Concordance
from fourw_tracking.language import Language
from fourw_tracking.wording import SCORE, any_of, blanks_of, compiled, pattern

# How a post stands to an action: it words it as a report, only uses a word for it, or wishes, asks or denies it.
SAYS, HINTS, DOUBTS = 2, 1, 0

CLAIMS = pl.Schema({"text": pl.UInt32(), "rule": pl.UInt16(), "level": pl.UInt8(), "roles": pl.String()})

# In `roles`, matches are apart by MATCH, and a match is its wording's number, the agent and the patient, apart by PART.
MATCH, PART = "\x01", "\x02"

CUT = " ~ "  # Stands where words were taken out of a line.


def asserted(lines: pl.Series, index: Concordance, domain: Domain, language: Language) -> pl.Series:
    """What a line asserts: it less its questions, recaps and jokes, and less all that follows a wish or a denial."""
    recaps, jokes = (*language.recaps, *domain.recaps), any_of(language.jokes, language)
    real, unreal = any_of(language.real, language), f"{any_of(language.unreal, language)}(?: [^ .?]+ )*"
    aside = rf"{sentence_with(any_of(recaps, language))}|(?: [^ .?]+ )+ \? "

    def carefully(line: pl.Expr) -> pl.Expr:
        # Matching the harmless phrases first, and putting them back, keeps their words from starting a cut.
        marked = line.str.replace_all(f"({real})|{unreal}", "\x01${1}\x02")
        return marked.str.replace_many(["\x01\x02", "\x01", "\x02"], [CUT, "", ""], leftmost=True)

    lines = changed(lines, index.may_match(language.jokes), lambda line: line.str.replace(f"^.*{jokes}.*", " . "))
    has_aside = index.may_match(recaps) | index.asks
    lines = changed(lines, has_aside, lambda line: line.str.replace_all(aside, CUT + " . "))
    is_real, is_unreal = index.may_match(language.real), index.may_match(language.unreal)
    lines = changed(lines, is_unreal & is_real, carefully)
    return changed(lines, is_unreal & ~is_real, lambda line: line.str.replace_all(unreal, CUT))


def sentence_with(words: str) -> str:
    return f"(?: [^ .?]+ )*{words}(?: [^ .?]+ )*"


def claims(texts: pl.DataFrame, index: Concordance, domain: Domain, language: Language) -> pl.DataFrame:
    """A row for each text and each action that it speaks of. `texts` has `line` and `asserted`."""
    texts, rules = texts.select("line", "asserted"), () if domain.slow else domain.rules
    found = [claims_of(texts, index, number, rule, language) for number, rule in enumerate(rules)]
    return pl.concat([CLAIMS.to_frame(), *found])


def claims_of(texts: pl.DataFrame, index: Concordance, number: int, rule: Rule, language: Language) -> pl.DataFrame:
    """Patterns are costly to compile and to run, so each meets only likely lines."""
    rows = np.flatnonzero(index.may_match((*rule.says, *rule.hints)))
    if not len(rows):
        return pl.DataFrame(schema=CLAIMS)
    texts = texts[rows]
    live = texts["asserted"]
    is_whole = (live == texts["line"]).to_numpy(writable=True)

    def matching(lines: pl.Series, wordings: Iterable[str], among: Mask | bool, are_whole: Mask | bool) -> Mask:
        """Which of the lines match one of the wordings. Of a whole line and one word, the index is sure."""
        likely = {wording: mask for wording in wordings if (mask := index.may_match([wording])[rows] & among).any()}
        found, unsure = np.zeros((2, len(rows)), bool)
        for wording, mask in likely.items():
            unsure |= mask
            found |= mask & are_whole & index.is_sure(wording)
        if len(places := np.flatnonzero(unsure & ~found)):
            found[places] = lines[places].str.contains(any_of(likely, language)).to_numpy()
        return found

    is_excepted = matching(live, rule.unless, True, is_whole)
    live = changed(
        live, is_excepted, lambda line: line.str.replace_all(sentence_with(any_of(rule.unless, language)), CUT)
    )
    is_whole &= ~is_excepted
    says = matching(live, rule.says, True, is_whole)
    hints = matching(live, rule.hints, ~says, is_whole)
    doubts = matching(texts["line"], (*rule.says, *rule.hints), ~says & ~hints & ~is_whole, True)
    written = np.full(len(rows), None, object)
    written[says] = ""
    for place, wording in enumerate(rule.says if rule.agent != "none" else ()):
        if len(likely := np.flatnonzero(says & index.may_match([wording])[rows])):
            written[likely] += np.array(roles(live[likely].to_list(), place, wording, language), object)
    level, kept = np.select([says, hints], [SAYS, HINTS], DOUBTS), np.flatnonzero(says | hints | doubts)
    found = rows[kept], np.full(len(kept), number), level[kept], written[kept].tolist()
    return pl.DataFrame(dict(zip(CLAIMS, found, strict=True)), CLAIMS)


def roles(lines: list[str], index: int, wording: str, language: Language) -> list[str]:
    """Every match of one wording, in the form that `roles` has. The lines are too few to repay Polars' compiling."""
    groups = {blank: f"{{{group}}}" for group, blank in enumerate(blanks_of(wording))}
    write = f"{index}{PART}{groups.get('agent', '')}{PART}{groups.get('patient', '')}{MATCH}".format
    find = compiled(wording, language).finditer
    return ["".join([write(*match.groups("")) for match in find(line)]) for line in lines]


def scorelines(live: pl.Series, index: Concordance, contest: Contest | None, language: Language) -> pl.DataFrame:
    """For each text, the two sides that it sets against each other (`left`, `right`) and the `score` that it gives."""
    found = {name: pl.Series(dtype=pl.String).clear(len(live)) for name in ("left", "right", "score")}
    is_unread = np.ones(len(live), bool)
    for wording in (*contest.scores, *contest.meets) if contest else ():
        rows = np.flatnonzero(is_unread & index.may_match([wording]))
        groups = live.gather(rows).str.extract_groups(pattern(wording, language, capture=True)).struct.unnest()
        blanks = [(blank, pl.col(str(group)).str.strip_chars()) for group, blank in enumerate(blanks_of(wording), 1)]
        left, right = (value for blank, value in blanks if blank == "side")
        numbers = [value for blank, value in blanks if blank != "side"] or [pl.lit(None, pl.String)]
        matched = groups.with_columns(row=rows).drop_nulls()
        is_unread[matched["row"].to_numpy()] = False
        matched = matched.select("row", left=left, right=right, score=pl.concat_str(numbers, separator="-"))
        matched = matched.filter(pl.col("score").str.contains(f"^{SCORE}$").fill_null(True))
        found = {name: column.scatter(matched["row"], matched[name]) for name, column in found.items()}
    is_due = found["score"].is_null().to_numpy() & index.may_match(["{score}"] if contest else [])
    bare = live.gather(rows := np.flatnonzero(is_due)).str.extract(f" ({SCORE}) ")
    return pl.DataFrame(found | {"score": found["score"].scatter(rows, bare)})
