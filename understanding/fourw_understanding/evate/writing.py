"""Write what was learnt as a domain file that a journalist can read and edit."""

import json
from collections.abc import Iterable
from hashlib import sha256

from fourw_understanding.evate.actions import Suggestion
from fourw_understanding.evate.steps import Learnt

WIDTH = 116
SEAL = "# fourw learn replaces this file only while it is unedited, which it tells by this mark: "


def domain_toml(learnt: Learnt) -> str:
    domain = learnt.domain
    concepts = "\n".join(f"{quoted(concept.name)} = {listed(concept.terms)}" for concept in domain.concepts)
    body = f"""\
# Learnt by fourw learn from {learnt.posts:,} posts of {learnt.events} past events. Edit it freely, and give it to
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

{"".join(map(action, learnt.suggestions))}"""
    return body + seal(body)


def action(suggestion: Suggestion) -> str:
    verb = suggestion.forms[0]
    patient = " [{patient}]" if suggestion.has_patient else ""
    return f"""\
## Suggested action: "{verb}" follows a name {suggestion.uses:,} times. To use it, delete the "# " of each line below.
# [actions.{quoted(verb)}]
# label = {quoted(verb.capitalize())}
# says = [{quoted(f"{{agent}} [has] {'|'.join(suggestion.forms)}{patient}")}]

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
