"""CPU time and peak memory of `fourw build`, against a loop that only tokenises and stems the posts with NLTK.

    python benchmarks/build_speed.py DATA                   the match nearest to 100,000 posts, and 1M posts
    python benchmarks/build_speed.py DATA --posts 10000000
    python benchmarks/build_speed.py DATA --posts 1000000 --keep large.csv

DATA has a folder `matches/*/posts.csv.gz`. Large inputs are those matches laid end to end, lap after lap. Each lap
respells every capitalised word and tag that is not ordinary, so that it brings new names, new sides and new texts.
"""

import argparse
import csv
import gzip
import os
import subprocess
import sys
import time
from datetime import timedelta
from itertools import count, islice
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

FOURW = [sys.executable, "-c", "from fourw.cli import main; main()"]
NLTK_SAMPLE = 20_000
VOWELS = "aeiou"
CONSONANTS = "".join(letter for letter in ascii_lowercase if letter not in VOWELS)


def respelt(texts, lap):
    """Rotate the vowels and consonants of what may be names, and end each text with a word for its lap."""
    import polars as pl

    from fourw_tracking.text.language import language
    from fourw_tracking.text.patterns import reserved
    from fourw_understanding.domain_file import domain_text, read_domain

    english = language()
    kept = english.stop_words | reserved(read_domain(domain_text("football")), english) | english.given_names
    kept |= set(english.counts.filter(pl.col("per_million") >= 100)["word"])
    turned = VOWELS[lap % 5 :] + VOWELS[: lap % 5] + CONSONANTS[lap % 21 :] + CONSONANTS[: lap % 21]
    table = str.maketrans(VOWELS + CONSONANTS + (VOWELS + CONSONANTS).upper(), turned + turned.upper())
    pieces = texts.str.extract_all(r"https?://\S+|[#@]?\p{L}+|(?s:.)")
    names = pieces.explode().unique().to_frame().filter(pl.first().str.contains(r"^[#@\p{Lu}]."))[:, 0]
    new = {name: name.translate(table) for name in names if name.lstrip("#").lower() not in kept}
    return pieces.list.eval(pl.element().replace(new)).list.join("") + f" lap{ascii_lowercase[lap % 26]}"


def lay_end_to_end(data, posts, path):
    import polars as pl

    from fourw_tracking.inputs import read_posts

    matches = [read_posts(file).posts.select("time", "author", "text") for file in matches_in(data)]
    end = matches[0]["time"][0]
    with path.open("wb") as file:
        for lap in count(1):
            for match in matches:
                moved = pl.col("time") + (end - match["time"][0] + timedelta(minutes=1))
                laid = match.head(posts).with_columns(moved, respelt(match["text"].head(posts), lap))
                laid.write_csv(file, include_header=not file.tell(), datetime_format="%Y-%m-%dT%H:%M:%SZ")
                end, posts = laid["time"][-1], posts - laid.height
                if not posts:
                    return


def matches_in(data):
    return sorted(data.glob("matches/*/posts.csv.gz"))


def make(data, posts, path):
    """In another process, because a child's peak memory starts from its parent's."""
    if not path.exists():
        subprocess.run([sys.executable, __file__, data, f"--posts={posts}", "--keep", path, "--only-make"], check=True)
    return path


def cost(*arguments):
    """The CPU seconds, wall seconds and peak megabytes of a command, and what it printed."""
    with TemporaryDirectory() as folder:
        begun = time.monotonic()
        command = [*FOURW, *map(str, arguments), "--out", f"{folder}/out"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            printed = process.stdout.read().strip()
            _, status, used = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"fourw {arguments[0]} failed")
    return used.ru_utime + used.ru_stime, time.monotonic() - begun, used.ru_maxrss / 1024, printed


def texts_in(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as file:
        yield from (row["text"] for row in csv.DictReader(file))


def nltk_seconds(path):
    """Timed on an even sample, and scaled."""
    from nltk.stem import PorterStemmer
    from nltk.tokenize import TweetTokenizer

    total = sum(1 for _ in texts_in(path))
    texts = list(islice(texts_in(path), 0, None, total // NLTK_SAMPLE + 1))
    tokenizer, stemmer, begun = TweetTokenizer(preserve_case=False), PorterStemmer(), time.process_time()
    for text in texts:
        [stemmer.stem(word) for word in tokenizer.tokenize(text)]
    return (time.process_time() - begun) * total / len(texts)


def compare(path, runs):
    seconds, _, megabytes, printed = sorted(cost("build", path) for _ in range(runs))[runs // 2]
    loop = nltk_seconds(path)
    print(f"{printed}\n  {seconds:.1f} CPU s, {megabytes:.0f} MB; {loop / seconds:.1f} times as fast as {loop:.0f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int)
    parser.add_argument("--keep", type=Path, help="where to keep the large input, or find it from an earlier run")
    parser.add_argument("--only-make", action="store_true", help="make the large input and stop")
    options = parser.parse_args()
    if options.only_make:
        lay_end_to_end(options.data, options.posts, options.keep)
        sys.exit()
    if not options.posts:
        compare(min(matches_in(options.data), key=lambda path: abs(sum(1 for _ in texts_in(path)) - 100_000)), runs=3)
    with TemporaryDirectory() as scratch:
        compare(make(options.data, options.posts or 10**6, options.keep or Path(scratch, "large.csv")), runs=1)
