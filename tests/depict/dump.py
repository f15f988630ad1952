"""Print a snapshot, or the invented encyclopaedia, as a dump for MediaWiki to import."""

import json
import sys
from pathlib import Path
from xml.sax.saxutils import escape

from tests.depict.world import ARTICLES


def page(title, text):
    revision = f"<timestamp>2020-01-01T00:00:00Z</timestamp><text>{escape(text)}</text>"
    return f"<page><title>{escape(title)}</title><ns>0</ns><revision>{revision}</revision></page>"


def dump(articles):
    yield '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">'
    for article in articles:
        links = "".join(f"* [[{title}|*]]\n" for title in article.get("links", ()))
        yield page(article["title"], f"{article['text']}\n\n== See also ==\n{links}")
        for redirect in article.get("redirects", ()):
            yield page(redirect, f"#REDIRECT [[{article['title']}]]")
    yield "</mediawiki>"


if __name__ == "__main__":
    given = [json.loads(line) for path in sys.argv[1:] for line in Path(path).read_bytes().splitlines()]
    sys.stdout.buffer.write("\n".join(dump(given or ARTICLES)).encode())
