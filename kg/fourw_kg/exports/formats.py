"""The registry of formats. It imports none of them, so that help is quick."""

from dataclasses import dataclass
from typing import Literal, get_args

Posts = Literal["none", "quoted", "evidence"]
POSTS: tuple[Posts, ...] = get_args(Posts)
"""How much an export may hold: no posts, those that summaries quote, or each moment's whole sample."""

TABLES: dict[str, Posts] = {"moments": "quoted", "participants": "none", "roles": "none", "posts": "evidence"}
"""The tables of the table formats, each with the most posts that it can hold."""


@dataclass(frozen=True, slots=True)
class Format:
    """A format, with the extension that implies it, and the most and the usual of the posts that it holds."""

    description: str
    extension: str | None = None
    most: Posts = "none"
    usual: Posts = "quoted"
    one_table: bool = False
    aliases: bool = False  # Whether it lists aliases, some of which are handles.


FORMATS = {
    "html": Format("The explorer as one offline page", ".html", "evidence", usual="evidence", aliases=True),
    "markdown": Format("A live blog, newest first", ".md", "evidence"),
    "timelinejs": Format("JSON for Knight Lab's TimelineJS", None, "evidence"),
    "csv": Format("One table", ".csv", "evidence", one_table=True),
    "parquet": Format("One table, with real types", ".parquet", "evidence", one_table=True),
    "xlsx": Format("A workbook of all the tables", ".xlsx", "evidence", aliases=True),
    "turtle": Format("The RDF graph", ".ttl", "evidence", aliases=True),
    "nquads": Format("The RDF, with named graphs", ".nq", "evidence", aliases=True),
    "jsonld": Format("The RDF graph as JSON-LD", ".jsonld", "evidence", aliases=True),
    "gexf": Format("The network with time, for Gephi", ".gexf"),
    "graphml": Format("The network", ".graphml"),
    "nodes": Format("The network's nodes as CSV"),
    "edges": Format("The network's edges as CSV"),
    "triples": Format("Head, relation and tail, for graph learning"),
    "quadruples": Format("Head, relation, tail and time, for graph learning"),
    "followthemoney": Format("Entities for Aleph and the ftm tools", ".ftm", aliases=True),
}
