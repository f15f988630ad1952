import pytest

from fourw.watching import collecting, saved, session
from fourw_tracking.live import collector, connection, feed, mastodon, x
from tests.live import services


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    """Short waits, small batches, and none of the developer's keys."""
    for module, name, value in [
        (collecting, "PAUSE", 0.05),
        (session, "SAVE_REST", 0.05),
        (session, "RESTART_REST", 0.05),
        (session, "REST_RATIO", 0),
        (saved, "SORTED_AT_ONCE", 150),
        (collector, "FIRST_WAIT", 0.05),
        (collector, "SAVE_EVERY", 0.05),
        (feed, "POLL", 0.05),
        (mastodon, "POLL", 0.05),
        (x, "SEARCH_LAG", 1),
        (collector, "CROWDED_WAIT", 1),
    ]:
        monkeypatch.setattr(module, name, value)
    monkeypatch.delenv(mastodon.VARIABLE, raising=False)
    monkeypatch.setenv(x.VARIABLE, services.X.KEY)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(connection, "SILENCE", 1)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "archive"


def _serving(kind):
    @pytest.fixture
    def fixture():
        with kind() as service:
            yield service

    return fixture


jetstream, x_api, instance, wire, hook = map(
    _serving, (services.Jetstream, services.X, services.Mastodon, services.Feed, services.Hook)
)
