"""DEPICT's chunk grammar (Mamo 2023, table 3.2), as a cascade in NLTK's shallow parser.

It differs from the thesis in three ways. "Of" stays with its noun, so no attribute is called `competes_of`.
A span of time is one chunk, so that an office can be dated. And modifiers join their noun in one rule.
"""

from typing import NamedTuple

from nltk import RegexpParser, Tree

from fourw_understanding.profiles.tagging import tag

_PARSER = RegexpParser(
    r"""
    DATE: {<CD>? <MONTH> <YEAR>}
          {<MONTH> <CD> <COMMA>? <YEAR>}
          {<CD> <MONTH>}
          {<MONTH> <CD>?}
    ENT:  {<NNP> (<NNP|CD>|<POS><NNP>)*}
    NP:   {(<ENT|JJ|NN|CD|YEAR> <POS>? | <RB><JJ> | <JJ><CC|COMMA><JJ>)* <ENT|NN|JJ> <POS|YEAR|CD>?}
    DATE: {<YEAR>}
    NP:   {<CD>}
    VALUE: {<NP> (<OF> <RB>? <DT>? <NP>)*}
    NAME: {<HAVE|BE|MD> (<RB|NOT>* <BE|HAVE>)* (<RB|NOT>* <VB|VBN|VBG>)?}
          {<VB|VBN|VBG>}
    """
)


class Chunk(NamedTuple):
    """A chunk, or a word outside any, with its words and their tags."""

    label: str
    words: tuple[str, ...]
    tags: tuple[str, ...]

    @property
    def text(self) -> str:
        return join(self.words)


def chunks(sentence: str) -> list[Chunk]:
    """
    >>> [(chunk.label, chunk.text) for chunk in chunks("Vale is a town")]
    [('VALUE', 'Vale'), ('NAME', 'is'), ('DT', 'a'), ('VALUE', 'town')]
    """
    tagged = tag(sentence)
    return [
        Chunk(node.label(), *zip(*node.leaves(), strict=True))
        if isinstance(node, Tree)
        else Chunk(node[1], (node[0],), (node[1],))
        for node in (_PARSER.parse(tagged) if tagged else ())
    ]


def join(words: tuple[str, ...]) -> str:
    """Words as they were written."""
    return "".join(word if word in (",", "'s", "’s", "'", "’") else f" {word}" for word in words).strip()
