"""The W3C's SPARQL 1.1 Protocol tests that apply to a query-only service."""

import io

import httpx
import pyoxigraph
import rdflib
from rdflib.namespace import RDFS
from rdflib.query import Result

from fourw_kg.archive import Folder
from tests.servers import serving
from tests.shared import DATA, needs_data

SUITE = DATA / "standards" / "sparql-protocol"
MF = rdflib.Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
HT = rdflib.Namespace("http://www.w3.org/2011/http#")
CNT = rdflib.Namespace("http://www.w3.org/2011/content#")
UT = rdflib.Namespace("http://www.w3.org/2009/sparql/tests/test-update#")


def one(manifest, subject, path):
    return next(manifest.objects(subject, path), None)


def passes(client, manifest, request):
    fields = manifest.items(found) if (found := one(manifest, request, HT.headers)) else ()
    body = one(manifest, request, HT.body / CNT.chars)
    reply = client.request(
        str(one(manifest, request, HT.methodName)),
        str(one(manifest, request, HT.absolutePath)).replace("/sparql/", "/sparql"),
        headers={str(one(manifest, f, HT.fieldName)): str(one(manifest, f, HT.fieldValue)) for f in fields},
        content=body and body.encode(one(manifest, request, HT.body / CNT.characterEncoding)),
    )
    statuses = {status[-3] for status in manifest.objects(request, HT.resp / MF.expectedStatus)}
    if str(reply.status_code)[0] not in statuses:
        return False
    kind = reply.headers["content-type"].partition(";")[0]
    match str(one(manifest, request, HT.resp / MF.expectedFormat)):
        case "RDF":
            return rdflib.Graph().parse(data=reply.content, format=kind) is not None
        case "tabular":
            return Result.parse(io.BytesIO(reply.content), content_type=kind).type == "SELECT"
        case "boolean":
            expected = one(manifest, request, HT.resp / MF.expectedBoolean)
            answer = Result.parse(io.BytesIO(reply.content), content_type=kind).askAnswer
            return answer is (True if expected is None else expected.toPython())
    return True


@needs_data
def test_the_twenty_query_tests(tmp_path):
    manifest = rdflib.Graph().parse(SUITE / "manifest.ttl")
    folder = Folder(tmp_path)
    folder.create()
    store = pyoxigraph.Store(folder.index())  # The suite's graphs are not stories, so they go straight into the index.
    for data in manifest.objects(None, UT.graphData):
        file, name = one(manifest, data, UT.graph).rpartition("/")[2], one(manifest, data, RDFS.label)
        store.load(path=SUITE / file, to_graph=pyoxigraph.NamedNode(name))
    store.flush()
    del store
    tests = [test for test in manifest.items(one(manifest, None, MF.entries)) if "update" not in test.fragment]
    with serving(tmp_path) as address, httpx.Client(base_url=address, timeout=30) as client:
        results = {
            test.fragment: [
                passes(client, manifest, r) for r in manifest.items(one(manifest, test, MF.action / HT.requests))
            ]
            for test in tests
        }
    assert len(results) == 20
    assert {name: result for name, result in results.items() if result != [True]} == {}
