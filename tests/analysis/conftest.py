import pytest
from click.testing import CliRunner

from fourw.archive import Archive
from fourw.cli import main
from tests.analysis.awkward import AWKWARD
from tests.stories import write_archive


@pytest.fixture(scope="session")
def archive(tmp_path_factory):
    return Archive(write_archive(tmp_path_factory.mktemp("analysis") / "archive").path)


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    return Archive(write_archive(tmp_path_factory.mktemp("awkward") / "archive", [AWKWARD]).path)


@pytest.fixture
def run():
    """Run a command, and check that it ended as expected and without a traceback."""

    def invoke(*arguments, code=0):
        result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return invoke
