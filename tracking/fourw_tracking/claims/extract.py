"""Read claims from lines, with names as written. This keeps no state and has no loop over posts."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from fourw_ontology.domain import Contest, Domain, Rule
from fourw_tracking.claims.concordance import Concordance, Mask
from fourw_tracking.language import Language
from fourw_tracking.wording import SCORE, any_of, blanks_of, pattern

# How a post stands to an action: it words it as a report, only uses a word for it, or wishes, asks or denies it.
SAYS, HINTS, DOUBTS = 2, 1, 0

CLAIMS = pl.Schema({"text": pl.UInt32(), "rule": pl.UInt16(), "level": pl.UInt8(), "roles": pl.String()})

# In `roles`, matches are apart by MATCH, and a match is its wording's number, the agent and the patient, apart by PART.
MATCH, PART = "\x01", "\x02"

CUT = " ~ "  # Stands where words were taken out of a line.


def asserted(line: pl.Expr, domain: Domain, language: Language) -> pl.Expr:
    """What a line asserts: it less its questions, recaps and jokes, and less all that follows a wish or a denial."""
    recap = any_of([*language.recaps, *domain.recaps], language)
    real, unreal = any_of(language.real, language), f"{any_of(language.unreal, language)}(?: [^ .?]+ )*"
    plain = (
        pl.when(~line.str.contains(any_of(language.jokes, language)))
        .then(line)
        .otherwise(pl.lit(" . "))
        .str.replace_all(rf"{sentence_with(recap)}|(?: [^ .?]+ )+ \? ", CUT + " . ")
    )
    # Matching the harmless phrases first, and putting them back, keeps their words from starting a cut.
    careful = plain.str.replace_all(f"({real})|{unreal}", "\x01${1}\x02").str.replace_many(
        ["\x01\x02", "\x01", "\x02"], [CUT, "", ""], leftmost=True
    )
    return pl.when(line.str.contains(real)).then(careful).otherwise(plain.str.replace_all(unreal, CUT))


def sentence_with(words: str) -> str:
    return f"(?: [^ .?]+ )*{words}(?: [^ .?]+ )*"


def claims(texts: pl.DataFrame, domain: Domain, language: Language) -> pl.DataFrame:
    """A row for each text and each action that it speaks of. `texts` has `text`, `line` and `asserted`."""
    found = [pl.DataFrame(schema=CLAIMS)]
    if domain.rules and not domain.slow:
        texts = texts.select("text", "line", "asserted")
        index = Concordance(
            texts["line"], (text for rule in domain.rules for text in (*rule.says, *rule.hints, *rule.unless))
        )
        found += [claims_of(texts, index, number, rule, language) for number, rule in enumerate(domain.rules)]
    return pl.concat(found)


def claims_of(texts: pl.DataFrame, index: Concordance, number: int, rule: Rule, language: Language) -> pl.DataFrame:
    """`text` must be the row's number. Patterns are costly to compile and to run, so each meets only likely lines."""
    rows = np.flatnonzero(index.may_match((*rule.says, *rule.hints)))
    if not len(rows):
        return pl.DataFrame(schema=CLAIMS)
    texts = texts[rows]
    live = texts["asserted"]

    def matching(lines: pl.Series, wordings: Iterable[str], among: Mask | bool = True) -> Mask:
        """Which of the lines match one of the wordings."""
        likely = {wording: mask for wording in wordings if (mask := index.may_match([wording])[rows] & among).any()}
        found = np.zeros(len(rows), bool)
        if likely:
            places = np.flatnonzero(np.any(list(likely.values()), axis=0))
            found[places] = lines.gather(places).str.contains(any_of(likely, language)).to_numpy()
        return found

    if len(excepted := np.flatnonzero(matching(live, rule.unless))):
        cut = live.gather(excepted).str.replace_all(sentence_with(any_of(rule.unless, language)), CUT)
        live = live.scatter(excepted, cut)
    says = matching(live, rule.says)
    hints = matching(live, rule.hints, ~says)
    doubts = matching(texts["line"], (*rule.says, *rule.hints), ~says & ~hints & (live != texts["line"]).to_numpy())
    written = np.full(len(rows), None, object)
    written[says] = ""
    for place, wording in enumerate(rule.says if rule.agent != "none" else ()):
        if len(likely := np.flatnonzero(says & index.may_match([wording])[rows])):
            written[likely] += roles(live.gather(likely), place, wording, language).to_numpy()
    level = np.select([says, hints], [SAYS, HINTS], DOUBTS)
    found = {"text": rows, "rule": np.full(len(rows), number), "level": level, "roles": written.tolist()}
    return pl.DataFrame(found, CLAIMS).filter(says | hints | doubts)


def roles(lines: pl.Series, index: int, wording: str, language: Language) -> pl.Series:
    """Every match of one wording, in the form that `roles` has."""
    groups = {blank: f"${{{group}}}" for group, blank in enumerate(blanks_of(wording), 1)}
    marked = f"\x03{index}{PART}{groups.get('agent', '')}{PART}{groups.get('patient', '')}{MATCH}"
    return (
        lines.to_frame()
        .select(
            pl.first()
            .str.replace_all(pattern(wording, language, capture=True), marked)
            .str.extract_all(f"\x03[^{MATCH}]*{MATCH}")
            .list.join("")
            .str.replace_all("\x03", "", literal=True)
        )
        .to_series()
    )


def scorelines(texts: pl.DataFrame, contest: Contest | None, language: Language) -> pl.DataFrame:
    """For each text, the two sides that it sets against each other (`left`, `right`) and the `score` that it gives."""
    live = pl.col("asserted")
    found = [pl.DataFrame(schema={"text": pl.UInt32, "left": pl.String, "right": pl.String, "score": pl.String})]
    wordings = (*contest.scores, *contest.meets) if contest else ()
    candidates = texts.filter(live.str.contains(any_of(wordings, language)))
    for wording in wordings:
        groups = live.str.extract_groups(pattern(wording, language, capture=True))
        blanks = [(blank, pl.col(str(group)).str.strip_chars()) for group, blank in enumerate(blanks_of(wording), 1)]
        left, right = (value for blank, value in blanks if blank == "side")
        numbers = [value for blank, value in blanks if blank != "side"] or [pl.lit(None, pl.String)]
        matched = candidates.select("text", groups.alias("groups")).unnest("groups").drop_nulls()
        found.append(matched.select("text", left=left, right=right, score=pl.concat_str(numbers, separator="-")))
        candidates = candidates.join(matched, on="text", how="anti")
    valid = pl.col("score").is_null() | pl.col("score").str.contains(f"^{SCORE}$")
    joined = texts.join(pl.concat(found).filter(valid), on="text", how="left", maintain_order="left")
    bare = live.str.extract(f" ({SCORE}) ") if contest else pl.lit(None, pl.String)
    return joined.select("left", "right", "score", bare_score=bare)
