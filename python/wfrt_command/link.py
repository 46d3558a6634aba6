"""`wfrt link`, which lets programs that call `povray` use wfrt."""

import argparse
import shutil
import sys
from pathlib import Path


def link(words: list[str], folder: str, program: str) -> int:
    """Makes or removes the link `povray` in `folder`. It leads to `program`, so that no call has to start Python."""
    parser = argparse.ArgumentParser(
        prog="wfrt link",
        description="Put the name povray beside the wfrt command, so that ASE, PyMOL, Vapory and others use wfrt.",
    )
    parser.add_argument("--remove", action="store_true", help="take the name away again")
    remove = parser.parse_args(words).remove

    povray = Path(folder, "povray")
    # The link of an earlier installation may lead elsewhere, or nowhere.
    is_ours = povray.is_symlink() and povray.readlink().name == "wfrt"
    if (povray.exists() or povray.is_symlink()) and not is_ours:
        return fail(f"{povray} is not a link to wfrt, so it is left alone")
    try:
        povray.unlink(missing_ok=True)
        if not remove:
            povray.symlink_to(program)
    except OSError as error:
        return fail(f"cannot change {povray}: {error.strerror}")

    print(f"{povray} {'is gone' if remove else 'now runs wfrt'}")
    found = shutil.which("povray")
    if not remove and not (found and povray.samefile(found)):
        print(f"It takes effect once {folder} is first on the PATH, as it is in an active environment.")
    return 0


def fail(what: str) -> int:
    print(f"wfrt: error: {what}", file=sys.stderr)
    return 1
