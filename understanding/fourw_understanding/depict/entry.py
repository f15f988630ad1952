"""What a name resolves to."""

from dataclasses import dataclass

from fourw_ontology.participant import Kind
from fourw_tracking.text.language import language
from fourw_understanding.places import gazetteer
from fourw_understanding.profiles.definition import define
from fourw_understanding.sources.article import Article, bare


@dataclass(frozen=True, slots=True)
class Entry:
    """A title that a name means. It has no article when the source knows it only as a link."""

    title: str
    article: Article | None
    is_team: bool = False

    @property
    def text(self) -> str:
        return self.article.text if self.article else ""

    @property
    def kind(self) -> Kind:
        return "organisation" if self.is_team else define(self.text).kind


def looks_personal(title: str) -> bool:
    """Whether a title with no text to go by could be a person's.

    >>> [looks_personal(title) for title in ("Ana de Reis (rower)", "Peru", "Peru national team", "Vale F.C.")]
    [True, False, False, False]
    """
    words = [word for word in bare(title).split() if word not in language().particles]
    named = all(word[0].isalpha() and not word.islower() and not word.isupper() for word in words)
    return 0 < len(words) <= 4 and named and not gazetteer.named(bare(title))
