"""What every live source offers."""

from abc import ABC, abstractmethod

from fourw_tracking.live.inbox import Inbox


class Source(ABC):
    """A client. Making one checks its settings and contacts nobody."""

    name: str  # For messages and notes.
    address: str

    @abstractmethod
    def listen(self, inbox: Inbox) -> bool:
        """Go on from the inbox's state until its stop is set, or `Dropped` is raised. False means never again."""

    def close(self) -> None:  # noqa: B027
        """Undo whatever was set up at the service."""
