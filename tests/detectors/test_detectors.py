"""One set of checks for every detector, and ELD's own rules."""

from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourw_ontology.domain import Domain
from fourw_tracking.bursts.detectors import DETECTORS
from fourw_tracking.bursts.eld.clusters import Clusters
from fourw_tracking.bursts.flare import cosine
from fourw_tracking.choices import Choices
from fourw_tracking.inputs import read_posts
from fourw_tracking.prepare import prepare
from fourw_tracking.text.language import language
from fourw_tracking.text.vocabulary import stem_ids
from fourw_tracking.tracker import Tracker
from tests.crowd import START, Crowd, facts

each_detector = pytest.mark.parametrize("detector", DETECTORS)
WORDS = sorted(language().common - language().stop_words - {"smoke", "tunnel", "alarm"})
SMOKE = stem_ids(["smoke"], language())[0]


def talk(minutes=40):
    """Steady talk in which nothing stands out."""
    crowd, random = Crowd(chatter=0), Random(1)
    for number in range(minutes * 10):
        crowd.add(number / 10, "match " + " ".join(random.sample(WORDS, 4)))
    return crowd


def alarm(crowd, minute):
    random = Random(minute)
    for number in range(40):
        crowd.add(minute + number / 100, "smoke tunnel alarm " + " ".join(random.sample(WORDS[::400], 3)))
    return crowd


def flares(crowd, folder, detector, chunk_size=50_000):
    posts = read_posts(crowd.write(folder / "posts.csv")).posts
    choices = Choices(Domain("plain"), language(), 60, plain=True, detector=detector)
    tracker = Tracker(choices)
    for chunk in posts.iter_slices(chunk_size):
        tracker.feed(prepare(chunk, choices.domain, choices.language))
    return [flare for flare, _ in tracker.close().flares], posts


def minutes(found):
    return [int(flare.detected - START.timestamp()) // 60 for flare in found if SMOKE in flare.keywords]


@each_detector
def test_a_burst_is_found_at_once_with_its_words_and_posts(detector, tmp_path):
    found, posts = flares(alarm(talk(), 20), tmp_path, detector)
    (flare,) = [flare for flare in found if SMOKE in flare.keywords]
    assert minutes([flare]) in ([20], [21])
    assert all(0.5 <= burst <= 1 for burst in flare.keywords.values())
    assert posts[sorted(flare.rows)]["text"].str.contains("smoke").sum() >= 30


@each_detector
def test_steady_talk_is_no_flare(detector, tmp_path):
    crowd = Crowd(chatter=0)
    for minute in range(30):
        alarm(alarm(crowd, minute), minute + 0.5)
    assert [minute for minute in minutes(flares(crowd, tmp_path, detector)[0]) if minute > 5] == []


@each_detector
def test_an_echo_joins_its_flare_but_a_later_burst_does_not(detector, tmp_path):
    found, _ = flares(alarm(alarm(alarm(talk(), 10), 17), 35), tmp_path, detector)
    assert [minute // 5 for minute in minutes(found)] == [2, 7]


@each_detector
def test_chunks_and_a_long_silence_change_nothing(detector, tmp_path):
    crowd = alarm(talk(), 20)
    whole, _ = flares(crowd, tmp_path, detector)
    crowd.add(10**6, "a year or two later")
    parts, _ = flares(crowd, tmp_path, detector, chunk_size=97)
    assert [vars(flare) for flare in parts] == [vars(flare) for flare in whole] != []


@each_detector
def test_a_cluster_that_never_rests_keeps_its_evidence(detector, tmp_path):
    crowd = talk(60)
    for minute in range(10, 50):
        alarm(crowd, minute)
    assert minutes(flares(crowd, tmp_path, detector, chunk_size=300)[0])[0] in (10, 11)


@each_detector
def test_posts_without_words_are_harmless(detector, tmp_path):
    assert flares(Crowd(chatter=0).say(1, 30, "!!!").say(9, 30, "the"), tmp_path, detector)[0] == []


@each_detector
def test_a_build_keeps_its_facts(detector, tmp_path):
    story = Crowd().goal(20, "Tomas Okoreh", "1-0").story(tmp_path, detector=detector, domain="football")
    assert facts(story) == [(20, "goal", "Okoreh")]
    assert ("detector", detector) in story.run.settings


def test_eld_takes_no_repeated_post_for_a_development(tmp_path):
    assert flares(talk().say(20, 40, "smoke tunnel alarm"), tmp_path, "eld")[0] == []


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.integers(0, 10**6))
def test_indexed_clustering_agrees_with_comparing_every_cluster(seed):
    random, clusters, plain = Random(seed), Clusters(freeze=10), []
    for time in range(60):
        weights = sorted((random.random() for _ in range(random.randint(1, 5))), reverse=True)
        length = sqrt(sum(weight**2 for weight in weights))
        post = {stem: weight / length for stem, weight in zip(random.sample(range(14), 5), weights, strict=False)}
        active = [(cosine(post, sums), rows, sums) for rows, sums in plain if time - rows[-1] <= 10]
        similarity, rows, sums = max(active, default=(0, [], {}))
        if similarity <= 0.5:
            plain.append((rows := [], sums := {}))
        rows.append(time)
        sums.update({stem: sums.get(stem, 0) + weight for stem, weight in post.items()})
        if time % 7 == 0:
            clusters.retire(time, oldest=0)
        assert clusters.add(time, time, post).rows == rows
