import json

import pytest

from fourw_ontology.errors import FourwError
from fourw_tracking.inputs import read_posts


@pytest.fixture
def save(tmp_path):
    """Write text, bytes, or a list of JSON lines, and give the path."""

    def save(content, name="posts.csv"):
        if isinstance(content, list):
            content = "".join(json.dumps(message) + "\n" for message in content)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def read(save):
    return lambda content, **options: read_posts(save(content), **options)


@pytest.fixture
def refusal(read):
    """The message with which some content is refused."""

    def refusal(content, **options):
        with pytest.raises(FourwError) as caught:
            read(content, **options)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    return refusal
