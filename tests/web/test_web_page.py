"""The real page in Chromium."""

import csv
import json

import pytest
from helpers import meta, page, program, run
from playwright.sync_api import expect, sync_playwright
from web_server import serving

DATED = page(head=meta("2021-03-08"))
MARKUP = "<u/onclick=alert(1)>"
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )


@pytest.fixture
def server():
    with serving("--allow-private", "--ignore-robots") as process:
        yield process


@pytest.fixture
def tab(browser, server):
    tab, problems = browser.new_page(), []
    tab.on("pageerror", lambda error: problems.append(error))
    tab.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
    tab.on("request", lambda request: request.url.startswith(server.base) or problems.append(request.url))
    tab.goto(server.base)
    yield tab
    tab.close()
    assert problems == []


def start(tab, *lines):
    tab.evaluate("text => { document.getElementById('urls').value = text }", "\n".join(lines))
    tab.get_by_role("button", name="Start").click()


def saved(tab, kind):
    with tab.expect_download() as download:
        tab.get_by_role("button", name=f"Download {kind}").click()
    return download.value.path().read_text("utf-8-sig").splitlines()


def test_a_run_with_good_failing_and_markup_laden_urls(tab, site):
    laden = page(head=f'<meta name="date{MARKUP}" content="2020-01-02">')
    site.add("/b", laden)
    lines = [site.add("/a", DATED), f"{site.base}/missing", f"{site.base}/b?{MARKUP}", "javascript:alert(1)", "=1+1"]
    start(tab, *lines)
    expect(tab.locator("#state")).to_have_text("Done")
    expect(tab.locator("#counts")).to_contain_text("5 of 5 · 3 failed")
    expect(tab.locator(".result", has_text="/missing")).to_contain_text("HTTP 404")
    expect(tab.locator(".result", has_text="2021-03-08")).to_contain_text("new")
    tab.get_by_role("button", name=f"Evidence for {lines[2]}").press("Enter")
    expect(tab.locator(".evidence")).to_contain_text(f"meta[name=date{MARKUP}]")
    assert (tab.locator("#rows u").count(), tab.locator("#rows a").count()) == (0, 3)

    assert [json.loads(line)["input"] for line in saved(tab, "JSONL")] == lines
    table = saved(tab, "CSV")
    assert run("trafilatura-dates", "-", "--format", "csv").stdout.startswith(table[0])
    first, *_, last = csv.DictReader(table)
    assert (first["original_date"], last["input"]) == ("2021-03-08", "'=1+1")


def test_samples_sort_filter_and_fit_a_phone(tab):
    tab.set_viewport_size({"width": 360, "height": 800})
    tab.get_by_role("button", name="Try the samples").click()
    expect(tab.locator("#state")).to_have_text("Done")
    expect(tab.locator("#histogram")).to_be_visible()
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    tab.get_by_role("button", name="Published").dblclick()
    expect(tab.locator(".result").first).to_contain_text("2023-11-08")
    tab.locator("#show").select_option("doubtful")
    expect(tab.locator("[data-label=Published]")).to_have_text(["2019-06 partial", "2011-10-04 guess"])
    tab.get_by_label("Filter").fill("month")
    expect(tab.locator(".result")).to_have_count(1)


def test_uploads(tab, site):
    files = {
        "list.csv": f"Title;URL\r\nBridge;{site.add('/a', DATED)}\r\n".encode("utf-16"),
        "old.html": page("<p>8 марта 2021</p>", '<meta charset="koi8-r">').encode("koi8-r"),
        "just-a-url.html": site.add("/b", DATED).encode(),
        "huge.html": b" " * 7_000_000,
    }
    tab.locator("#files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )
    start(tab)
    expect(tab.locator("#state")).to_have_text("Done")
    expect(tab.locator(".result", has_text="2021-03-08")).to_have_count(2)
    expect(tab.locator(".failure")).to_contain_text("at most 5.9 MB")
    assert site.visits("/b") == []


@pytest.mark.parametrize("ending", ["Stopped", "Connection lost"])
def test_stop_or_a_lost_connection_ends_the_work_and_keeps_the_rows(tab, server, site, ending):
    slow = site.add("/slow", lambda handler: site.closing.wait() and handler.reply(DATED))
    start(tab, site.add("/a", DATED), *[slow] * 20)
    expect(tab.locator(".result")).to_have_count(1)
    tab.get_by_role("button", name="Stop").click() if ending == "Stopped" else server.kill()
    expect(tab.locator("#state")).to_have_text(ending)
    assert len(saved(tab, "JSONL")) == 1
    tab.wait_for_timeout(500)
    site.closing.set()
    tab.wait_for_timeout(500)
    assert len(site.visits("/slow")) <= 2


def test_ten_thousand_urls_go_in_chunks_and_show_a_page_at_a_time(browser, site):
    # Without --allow-private each is refused at once, which is the fastest that rows can come.
    with serving("--no-cache") as server:
        tab, chunks = browser.new_page(), []
        tab.on(
            "websocket",
            lambda socket: socket.on("framesent", lambda frame: chunks.append(len(json.loads(frame).get("urls", ())))),
        )
        tab.goto(server.base)
        start(tab, *(f"{site.base}/{number}" for number in range(10_000)))
        expect(tab.locator("#state")).to_have_text("Done")
        expect(tab.locator("#range")).to_have_text("1–100 of 10000")
        assert (tab.locator(".result").count(), max(chunks), sum(chunks)) == (100, 50, 10_000)
        tab.close()
