"""Step 1 of a build: settle the domain, language and window from a sample of the posts."""

import polars as pl

from fourw.recipe import Recipe
from fourw_ontology.domain import Domain
from fourw_ontology.progress import Report, silent
from fourw_tracking.choices import LEAST_FIT, Choices, fits, window_for
from fourw_tracking.text.language import Language, language_of
from fourw_tracking.text.language import language as language_coded
from fourw_tracking.text.tokens import without_extras
from fourw_understanding.domain_file import FALLBACK, bundled, domain_text, read_domain
from fourw_understanding.places import gazetteer
from fourw_understanding.reader.model import Reader


def choose(sample: pl.DataFrame, recipe: Recipe, report: Report = silent, posts: int = 0) -> Choices:
    """Settle what the recipe leaves open, and say what was chosen. `sample` stands for so many `posts`."""
    chosen = recipe.chosen or {}
    texts = sample.select(without_extras(pl.col("text"))).to_series()
    language = language_coded(chosen["language"]) if "language" in chosen else language_of(texts)
    if recipe.domain:
        domain, why = read_domain(recipe.domain), "as asked"
    elif chosen.get("domain") in bundled():
        domain, why = read_domain(domain_text(chosen["domain"])), "as before"
    else:
        domain, why = fitting(sample, language)
    window = recipe.window or int(chosen.get("window", 0)) or window_for(sample["time"], posts or sample.height, domain)
    report(f"Domain: {domain.name} ({why}). Window: {window} s. Language: {language.code}.")
    return Choices(
        domain,
        language,
        window,
        known=recipe.participants,
        plain=recipe.plain,
        detector=recipe.detector,
        summariser=recipe.summariser,
        sources=frozenset(source.lower() for source in recipe.sources),
        reader=Reader(),
        geography=geography,
    )


def geography(name: str) -> str | None:
    """What the gazetteer knows of a folded name."""
    return "place" if gazetteer.named(name) else "people" if name.removesuffix("s") in gazetteer.demonyms() else None


def fitting(sample: pl.DataFrame, language: Language) -> tuple[Domain, str]:
    """The bundled domain whose signs the most posts use, and why it was chosen."""
    # Replies drift from the story, so where there are enough other posts those decide.
    own = sample.filter(~pl.col("is_reply"))
    domains = [read_domain(domain_text(name)) for name in bundled()]
    shares = fits(own if own.height >= 50 else sample, domains, language)
    fit, domain = max(zip(shares, domains, strict=True), key=lambda pair: pair[0])
    if fit < LEAST_FIT:
        return read_domain(domain_text(FALLBACK)), "no other fits the posts"
    return domain, f"{fit:.0%} of the posts use its words"
