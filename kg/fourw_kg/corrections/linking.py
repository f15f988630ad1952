"""What a participant becomes when a journalist says which article or item is theirs."""

import re
from collections.abc import Sequence
from dataclasses import replace
from urllib.parse import unquote

from fourw_kg.modeller.terms import address
from fourw_kg.names import everyone
from fourw_ontology.errors import FourwError
from fourw_ontology.iris import participant_iri
from fourw_ontology.participant import Participant
from fourw_ontology.story import Story

_ITEM = re.compile(r"(?:https?://(?:www\.|m\.)?wikidata\.org/(?:wiki|entity)/)?(Q[1-9][0-9]*)", re.IGNORECASE)
_TITLE = re.compile(r"https?://[^/]+/wiki/([^?#]+)")


def identity(who: Participant) -> Participant:
    """The participant without what belongs to one story."""
    return replace(who, post_count=0, rank=1, expected=False)


def linked(who: Participant, link: str, story: Story, stories: Sequence[Story], source: str | None) -> Participant:
    """The link is an item, an address, or a title in the source. Only the source is ever contacted."""
    item = found[1].upper() if (found := _ITEM.fullmatch(link)) else None
    article = link.partition("#")[0] if not item and address(link) else None
    title = None if item else link
    if article:
        title = unquote(found[1]).replace("_", " ") if (found := _TITLE.match(article)) else None
    new = Participant(who.iri, who.name, who.kind, wikidata=item, article=article)
    if source and title and (described := _described(new, title, story, source)):
        # A page of the same title on another wiki may be about someone else.
        new = described if not article or unquote(described.article or "") == unquote(article) else new
    if not (new.wikidata or new.article):
        where = "The source has no article" if source else "The story has no --wikipedia source in which to find one"
        raise FourwError(f"{where} called {link!r}. Give the article's address, or a Wikidata id such as Q42.")
    for known in everyone(stories).values():
        same_article = new.article and unquote(known.article or "") == unquote(new.article)
        if same_article or (new.wikidata and known.wikidata == new.wikidata):
            return identity(known)
    from fourw_understanding.sources.article import bare

    name = bare(title) if title and who.kind == "person" else who.name  # A team's title is not what people call it.
    return replace(new, name=name, iri=participant_iri(name, story.name, story.domain, new.wikidata, new.article))


def _described(who: Participant, title: str, story: Story, where: str) -> Participant | None:
    from fourw_ontology.cast import Cast
    from fourw_understanding.depict.describing import describe
    from fourw_understanding.depict.entry import Entry
    from fourw_understanding.depict.linking import Link
    from fourw_understanding.sources import open_source

    source = open_source(where)
    article = source.articles([title]).get(title)
    if source.failure:
        raise FourwError(f"The knowledge source failed: {source.failure}. Try again, or give a Wikidata id.")
    if not article:
        return None
    if article.disambiguation:
        raise FourwError(f"{article.title!r} lists several meanings. Give the title of the right one.")
    others = (Link(one) for one in story.participants if one.iri != who.iri)
    return describe([Link(who, Entry(article.title, article)), *others], Cast(), source)[0]
