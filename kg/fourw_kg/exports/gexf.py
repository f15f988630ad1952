"""GEXF 1.3, in which each node and edge exists during its moments."""

from collections.abc import Iterator
from datetime import datetime
from typing import BinaryIO
from xml.sax.saxutils import quoteattr

from fourw_kg.exports.job import Job
from fourw_kg.network import NAMED_TOGETHER, parts, statuses
from fourw_kg.text import printable, spelled
from fourw_ontology.moment import Moment

_HEAD = """<?xml version="1.0" encoding="UTF-8"?>
<gexf xmlns="http://gexf.net/1.3" version="1.3">
<meta><creator>fourw</creator><description>As reported in posts. Being named is not acting.</description></meta>
<graph mode="dynamic" timeformat="dateTime" timerepresentation="interval" defaultedgetype="directed">
<attributes class="node" mode="static">
<attribute id="kind" title="kind" type="string"/>
<attribute id="count" title="count" type="integer"/>
<attribute id="statuses" title="statuses" type="string"/>
</attributes>
<attributes class="edge" mode="static">
<attribute id="statuses" title="statuses" type="string"/>
<attribute id="moments" title="moments" type="string"/>
</attributes>
"""


def write(job: Job, file: BinaryIO) -> None:
    file.writelines(line.encode() for line in _lines(job))


def _lines(job: Job) -> Iterator[str]:
    nodes, edges = parts(job.stories)
    yield _HEAD + "<nodes>\n"
    for node, (label, kind, moments) in nodes.items():
        inside = _inside(moments, kind=kind, count=len(moments))
        yield f"<node id={quoteattr(node)} label={quoteattr(printable(label))}>{inside}</node>\n"
    yield "</nodes>\n<edges>\n"
    for number, ((source, target, kind, action), moments) in enumerate(edges.items()):
        direction = "undirected" if kind == NAMED_TOGETHER else "directed"
        yield (
            f'<edge id="{number}" source={quoteattr(source)} target={quoteattr(target)} type="{direction}" '
            f'kind="{kind}" label={quoteattr(printable(action or kind))} weight="{len(moments)}">'
            f"{_inside(moments, moments=[moment.iri for moment in moments])}</edge>\n"
        )
    yield "</edges>\n</graph>\n</gexf>\n"


def _inside(behind: list[Moment], **values: object) -> str:
    values["statuses"] = statuses(behind)
    listed = "".join(f'<attvalue for="{name}" value={quoteattr(spelled(value))}/>' for name, value in values.items())
    spells = "".join(f'<spell start="{start.isoformat()}" end="{end.isoformat()}"/>' for start, end in _spells(behind))
    return f"<attvalues>{listed}</attvalues><spells>{spells}</spells>"


def _spells(moments: list[Moment]) -> list[tuple[datetime, datetime]]:
    """From first report to last post, joined where they overlap."""
    spells: list[tuple[datetime, datetime]] = []
    for start, end in sorted((moment.begin, moment.last_posted) for moment in moments):
        if spells and start <= spells[-1][1]:
            start, end = spells[-1][0], max(end, spells.pop()[1])
        spells.append((start, end))
    return spells
