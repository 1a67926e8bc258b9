"""Where the command starts: it opens the window, or runs one command."""

import os
import sys

from dhsheet.cli.parser import COMMANDS, parse
from dhsheet.rules.refusal import Refused
from dhsheet.user.console import alert_if_no_console, prepare_streams, reader_has_gone
from dhsheet.user.error_log import log_error


def main(arguments: list[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    prepare_streams()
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
        why = str(refusal)
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if reader_has_gone(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        why = log_error(error)
    complain(why)
    alert_if_no_console(why)
    return 1


def complain(message: str) -> None:
    line = "".join(letter if letter.isprintable() else " " for letter in message)
    print(f"dhsheet: {line}", file=sys.stderr)


def no_display() -> str:
    commands = ", ".join(name for name in COMMANDS if name != "view")
    return f"There is no display for the window. These commands work without one: {commands}."


def need_display() -> None:
    ways = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, ways)):
        raise Refused(no_display())
