"""The HTTP service: the SPARQL protocol, JSON routes and the explorer."""
