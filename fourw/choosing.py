"""Step 1 of a build: settle the domain, language and window from a sample of the posts."""

import polars as pl

from fourw.recipe import Recipe
from fourw_ontology.progress import Report, silent
from fourw_tracking.choices import LEAST_FIT, Choices, fits
from fourw_tracking.language import language
from fourw_understanding.domain_file import FALLBACK, bundled, domain_text, read_domain


def choose(sample: pl.DataFrame, recipe: Recipe, report: Report = silent) -> Choices:
    """Settle what the recipe leaves open, and say what was chosen."""
    english = language()
    if recipe.domain:
        domain, why = read_domain(recipe.domain), "as asked"
    else:
        domains = [read_domain(domain_text(name)) for name in bundled()]
        fit, domain = max(zip(fits(sample, domains, english), domains, strict=True), key=lambda pair: pair[0])
        why = f"{fit:.0%} of the posts use its words"
        if fit < LEAST_FIT:
            domain, why = read_domain(domain_text(FALLBACK)), "no other fits the posts"
    window = recipe.window or domain.window
    report(f"Domain: {domain.name} ({why}). Window: {window} s. Language: {english.code}.")
    return Choices(domain, english, window, recipe.participants, recipe.plain, recipe.detector, recipe.summariser)
