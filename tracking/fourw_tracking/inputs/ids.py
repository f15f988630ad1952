"""What ids and links say about their posts, and which ids a spreadsheet has spoiled."""

import polars as pl

from ..table import TIME

GONE = ["[deleted]", "[removed]"]  # What Reddit leaves of an author or a text.
NOTHING = ["", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "None", "null", "NULL", "<NA>", "-", *GONE]

_X = r"^https?://(?:www\.|mobile\.)?(?:twitter|x)\.com/(?:#!/)?"
X_LINK = _X + r"[A-Za-z0-9_/]+/status(?:es)?/([0-9]+)"
ANY_X = rf"""^[='"]*[0-9]{{17,19}}['"]*$|{X_LINK}"""
BLUESKY_LINK = r"^at://([^/]+)/app\.bsky\.feed\.post/", "https://bsky.app/profile/$1/post/"
_ACCOUNT = (
    rf"{_X}(\w+)/status|^https://bsky\.app/profile/([^/]+)/post/|^https://t\.me/(?:s/)?(\w{{4,}})/[0-9]+"
    r"|^https://(?:\w+\.)?facebook\.com/([\w.]+)/(?:posts|videos)/[^?]*$"
    r"|^https://[^/]+/@([\w.@-]+)/(?:video/|post/|posts/)?[\w-]+"  # Mastodon, TikTok, Threads and Truth Social.
)
POST_LINK = rf"{X_LINK}|{_ACCOUNT}|reddit\.com/r/\w+/comments/|instagram\.com/(?:p|reel)/"
_NOBODY = ["i", "x", "twitter", "user", "anyuser", "unknown", "undefined", "web", "None", "_"]  # X takes any name.

_X_EPOCH = 1_288_834_974_657  # Milliseconds.


def spoiled(ids: pl.Series) -> pl.Series:
    """Which ids went through a floating-point number and lost their last digits."""
    long = ids.str.contains(r"^[0-9]{17,20}$").fill_null(False)
    as_float = ids.str.contains(r"^[0-9]+(?:[.,][0-9]+)?[eE]\+[0-9]+$|^[0-9]\.[0-9]+[eE][0-9]+$|^[0-9]{16,}[.,]0+$")
    # One true id in 25 ends in two zeros, so it is the column that gives rounding away.
    if 2 * (long & ids.str.ends_with("00")).sum() > long.sum():
        return (as_float | (long & ids.str.ends_with("0"))).fill_null(False)
    # In a sound column: 15 digits and then zeros, where the last 12 bits are too high for X's sequence number.
    zeroed = ids.str.contains(r"^[0-9]{15}0{3,5}$") & (ids.cast(pl.UInt64, strict=False) % 4096 >= 64)
    return (as_float | zeroed).fill_null(False)


def account(links: pl.Expr) -> pl.Expr:
    """The author that each post's address names."""
    name = links.str.extract(f"({_ACCOUNT})").str.replace(_ACCOUNT, "$1$2$3$4$5")
    return pl.when(~name.is_in(_NOBODY)).then(name)


def is_near(ids: pl.Expr, time: pl.Expr) -> pl.Expr:
    """Whether X made the id within what a wrong zone and a lost clock, or a lost "PM", can explain."""
    return (x_time(ids) - time).dt.total_hours().abs() < 36


def agree(ids: pl.Expr, time: pl.Expr) -> pl.Expr:
    """Whether X made the id at that time in some time zone, allowing for a time cut or rounded to the minute."""
    apart = (x_time(ids) - time).dt.total_seconds()
    slack = pl.when(time.dt.second() == 0).then((apart + 32) % 900 < 94).otherwise((apart + 2) % 900 < 5)
    fits = is_near(ids, time) & slack
    return fits & (4 * fits.sum() > fits.count())  # One in ten of other posts' ids would fit by chance.


def x_time(ids: pl.Expr) -> pl.Expr:
    """The second in which X made each id. Ids from before November 2010 carry no time."""
    number = ids.cast(pl.Int64, strict=False)
    seconds = (number // (1 << 22) + _X_EPOCH) // 1000
    return pl.when(number > 10**15).then(seconds * 1_000_000).cast(TIME)
