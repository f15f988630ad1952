"""`fourw forget` on a story that the real pipeline built."""

import re
from dataclasses import replace

from click.testing import CliRunner

from fourw.building import build
from fourw.cli import main
from fourw.demonstration import write_posts
from fourw.forgetting import forget
from fourw_kg.archive import Folder
from tests.archive.contents import contents
from tests.shapes import assert_conforms


def test_a_quoted_author_leaves_the_whole_archive_and_stays_out(tmp_path):
    write_posts(tmp_path / "posts.csv")
    folder = Folder(tmp_path / "archive")
    before = build(tmp_path / "posts.csv", folder.path, name="match").story
    goal = next(moment for moment in before.moments if moment.agent)
    author = next(post.author for post in goal.evidence if post.key in goal.quoted)
    trace = re.compile(rf"\b{re.escape(author)}\b".encode())
    folder.index()
    assert trace.search(contents(folder.path))

    result = CliRunner().invoke(main, ["forget", str(folder.path), "--author", author])
    assert result.exit_code == 0, result.output
    after = folder.story("match")
    assert_conforms(folder)
    assert not trace.search(contents(folder.path))
    assert after.post_count < before.post_count
    assert after.run.inputs == before.run.inputs
    assert goal.agent in {moment.agent for moment in after.moments}

    assert build(tmp_path / "posts.csv", folder.path, name="match").story.moments == after.moments
    assert not trace.search(contents(folder.path))


def test_forgetting_keeps_what_the_build_chose(tmp_path):
    write_posts(tmp_path / "posts.csv")
    folder = Folder(tmp_path / "archive")
    story = build(tmp_path / "posts.csv", folder.path, name="match").story
    posts, other = folder.posts("match").collect(), {"domain": "general", "window": "600", "language": "es"}
    assert not other.items() & set(story.run.settings)
    settings = tuple((dict(story.run.settings) | other).items())  # As if another sample had led to these.
    folder.write(replace(story, run=replace(story.run, settings=settings)), posts, folder.recipe("match"))
    assert forget(folder.path, posts=posts["key"][0])
    assert folder.story("match").run.settings == settings
