"""Find the posts that deny a report."""

import re
from collections import defaultdict
from collections.abc import Sequence

from fourw_tracking.language import Language
from fourw_tracking.recent import Seen
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.wording import any_of

LEAST_VOICES = 3
LEAST_SHARE = 0.15  # Of the voices that make the report.
REACH = 4  # How many words after "not" it denies.


class Denials:
    """A post denies a report if it replies to it with a word such as "false", or puts "not" before its words."""

    def __init__(self, posts: Sequence[Seen], language: Language) -> None:
        outright = re.compile(any_of(lexicon().lists["outright"], language))
        self.replying: defaultdict[str, list[Seen]] = defaultdict(list)
        self.negating: defaultdict[str, list[tuple[Seen, set[str]]]] = defaultdict(list)
        for seen in posts:
            words = plain(seen.line)
            is_outright = outright.search(words)
            if seen.reply_to and is_outright:
                self.replying[seen.reply_to].append(seen)
            for sentence in re.split(r" \. ", words):
                parts = sentence.split()
                spans = [parts[at + 1 : at + 1 + REACH] for at, word in enumerate(parts) if word in lexicon().negations]
                for span in [parts] if outright.search(sentence) else spans:
                    for word in set(span) if "?" not in parts else ():
                        self.negating[word].append((seen, set(span)))

    def of(self, group: Group, telling: Sequence[str]) -> list[Seen]:
        """Those that dispute a group, one a voice, unless they are few. `telling` has its words, the rarest first."""
        found = [seen for text in group.texts for post in sorted(text.ids) for seen in self.replying.get(post, ())]
        if len(telling) >= 2 and not group.is_negative:
            found += [seen for seen, span in self.negating.get(telling[0], ()) if not span.isdisjoint(telling[1:])]
        makers = {text.seen.post.key for text in group.texts}
        later = (seen for seen in found if seen.post.time.timestamp() >= group.begin and seen.post.key not in makers)
        voices = {seen.speaker: seen for seen in later}
        return list(voices.values()) if len(voices) >= max(LEAST_VOICES, LEAST_SHARE * group.voices) else []
