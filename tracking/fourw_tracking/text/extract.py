"""Read claims from lines, with names as written. This keeps no state, and looks only at the likely lines."""

from collections.abc import Iterable

import numpy as np
import polars as pl
from numpy.typing import NDArray

from fourw_ontology.domain import Contest, Domain, Rule
from fourw_tracking.arrays import Mask, Numbers, changed
from fourw_tracking.text.concordance import Concordance, is_sure
from fourw_tracking.text.language import Language
from fourw_tracking.text.patterns import SCORE, any_of, blanks_of, compiled, pattern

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
    has_aside = index.may_match(recaps)
    has_aside[index.symbols.questions()] = True
    lines = changed(lines, has_aside, lambda line: line.str.replace_all(aside, CUT + " . "))
    is_real, is_unreal = index.may_match(language.real), index.may_match(language.unreal)
    lines = changed(lines, is_unreal & is_real, carefully)
    return changed(lines, is_unreal & ~is_real, lambda line: line.str.replace_all(unreal, CUT))


def sentence_with(words: str) -> str:
    return f"(?: [^ .?]+ )*{words}(?: [^ .?]+ )*"


def claims(texts: pl.DataFrame, index: Concordance, domain: Domain, language: Language) -> pl.DataFrame:
    """A row for each text and each action that it speaks of. `texts` has `line` and `asserted`."""
    lines, live, rules = texts["line"], texts["asserted"], () if domain.slow else domain.rules
    is_whole = (lines == live).to_numpy()
    found = [claims_of(lines, live, is_whole, index, rule, language) for rule in rules]
    if not found:
        return CLAIMS.to_frame()
    rows, levels, written = map(np.concatenate, zip(*found, strict=True))
    numbers = np.arange(len(found)).repeat([len(each[0]) for each in found])
    return pl.DataFrame(dict(zip(CLAIMS, (rows, numbers, levels, written.tolist()), strict=True)), CLAIMS)


def claims_of(
    lines: pl.Series, live: pl.Series, is_whole: Mask, index: Concordance, rule: Rule, language: Language
) -> tuple[Numbers, Numbers, NDArray[np.object_]]:
    """The texts that speak of one action, with their levels and roles."""
    is_likely = index.may_match((*rule.says, *rule.hints))

    def matching(texts: pl.Series, wordings: Iterable[str], among: Mask, are_whole: Mask) -> Mask:
        """Which of the texts match one of the wordings. Of a whole line and a plain wording, the index is sure."""
        found = np.zeros(index.size, bool)
        for wording in sorted(wordings, key=is_sure, reverse=True):
            rows = index.rows(wording)
            if len(rows) and len(rows := rows.compress(among.take(rows) & ~found.take(rows))):
                found[rows] = are_whole.take(rows) & is_sure(wording)
                if len(rows := rows.compress(~found.take(rows))):
                    matches = map(compiled(wording, language).search, texts[rows].to_list())
                    found[rows] = np.fromiter(map(bool, matches), bool)
        return found

    is_excepted = matching(live, rule.unless, is_likely, is_whole)
    live = changed(
        live, is_excepted, lambda line: line.str.replace_all(sentence_with(any_of(rule.unless, language)), CUT)
    )
    is_whole = is_whole & ~is_excepted
    written: dict[int, str] = {}
    if rule.agent == "none":
        written = dict.fromkeys(matching(live, rule.says, is_likely, is_whole).nonzero()[0].tolist(), "")
    for place, wording in enumerate(rule.says if rule.agent != "none" else ()):
        if len(rows := index.rows(wording)):
            for row, found in zip(rows.tolist(), roles(live[rows].to_list(), place, wording, language), strict=True):
                if found:
                    written[row] = written.get(row, "") + found
    says = np.zeros(index.size, bool)
    says[list(written)] = True
    hints = matching(live, rule.hints, ~says, is_whole)
    doubts = matching(lines, (*rule.says, *rule.hints), ~(says | hints | is_whole), np.ones(index.size, bool))
    rows = np.flatnonzero(says | hints | doubts)
    levels = np.select([says.take(rows), hints.take(rows)], [SAYS, HINTS], DOUBTS)
    return rows, levels, np.array(list(map(written.get, rows.tolist())), object)


def roles(lines: list[str], index: int, wording: str, language: Language) -> list[str]:
    """Every match of one wording, in the form that `roles` has."""
    groups = {blank: f"{{{group}}}" for group, blank in enumerate(blanks_of(wording))}
    write = f"{index}{PART}{groups.get('agent', '')}{PART}{groups.get('patient', '')}{MATCH}".format
    find = compiled(wording, language).finditer
    return ["".join([write(*match.groups("")) for match in find(line)]) for line in lines]


def scorelines(live: pl.Series, index: Concordance, contest: Contest | None, language: Language) -> pl.DataFrame:
    """For each text, the two sides that it sets against each other (`left`, `right`) and the `score` that it gives."""
    found = {name: pl.Series(dtype=pl.String).clear(len(live)) for name in ("left", "right", "score")}
    is_unread = np.ones(len(live), bool)
    for wording in (*contest.scores, *contest.meets) if contest else ():
        if not len(rows := np.flatnonzero(is_unread & index.may_match([wording]))):
            continue
        groups = live[rows].str.extract_groups(pattern(wording, language, capture=True)).struct.unnest()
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
