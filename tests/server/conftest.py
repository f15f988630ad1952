import httpx
import pytest

from tests.servers import serving
from tests.stories import write_archive


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    """A client of one server for the invented stories, which no test changes."""
    folder = write_archive(tmp_path_factory.mktemp("served"))
    with serving(folder.path) as address, httpx.Client(base_url=address, timeout=30, trust_env=False) as client:
        yield client
