import pytest

from fourw_kg.corrections.corrector import Corrector
from tests.explorer.conftest import browser, visit  # noqa: F401
from tests.stories import write_archive


@pytest.fixture
def folder(tmp_path):
    return write_archive(tmp_path / "archive")


@pytest.fixture
def correct(folder):
    return Corrector(folder.path)
