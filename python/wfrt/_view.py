"""The live view."""

import sys
import threading

from . import _native

_open_views: set["View"] = set()  # a view serves on even if its caller keeps no name for it


class View:
    """A live view that is being served, as `scene.view` gives it. A `with` block closes it at its end.

    Attributes:
        url: The page's address. It works only on this machine, or through `ssh -L`.
    """

    def __init__(self, server: _native.LiveView) -> None:
        self.url = server.address()
        self._server: _native.LiveView | None = server
        _open_views.add(self)

    def close(self) -> None:
        """Stops serving."""
        self._server = None
        _open_views.discard(self)

    def __enter__(self) -> "View":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<wfrt.View at {self.url} >" if self._server else "<wfrt.View, closed>"

    def _present(self, browser: bool, block: bool) -> None:
        if browser and self._server:
            self._server.open_in_browser()
        if block:
            with self:
                print(f"The live view is at {self.url}\nCtrl-C closes it.", file=sys.stderr, flush=True)
                try:
                    threading.Event().wait()
                except KeyboardInterrupt:
                    pass
