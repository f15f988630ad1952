"""The SPARQL 1.1 Service Description."""

from urllib.parse import quote

from fastapi import Request, Response
from pyoxigraph import RdfFormat, parse, serialize

from fourw_api.negotiation import GRAPHS, negotiate
from fourw_kg.limits import Limits

_PREFIXES = {
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "formats": "http://www.w3.org/ns/formats/",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
}


def description(request: Request, limits: Limits) -> Response:
    """What the endpoint at the request's address offers."""
    endpoint = quote(str(request.url.replace(query="")), safe=":/[]")
    turtle = "".join(f"@prefix {prefix}: <{address}> .\n" for prefix, address in _PREFIXES.items())
    turtle += f"""
        [] a sd:Service ;
            sd:endpoint <{endpoint}> ;
            sd:supportedLanguage sd:SPARQL11Query ;
            sd:feature sd:UnionDefaultGraph ;
            sd:resultFormat formats:SPARQL_Results_JSON, formats:SPARQL_Results_XML, formats:SPARQL_Results_CSV,
                formats:SPARQL_Results_TSV, formats:Turtle, formats:JSON-LD, formats:N-Triples, formats:RDF_XML ;
            rdfs:comment "Read-only, and without SERVICE." ,
                "A query stops at {limits.seconds:g} s, or at {limits.memory_mb} MB of memory." ,
                "A result over {limits.result_mb} MB is refused." .
    """
    media_type = negotiate(request.headers.get("accept", ""), GRAPHS) or "text/turtle"
    triples = parse(turtle, RdfFormat.TURTLE, lenient=True)  # The client chose the endpoint's host name.
    body = serialize(triples, format=RdfFormat.from_media_type(media_type), prefixes=_PREFIXES)
    return Response(body, media_type=media_type, headers={"Vary": "Accept"})
