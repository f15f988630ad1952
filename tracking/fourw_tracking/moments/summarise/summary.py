"""Choose and word a moment's summary and evidence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from fourw_ontology.post import Post
from fourw_tracking.bursts.flare import cosine
from fourw_tracking.moments.recent import Seen
from fourw_tracking.moments.summarise.quality import Judge, own_words
from fourw_tracking.moments.summarise.registry import Summariser

LONGEST = 280  # Characters of posts, as in the thesis.
MOST_EVIDENCE = 12
GOOD = 0.6  # A second post is quoted only if it is this good.


class Summary(NamedTuple):
    """The quotation, the posts that it quotes, and the evidence, which includes them."""

    text: str
    quoted: tuple[Seen, ...]
    evidence: tuple[Post, ...]


def summarise(sample: Sequence[Seen], keywords: Mapping[int, float], judge: Judge, choose: Summariser) -> Summary:
    """Quote the most factual post or two on the keywords, or without keywords on what the posts share."""
    vectors = [dict.fromkeys(seen.stems, 1.0) for seen in sample]
    centre = Counter(chain.from_iterable(vectors))
    quality = [judge.score(seen.post.text, seen.merit) for seen in sample]
    relevance = [
        good + 0.5 * seen.is_report + 0.5 * cosine(vector, centre) + 0.3 * cosine(vector, keywords)
        for seen, vector, good in zip(sample, vectors, quality, strict=True)
    ]
    places = [place for place, seen in enumerate(sample) if judge.is_decent(seen.post.text)] or range(len(sample))
    places = [place for place in places if sample[place].is_report] or places
    chosen = choose([relevance[i] for i in places], [vectors[i] for i in places], 2, keywords or centre)
    first, *others = (places[i] for i in chosen)
    quoted = [sample[first]]
    for place in others:
        length = sum(len(own_words(seen.post.text)) for seen in (sample[first], sample[place]))
        is_new = cosine(vectors[first], vectors[place]) < 0.5 and sample[place].speaker != sample[first].speaker
        quoted += [sample[place]] if length <= LONGEST and quality[place] >= GOOD and is_new else []
    best = sorted(range(len(sample)), key=lambda place: -relevance[place])
    evidence = [*{seen.post.key: seen.post for seen in [*quoted, sample[0], *map(sample.__getitem__, best)]}.values()]
    return Summary(
        " ".join(quotation(seen, judge) for seen in quoted),
        tuple(quoted),
        tuple(sorted(evidence[:MOST_EVIDENCE], key=lambda post: (post.time, post.key))),
    )


def quotation(seen: Seen, judge: Judge) -> str:
    # Profanity gets this far only when every post has some.
    words = judge.profanity.sub("[…]", own_words(seen.post.text))
    words = words if len(words) <= LONGEST else words[:LONGEST].rsplit(" ", 1)[0] + "…"
    return f"“{words}” (@{seen.credit})" if seen.credit else f"“{words}”"
