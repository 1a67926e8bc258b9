"""Where the command starts: it opens the window, or runs one command."""

import io
import os
import sys

from dhsheet.cli.parser import parse
from dhsheet.rules.refusal import Refused
from dhsheet.user.error_log import log_error

WITHOUT_A_DISPLAY = (
    *("new", "import", "export", "show", "hit", "blast", "strike", "undo", "redo", "log"),
    *("miss", "block", "odds", "next", "act", "spend", "rest"),
    *("add", "encounter", "award", "split"),
    *("repair", "void", "print", "share"),
)
COMMANDS = (*WITHOUT_A_DISPLAY, "view")


def main(arguments: list[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if not words or (len(words) == 1 and words[0] not in COMMANDS and words[0][:1] != "-"):
            need_display()
            from dhsheet.ui.app import run

            return run(words[0] if words else None, no_display())
        options = parse(words)
        code = options.run(options) or 0
        sys.stdout.flush()
        return code
    except Refused as refusal:
        complain(str(refusal))
    except BrokenPipeError:
        # Whatever was reading, such as head, has all that it wants.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        complain(log_error(error))
    return 1


def complain(message: str) -> None:
    line = "".join(letter if letter.isprintable() else " " for letter in message)
    print(f"dhsheet: {line}", file=sys.stderr)


def no_display() -> str:
    commands = ", ".join(WITHOUT_A_DISPLAY)
    return f"There is no display for the window. These commands work without one: {commands}."


def need_display() -> None:
    ways = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, ways)):
        raise Refused(no_display())
