"""Everything that an archive's files hold, for searching."""

import polars as pl
from pyoxigraph import RdfFormat, Store


def contents(archive):
    """Every file's name and bytes, and what the compressed ones hold."""
    found = []
    for path in sorted(path for path in archive.rglob("*") if path.is_file()):
        found += [str(path.relative_to(archive)).encode(), path.read_bytes()]
        if path.suffix == ".parquet":
            found.append(pl.read_parquet(path).write_ndjson().encode())
        if path.name == "CURRENT":
            found.append(Store.read_only(str(path.parent)).dump(format=RdfFormat.N_QUADS))
    return b"\n".join(found)
