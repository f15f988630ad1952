"""Write what was learnt as a domain file that a journalist can read and edit."""

import json
from collections.abc import Iterable
from hashlib import sha256

from fourw_ontology.domain import Rule
from fourw_ontology.moment import KEY_IMPORTANCE
from fourw_understanding.evate.steps import Learnt

WIDTH = 116
SEAL = "# fourw learn replaces this file only while it is unedited, which it tells by this mark: "


def domain_toml(learnt: Learnt) -> str:
    domain, events = learnt.domain, f"{learnt.events} past event{'s' * (learnt.events > 1)}"
    concepts = "\n".join(f"{quoted(concept.name)} = {listed(concept.terms)}" for concept in domain.concepts)
    body = f"""\
# Learnt by fourw learn from {learnt.posts:,} posts of {events}. Edit it freely, and give it to
# fourw build with --domain.
name = {quoted(domain.name)}
window = {domain.window}
slow = {str(domain.slow).lower()}  # Whether its stories unfold over many hours.

# The domain's words and phrases, the best first.
terms = {listed(domain.terms)}

# The words by which a story of this kind is recognised.
signs = {listed(domain.signs)}

# The words of posts that describe what happens. Summaries prefer them.
reports = {listed(domain.reports)}

# The subjects that are watched. Rename them, and delete any that are chatter.
[concepts]
{concepts}

# Each action is found by the reader's verbs. Rename them, and give one action all the verbs that mean the same.
# Moments with an importance from {KEY_IMPORTANCE} are key moments.
{"".join(map(action, domain.rules))}"""
    return body + seal(body)


def action(rule: Rule) -> str:
    return f"""\
[actions.{quoted(rule.action.notation)}]
label = {quoted(rule.action.label)}
verbs = {listed(rule.verbs)}
headline = {quoted(rule.headline)}
importance = {rule.importance}

"""


def is_unedited(text: str) -> bool:
    """Whether replacing a file with this text would lose none of anyone's work."""
    body = text.rpartition(SEAL)[0]
    return text in ("", body + seal(body))


def seal(body: str) -> str:
    return f"{SEAL}{sha256(body.encode()).hexdigest()[:12]}\n"


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def listed(texts: Iterable[str]) -> str:
    """A TOML array, on as many lines as it needs."""
    lines = [""]
    for text in map(quoted, texts):
        if len(lines[-1]) + len(text) >= WIDTH:
            lines.append("")
        lines[-1] += f"{text}, "
    if len(lines) == 1 and len(lines[0]) < 80:
        return f"[{lines[0].removesuffix(', ')}]"
    return "[\n" + "".join(f"    {line.rstrip()}\n" for line in lines) + "]"
