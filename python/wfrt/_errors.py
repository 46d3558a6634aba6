"""The package's exception and warning."""

import re


class Error(Exception):
    """A bad scene or file, or a backend that cannot run. A bad argument raises ValueError instead."""

    __module__ = "wfrt"

    @property
    def file(self) -> str | None:
        """The file that the message blames, if any."""
        place = self._place()
        return place[1] if place else None

    @property
    def line(self) -> int | None:
        """The line that the message blames, if any."""
        place = self._place()
        return int(place[2]) if place and place[2] else None

    def _place(self) -> re.Match[str] | None:
        return re.match(r"(?!wfrt: )(.+?)(?::(\d+))?(?::\d+)?: error: ", str(self))


class SceneWarning(UserWarning):
    """Something in a scene that is probably a slip."""

    __module__ = "wfrt"
