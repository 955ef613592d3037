"""The one error that users see."""


class InputError(Exception):
    """Something that the user gave cannot be used. The message says what, and how to put it right."""
