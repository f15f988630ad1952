"""Find the posts that deny a report."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from fourw_tracking.moments.recent import Seen
from fourw_tracking.reports.groups import Group
from fourw_tracking.reports.lexicon import lexicon, plain
from fourw_tracking.text.language import Language
from fourw_tracking.text.patterns import any_of
from fourw_tracking.text.vocabulary import stem_ids

LEAST_VOICES = 3
LEAST_SHARE = 0.15  # Of the voices that make the report.
TELLING = 3  # How many of a report's words a denial must have, unless it is a reply.
REACH = 3  # How many words after "not" it denies.


class Denials:
    """A post denies a report if it replies to it with a word such as "false", or puts "not" before its words."""

    def __init__(self, posts: Sequence[Seen], language: Language) -> None:
        self.language = language
        outright = re.compile(any_of(lexicon().lists["outright"], language))
        self.replying: defaultdict[str, list[Seen]] = defaultdict(list)
        self.negating: defaultdict[int, list[tuple[Seen, list[str]]]] = defaultdict(list)
        denying: defaultdict[str, list[tuple[Seen, list[str]]]] = defaultdict(list)
        negations = lexicon().negations
        for seen in posts:
            words = plain(re.sub(r" \[@[^ ]+ ", "", seen.line))
            is_outright = outright.search(words)
            if seen.reply_to and is_outright:
                self.replying[seen.reply_to].append(seen)
            for sentence in words.split(" . "):
                parts = sentence.split()
                after = (parts[at + 1 : at + 1 + REACH] for at, word in enumerate(parts) if word in negations)
                denied = parts if is_outright and outright.search(sentence) else chain.from_iterable(after)
                for word in dict.fromkeys(denied) if "?" not in parts else ():
                    denying[word].append((seen, parts))
        for stem, sentences in zip(stem_ids(denying, language), denying.values(), strict=True):
            self.negating[stem] += sentences

    def of(self, group: Group, telling: Sequence[str]) -> list[Seen]:
        """Those that dispute a group, one a voice, unless they are few. `telling` has its words, the rarest first."""
        found = [seen for text in group.texts for post in sorted(text.ids) for seen in self.replying.get(post, ())]
        if len(telling) >= 2 and not group.is_negative:
            keys = stem_ids(telling[:TELLING], self.language)
            negating = (pair for key in keys for pair in self.negating.get(key, ()))
            found += [seen for seen, words in negating if set(keys) <= set(stem_ids(words, self.language))]
        makers = {text.seen.post.key for text in group.texts}
        later = (seen for seen in found if seen.post.time.timestamp() >= group.begin and seen.post.key not in makers)
        voices = {seen.speaker: seen for seen in later}
        return list(voices.values()) if len(voices) >= max(LEAST_VOICES, LEAST_SHARE * group.voices) else []
