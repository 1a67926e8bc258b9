"""The manual's links lead somewhere, and it has no page or picture that nothing leads to."""

import re
from pathlib import Path

import pytest

from dhsheet import __version__

ROOT = Path(__file__).resolve().parents[1]
README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))


def links(page):
    """Each link within the repository, as its file and its anchor."""
    for address in re.findall(r'(?:\]\(|src=")([^)"]+)', prose(page)):
        if "://" not in address:
            name, _, anchor = address.partition("#")
            yield ((page.parent / name).resolve() if name else page), anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_no_link_is_dead(page):
    dead = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert dead == []


def test_the_readme_leads_to_every_page():
    assert set(DOCS.glob("*.md")) - {file for file, _ in links(README)} == set()


def test_every_picture_is_shown():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert set((DOCS / "images").iterdir()) - shown == set()


def test_the_changelog_opens_with_this_version():
    assert re.search(r"(?m)^## (.+)", prose(DOCS / "changelog.md"))[1] == __version__
