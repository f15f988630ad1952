"""Making one moment of two that report the same thing."""

from dataclasses import replace

from fourw_kg.corrections import finding
from fourw_kg.corrections.entry import Misfit, Which
from fourw_kg.roles import roles
from fourw_ontology.moment import Mention, Moment
from fourw_ontology.story import Story


def merged(story: Story, which: Which, duplicate: Which) -> tuple[Story, str]:
    """The story, and the IRI of the moment that stays. It keeps its words, and gains the other's posts and links."""
    kept = finding.moment(which, story)
    others = [moment for moment in finding.fitting_moments(duplicate, story) if moment.iri != kept.iri]
    if not others:  # A rebuild has joined them itself.
        return story, kept.iri
    gone = others[0] if len(others) == 1 else finding.moment(duplicate, story)
    if "retracted" in (kept.status, gone.status):
        raise Misfit("A retracted moment cannot be merged. Undo its retraction first.")
    if gone.status == "held" != kept.status:
        raise Misfit("That would publish a held moment's posts. Confirm it first, or merge the other into it.")
    both = _joined(kept, gone)

    def relinked(moment: Moment) -> Moment:
        def now(iri: str | None) -> str | None:
            iri = kept.iri if iri == gone.iri else iri
            return None if iri == moment.iri else iri

        later = tuple(dict.fromkeys(filter(None, map(now, moment.leads_to))))
        return replace(moment, leads_to=later, revises=now(moment.revises), incident=now(moment.incident))

    moments = [relinked(both if m.iri == kept.iri else m) for m in story.moments if m.iri != gone.iri]
    corrections = tuple(made for made in story.corrections if made.target != gone.iri)
    return replace(story, moments=tuple(sorted(moments, key=lambda m: m.begin)), corrections=corrections), kept.iri


def _joined(kept: Moment, gone: Moment) -> Moment:
    posts = {post.key: post for post in (*gone.evidence, *kept.evidence)}
    shares = {mention.participant: mention.share for mention in gone.mentions}
    # Whoever figured only in a held duplicate must go on figuring, or they would be published as in no moment.
    named = [Mention(who, shares.get(who, 0)) for who in roles(gone) if who not in roles(kept)]
    return replace(
        kept,
        begin=min(kept.begin, gone.begin),
        last_posted=max(kept.last_posted, gone.last_posted),
        status="disputed" if gone.status == "disputed" and kept.status in ("reported", "provisional") else kept.status,
        evidence=tuple(sorted(posts.values(), key=lambda post: (post.time, post.key))),
        denials=tuple(sorted({*kept.denials, *gone.denials})),
        history=kept.history or gone.history,
        mentions=(*kept.mentions, *named),
        importance=max(kept.importance, gone.importance),
        # Not the sums: a post or an account may be behind both.
        post_count=max(kept.post_count, gone.post_count, len(posts)),
        account_count=kept.account_count and max(kept.account_count, gone.account_count or 0),
        leads_to=(*kept.leads_to, *gone.leads_to),
        revises=kept.revises if kept.revises not in (None, gone.iri) else gone.revises,
    )
