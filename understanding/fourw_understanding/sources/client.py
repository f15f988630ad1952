"""Polite, cached requests to a MediaWiki API: one at a time, with a contact, waiting when told to."""

import hashlib
import json
import os
import re
import time
from contextlib import suppress
from datetime import UTC, date, datetime
from importlib.metadata import version
from typing import Any
from urllib.parse import quote, urlsplit

import requests
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from fourw_ontology.progress import Report, silent
from fourw_understanding.sources.article import SourceError
from fourw_understanding.sources.cache import cache_folder

FRESH_DAYS = 7
ATTEMPTS = 3
LONGEST_WAIT = 60
BUSY = ("maxlag", "ratelimited")

Reply = dict[str, Any]


class Client:
    """After a request has failed for good, its address is sent no more, and only its saved replies are given."""

    def __init__(self, *, saved_only: bool = False, timeout: float = 20, report: Report = silent) -> None:
        self._folder = cache_folder("replies")
        self._timeout = timeout
        self._report = report
        self._barred = "its replies are no longer in the cache" if saved_only else None
        self._failures: dict[str, str] = {}
        self._session = requests.Session()
        contact = quote(os.environ.get("FOURW_CONTACT") or "no contact given", safe=" @:/+?=")
        self._session.headers["User-Agent"] = f"fourw/{version('fourw')} ({contact}) requests/{requests.__version__}"

    def get(self, address: str, parameters: dict[str, str]) -> tuple[Reply, date]:
        """The reply, and the day on which it was retrieved. An old reply serves when no new one can be had."""
        parameters = {**parameters, "format": "json", "formatversion": "2"}
        path = self._folder / hashlib.sha256(json.dumps([address, parameters], sort_keys=True).encode()).hexdigest()
        today = datetime.now(UTC).date()
        saved = None
        with suppress(OSError, ValueError):  # Never saved, or cut short.
            reply, day = json.loads(path.read_bytes())
            saved = reply, date.fromisoformat(day)
        failure = self._failures.get(address, self._barred)
        if failure is None and (saved is None or (today - saved[1]).days >= FRESH_DAYS):
            try:
                saved = self._fetch(address, parameters), today
            except SourceError as error:
                failure = self._failures[address] = str(error)
            else:
                with suppress(OSError):  # A full disk costs a request next time, not the story.
                    path.write_text(json.dumps([saved[0], today.isoformat()]), encoding="utf-8")
        if saved is None:
            raise SourceError(failure)
        return saved

    def _fetch(self, address: str, parameters: dict[str, str]) -> Reply:
        host = urlsplit(address).hostname
        for attempt in range(1, ATTEMPTS + 1):
            try:
                response = self._session.get(address, params=parameters, timeout=self._timeout)
            except requests.Timeout as error:
                raise SourceError(f"{host} did not answer in {self._timeout:g} seconds") from error
            except requests.RequestException as error:
                raise SourceError(f"{host} could not be reached") from error
            if response.status_code == 429 or response.status_code >= 500:
                problem = f"{host} is busy or is limiting requests (HTTP {response.status_code})"
            else:
                reply = _decoded(response, address)
                code = reply["error"].get("code") if isinstance(reply.get("error"), dict) else reply.get("error")
                if code in (None, "missingtitle"):  # That a page has gone is an answer too.
                    return reply
                problem = f"{host} answered with the error {code!r}"
                if code not in BUSY:
                    break
            wait = float(2**attempt)
            with suppress(KeyError, InvalidHeader):
                wait = Retry().parse_retry_after(response.headers["Retry-After"])
            if attempt == ATTEMPTS or wait > LONGEST_WAIT:
                break
            self._report(f"Waiting {wait:.0f} s: {problem}.")
            time.sleep(wait)
        raise SourceError(problem)


def _decoded(response: requests.Response, address: str) -> Reply:
    with suppress(ValueError, AttributeError):
        reply = response.json()
        if response.ok and isinstance(reply, dict) and isinstance(reply.get("query", {}).get("pages", []), list):
            if re.search("Unrecognized value.*: extracts", str(reply.get("warnings"))):
                raise SourceError(f"{address} lacks the TextExtracts extension")
            return reply
    raise SourceError(f"{address} did not answer as a MediaWiki API does (HTTP {response.status_code})")


def batches(values: list[str], size: int = 50) -> list[str]:
    """The values in the API's list form, as many at a time as it takes."""
    return ["|".join(values[start : start + size]) for start in range(0, len(values), size)]
