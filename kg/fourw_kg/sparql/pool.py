"""Worker processes: started when needed, kept for the next query, and killed at a limit."""

import atexit
import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from threading import Event, Lock, Thread

from fourw_kg.limits import Limits
from fourw_kg.sparql.job import LONGEST_QUERY, MEGABYTE, Answer, Job, QueryError

_WATCH = 0.05  # Seconds between looks at a running query.
_CRASHED = "The query crashed the engine, which usually means that it is nested too deeply. Simplify it."


class _Worker:
    def __init__(self) -> None:
        # -P keeps the working folder off the import path, where a user's files could shadow our modules.
        command = [sys.executable, "-P", "-m", "fourw_kg.sparql.worker"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self._pid = 0  # As the worker gives it. In a Windows venv, `process` is only its launcher.
        self.stopped: str | None = None  # Why it was killed.
        self.swollen = False  # It keeps the memory that a large query took, which would count against the next.
        self._running: tuple[Limits, float, Event] | None = None  # With its deadline.
        self._lock = Lock()  # Once a query has ended, its limits can no longer kill the worker.
        # One thread for all its queries: on a busy machine, starting and joining one took longer than a small query.
        Thread(target=self._watch, daemon=True).start()

    def run(self, job: Job, abandoned: Event) -> Answer | QueryError:
        assert self.process.stdin and self.process.stdout
        self._running = (job.limits, time.monotonic() + job.limits.seconds, abandoned)
        try:
            pickle.dump(job, self.process.stdin)
            self.process.stdin.flush()
            self._pid = self._pid or pickle.load(self.process.stdout)
            reply: Answer | QueryError = pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise QueryError(self.stopped or _CRASHED) from None
        finally:
            with self._lock:
                self._running = None
        return reply

    def _watch(self) -> None:
        while self.process.returncode is None:
            time.sleep(_WATCH)
            if running := self._running:
                reason = self._reason_to_stop(*running)
                with self._lock:
                    if reason and running is self._running:
                        self.stopped = reason
                        self._kill()

    def _reason_to_stop(self, limits: Limits, deadline: float, abandoned: Event) -> str | None:
        megabytes = self._megabytes()
        self.swollen = megabytes > limits.memory_mb / 2
        if time.monotonic() > deadline:
            return f"The query was stopped at the time limit of {limits.seconds:g} s. Narrow it."
        if megabytes > limits.memory_mb:
            return f"The query was stopped at the memory limit of {limits.memory_mb} MB. Narrow it."
        return "The query was stopped, because nobody is waiting for it." if abandoned.is_set() else None

    def _megabytes(self) -> float:
        import psutil

        try:
            return float(psutil.Process(self._pid or self.process.pid).memory_info().rss / MEGABYTE)
        except psutil.Error:  # It has just died, as the reader of its pipe will find.
            return 0

    def _kill(self) -> None:
        if self._pid not in (0, self.process.pid) and self.process.poll() is None:
            with suppress(OSError):
                os.kill(self._pid, signal.SIGTERM)
        self.process.kill()

    def close(self) -> None:
        self._kill()
        with suppress(OSError), self.process:  # Closes the pipes and waits.
            pass


class Pool:
    """Gives each running query a worker of its own. Any thread may use it."""

    def __init__(self) -> None:
        self._idle: list[_Worker] = []
        atexit.register(self.close)
        if hasattr(os, "register_at_fork"):  # A forked child must not read its parent's answers.
            os.register_at_fork(after_in_child=self._idle.clear)

    def run(self, job: Job, abandoned: Event | None = None) -> Answer:
        """The job's whole answer, or a QueryError. Setting `abandoned` stops it early."""
        if len(job.sparql) > LONGEST_QUERY:
            raise QueryError(f"The query is longer than the limit of {LONGEST_QUERY:,} characters. Shorten it.")
        worker = self._take()
        try:
            reply = worker.run(job, abandoned or Event())
        except BaseException:
            worker.close()
            raise
        if worker.stopped or worker.swollen:
            worker.close()
        else:
            self._idle.append(worker)
        if isinstance(reply, QueryError):
            raise reply
        return reply

    def close(self) -> None:
        """End the workers that are not in use."""
        while self._idle:
            self._idle.pop().close()

    def _take(self) -> _Worker:
        with suppress(IndexError):
            while (worker := self._idle.pop()).process.poll() is not None:
                worker.close()
            return worker
        return _Worker()


WORKERS = Pool()
