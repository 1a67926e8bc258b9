"""Where the app keeps its own files. DHSHEET_HOME puts them all in one folder instead."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    home = os.environ.get("DHSHEET_HOME")
    return Path(home) if home else platformdirs.user_data_path("dhsheet", appauthor=False)


def settings_folder() -> Path:
    home = os.environ.get("DHSHEET_HOME")
    return Path(home) if home else platformdirs.user_config_path("dhsheet", appauthor=False)


def write_private(path: Path, data: bytes) -> None:
    """Whole or not at all, and readable by this user alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
