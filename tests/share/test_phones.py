import socket
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from dhsheet.campaign.actions.edits import Edit
from dhsheet.campaign.actions.loot import GiveItems
from dhsheet.cli.main import main

from builders import add, hit, item, pdf_pages
from phones import chromium, fetch, phone, sharing

HIDDEN = ("cursed", "Grond", "Ogre", "cell keys", "Bucky")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def links(demo):
    with sharing(demo.path, 3) as links:
        yield links


def test_a_page_follows_the_fight_and_loads_nothing_from_elsewhere(browser, demo, links):
    page, asked, errors = phone(browser), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: errors.append(message.text))
    page.goto(links["Tyleet"])
    demo.do(hit(demo, "Tyleet", "9L", 16, by="Grond", using="Battle axe"))
    expect(page.locator("#at-9L")).to_contain_text("a critical strips it")
    expect(page.get_by_role("status")).to_contain_text("left shoulder ruined")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert all(url.startswith(links["Tyleet"]) for url in asked)
    assert errors == []


def test_it_reads_without_scripts_in_light_and_dark(browser, links):
    shots = []
    for scheme in ("light", "dark"):
        page = phone(browser, java_script_enabled=False, color_scheme=scheme)
        page.goto(links["Tyleet"])
        expect(page.locator("#at-8")).to_contain_text("ruined")
        shots.append(page.screenshot())
    assert shots[0] != shots[1]


def test_it_says_when_it_is_stale_and_the_link_works_next_week(browser, demo):
    page = phone(browser)
    with sharing(demo.path, 3) as links:
        page.goto(links["Tyleet"])
    expect(page.get_by_role("alert")).to_contain_text("Out of date")
    demo.do(hit(demo, "Tyleet", "9L", 16))
    with sharing(demo.path, 3, urlsplit(links["Tyleet"]).port) as again:
        assert again == links
        expect(page.locator("#at-9L")).to_contain_text("ruined")
        expect(page.locator("#stale")).to_be_hidden()


def test_it_comes_back_after_the_phone_has_been_off_the_network(browser, demo, links):
    page = phone(browser)
    page.goto(links["Tyleet"])
    page.context.set_offline(True)
    expect(page.get_by_role("alert")).to_contain_text("Out of date")
    demo.do(hit(demo, "Tyleet", "9L", 16))
    page.context.set_offline(False)
    expect(page.locator("#at-9L")).to_contain_text("ruined")


def test_a_revoked_link_dies_even_on_an_open_page(browser, demo, links):
    page = phone(browser)
    page.goto(links["Bucky"])
    assert main(["share", str(demo.path), "--revoke", "bucky"]) == 0
    expect(page.get_by_role("alert")).to_contain_text("no longer works")
    assert "Bucky" not in page.content()
    assert [fetch(links[name])[0] for name in ("Bucky", "Tyleet")] == [404, 200]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege there")
def test_a_link_is_revoked_where_the_file_of_links_is_kept_elsewhere(browser, demo, home, tmp_path):
    for folder in (home, tmp_path / "dotfiles"):
        folder.mkdir(exist_ok=True)
    (home / "links.json").symlink_to(tmp_path / "dotfiles" / "links.json")
    with sharing(demo.path, 3) as links:
        page = phone(browser)
        page.goto(links["Bucky"])
        assert main(["share", str(demo.path), "--revoke", "bucky"]) == 0
        expect(page.get_by_role("alert")).to_contain_text("no longer works")
        assert fetch(links["Bucky"])[0] == 404


def test_names_and_notes_stay_text(browser, demo):
    name = "<img src=x onerror=alert(1)> {{7*7}} " + "W" * 80
    add(demo, f'[[characters]]\nname = "{name}"\nnotes = "</p><script>alert(2)</script>"')
    with sharing(demo.path, 4) as links:
        page = phone(browser)
        page.goto(links[name])
        assert page.locator("h1").text_content() == name
        assert "<script>alert(2)" in page.locator("main").inner_text()
        assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_hidden_text_is_in_no_response(browser, demo, links):
    tyleet, grond = (demo.world.named(name).id for name in ("Tyleet", "Grond"))
    page = phone(browser)
    page.goto(links["Tyleet"])
    seen = []
    for action, shown in (
        (hit(demo, "Tyleet", "9L", 16, by="Grond", using="Battle axe"), "ruined"),
        (GiveItems(tyleet, (item(demo, "Tyleet", "Broadsword").id,), grond), "Broadsword is gone"),
        (GiveItems(grond, (item(demo, "Grond", "Scale cap").id,), tyleet), "has Scale cap"),
    ):
        demo.do(action)
        expect(page.get_by_role("status")).to_contain_text(shown)
        seen.append(fetch(links["Tyleet"])[1].decode())
    seen += pdf_pages(fetch(f"{links['Tyleet']}/sheet.pdf")[1])
    assert "Scale cap" in seen[-1]
    assert not [word for word in HIDDEN for text in seen if word in text]


def test_without_a_link_nothing_is_served_and_with_one_nothing_is_written(demo, links):
    assert list(links) == ["Tyleet", "Bucky", "Aldous"]
    root, _, token = links["Tyleet"].rpartition("/")
    for path in (
        "",
        "Tyleet",
        token[:-1],
        "x/sheet.pdf",
        f"{token}/other",
        demo.world.named("Grond").id,
    ):
        assert fetch(f"{root}/{path}") == (404, b"Not Found")
    assert fetch(links["Tyleet"], "POST")[0] == 405
    assert token.encode() not in demo.path.read_bytes()


def test_one_who_turns_foe_is_no_longer_served(browser, demo, links):
    page = phone(browser)
    page.goto(links["Bucky"])
    demo.do(Edit({demo.world.named("Bucky").id: {"side": "foe"}}))
    expect(page.get_by_role("alert")).to_contain_text("no longer works")


def test_a_phone_that_stalls_holds_up_nobody(links):
    address = urlsplit(links["Tyleet"])
    with socket.create_connection(("127.0.0.1", address.port)) as silent:
        silent.sendall(f"GET {address.path} HTTP/1.1\r\nHo".encode())
        assert fetch(links["Bucky"])[0] == 200
