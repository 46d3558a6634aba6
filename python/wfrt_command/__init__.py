"""The wfrt command of the Python package. It is a package of its own so that it starts without loading NumPy."""

import os
import sys

PROGRAM = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "wfrt", "bin", "wfrt")


def main() -> int:
    """Runs `wfrt link` itself, and hands any other command line to the compiled program."""
    words = sys.argv[1:]
    if words[:1] == ["link"]:
        from .link import link

        return link(words[1:], os.path.dirname(os.path.abspath(sys.argv[0])), PROGRAM)
    os.execv(PROGRAM, sys.argv)
