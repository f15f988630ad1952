"""The one error that users are meant to see."""


class FourwError(Exception):
    """Something that the user can put right. The message is one line and says what to do next."""
