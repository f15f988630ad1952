"""Builds and learning on real Dask workers, all on loopback."""

import os
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from time import sleep

import polars as pl
import psutil
import pytest
from click.testing import CliRunner
from distributed import Client, LocalCluster

import fourw
import fourw.cluster
from fourw.cli import main
from fourw.cluster import mapper
from fourw.pipeline import analyse
from fourw_kg.modeller import quads
from fourw_ontology.progress import silent
from fourw_tracking.inputs import read_posts
from tests.crowd import START, Crowd, facts


def graph(story):
    return set(quads([replace(story, run=replace(story.run, time=START))]))


def loopback_cluster(workers):
    private = {"dashboard_address": "127.0.0.1:0"}
    return LocalCluster(
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None, scheduler_kwargs=private
    )


@pytest.fixture(scope="module")
def scheduler():
    with loopback_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


@pytest.fixture(scope="module")
def match(tmp_path_factory):
    crowd = Crowd().goal(20, "Tomas Okoreh", "1-0").goal(60, "Luca Brandolin", "1-1")
    return crowd.write(tmp_path_factory.mktemp("match") / "posts.csv")


def test_a_scheduler_gives_the_graph_and_posts_of_one_process(scheduler, match, tmp_path):
    alone = fourw.build(match, tmp_path / "alone")
    address = scheduler.scheduler.address
    result = CliRunner().invoke(main, ["build", str(match), "--out", str(tmp_path / "shared"), "--cluster", address])
    assert "Cluster: 2 workers" in result.stderr
    shared = fourw.open(tmp_path / "shared")
    assert facts(alone.story) == [(20, "goal", "Okoreh"), (60, "goal", "Brandolin")]
    assert graph(shared.stories()[0]) == graph(alone.stories()[0])
    saved = [pl.read_parquet(next((tmp_path / name).rglob("posts.parquet"))) for name in ("alone", "shared")]
    assert saved[0].equals(saved[1])


def test_learning_gives_the_same_domain_file(scheduler, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # The workers are elsewhere.
    files = [f"{minute}.csv" for minute in (20, 40, 60)]
    for name in files:
        Crowd().goal(int(name[:2]), "Tomas Okoreh", "1-0", count=60).write(tmp_path / name)
    alone = fourw.learn(files, "alone/games.toml")
    fourw.learn(files, "shared/games.toml", cluster=scheduler.scheduler.address)
    assert alone.terms
    assert (tmp_path / "alone/games.toml").read_text() == (tmp_path / "shared/games.toml").read_text()


def test_a_workers_error_reaches_the_user(scheduler, match, tmp_path):
    (tmp_path / "notes.csv").write_text("colour,size\nred,3\n")
    with pytest.raises(fourw.FourwError, match=r"notes\.csv"):
        fourw.learn([match, tmp_path / "notes.csv"], tmp_path / "out.toml", cluster=scheduler.scheduler.address)


def test_a_worker_that_cannot_see_the_posts_says_what_to_share(scheduler, tmp_path):
    with mapper(scheduler.scheduler.address, silent) as run, pytest.raises(fourw.FourwError, match="TMPDIR"):
        list(run(pl.read_ipc, [tmp_path / "unshared.arrow"]))


def test_a_worker_killed_mid_job_changes_nothing(scheduler, match):
    posts, pids, killed = read_posts(match).posts, scheduler.run(os.getpid), []

    def kill_a_busy_worker(line):
        holding = [worker for worker, keys in scheduler.has_what().items() if keys]
        busy = [worker for worker, keys in scheduler.processing().items() if keys] or holding
        if line.startswith("Followed") and busy and not killed:
            killed.append(pids[busy[0]])
            os.kill(killed[0], signal.SIGKILL)

    with mapper(scheduler.scheduler.address, silent) as run:
        story = analyse(posts, "match", {}, chunk_size=50, run=run, report=kill_a_busy_worker)
    assert killed
    assert killed[0] not in scheduler.run(os.getpid).values()
    assert graph(story) == graph(analyse(posts, "match", {}))


def test_local_workers_listen_on_loopback_only_and_end_with_the_build(match, tmp_path):
    before, listening, started = set(psutil.Process().children(recursive=True)), set(), set()

    def look(line):
        started.update(set(psutil.Process().children(recursive=True)) - before)
        sockets = (each for process in (psutil.Process(), *started) for each in process.net_connections())
        listening.update(each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN)

    story = fourw.build(match, tmp_path / "archive", cluster=2, report=look).story
    assert len(facts(story)) == 2
    assert listening == {"127.0.0.1"}
    assert len(started) >= 2
    assert sum(process.is_running() for process in started) <= 1  # Python's own resource tracker may stay.


def test_a_cluster_without_workers_is_not_waited_on_for_ever(match, tmp_path, monkeypatch):
    monkeypatch.setattr(fourw.cluster, "PATIENCE", 1)
    with loopback_cluster(0) as empty, pytest.raises(fourw.FourwError, match="no worker"):
        fourw.build(match, tmp_path / "archive", cluster=empty.scheduler_address)
    assert not (tmp_path / "archive").exists()


def test_a_lost_scheduler_is_an_error():
    with loopback_cluster(0) as cluster, mapper(cluster.scheduler_address, silent) as run, ThreadPoolExecutor() as pool:
        pool.submit(lambda: (sleep(0.5), cluster.close()))
        with pytest.raises(fourw.FourwError, match="scheduler was lost"):
            list(run(abs, [1]))


def test_an_address_that_does_not_answer(match, tmp_path, monkeypatch):
    monkeypatch.setattr(fourw.cluster, "CONNECT_SECONDS", 1)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(fourw.FourwError, match="No Dask scheduler answers"):
            fourw.build(match, tmp_path / "archive", cluster=f"127.0.0.1:{unheard.getsockname()[1]}")


@pytest.mark.parametrize("given", [0, "-2", "1000", "many", ""])
def test_neither_a_number_nor_an_address(given, match, tmp_path):
    with pytest.raises(fourw.FourwError, match="Give --cluster"):
        fourw.build(match, tmp_path / "archive", cluster=given)


def test_without_dask_the_extra_is_named(match, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(fourw.FourwError, match=r"fourw\[cluster\]"):
        fourw.build(match, tmp_path / "archive", cluster=2)


def test_a_cluster_that_lacks_a_package_says_what_to_install(scheduler, match, tmp_path, monkeypatch):
    monkeypatch.setattr(fourw.cluster, "PACKAGES", ("fourw", "never-installed"))
    with pytest.raises(fourw.FourwError, match="lacks never-installed"):
        fourw.build(match, tmp_path / "archive", cluster=scheduler.scheduler.address)


def test_workers_of_another_version_are_refused(scheduler, match, tmp_path, monkeypatch):
    monkeypatch.setattr(fourw.cluster, "_versions", lambda: "fourw 0.0.1")
    with pytest.raises(fourw.FourwError, match="Install the same"):
        fourw.build(match, tmp_path / "archive", cluster=scheduler.scheduler.address)
