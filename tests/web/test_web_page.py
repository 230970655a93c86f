"""The real page in Chromium, against a real server."""

import csv
import io
import json
import signal
import sys
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from documents import docx, mhtml, pdf
from helpers import meta, missing, page, program
from playwright.sync_api import expect, sync_playwright
from web_server import serving

DATED = page("<p>Published 8 March 2021</p>")
RIVALS = page(
    "<p>Published 8 March 2021. Updated 20 April 2021</p>", before="<div class=masthead>Tuesday, 4 June 2024</div>" * 2
)
MARKUP = "<u/onclick=alert(1)>"
FLAGS = ("--allow-private", "--ignore-robots", "--no-cache", "--retries", "0")
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        )


@pytest.fixture(scope="module")
def server():
    with serving(*FLAGS, "--max-urls", "1000", "--max-upload", "2") as process:
        yield process


@pytest.fixture
def tab(browser, server):
    context, problems = browser.new_context(), []
    tab = context.new_page()
    tab.on("pageerror", lambda error: problems.append(error))
    tab.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
    tab.on("request", lambda request: "//127.0.0.1:" in request.url or problems.append(request.url))
    tab.goto(server.base)
    yield tab
    context.close()
    assert problems == []


def press(tab, name):
    tab.get_by_role("button", name=name).click()


def start(tab, *lines, until="Done"):
    if lines:
        tab.get_by_label("URLs, one a line").fill("\n".join(lines))
    press(tab, "Start")
    if until:
        expect(tab.locator("#state")).to_have_text(until)


def choose(tab, files):
    tab.locator("#files").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
    )


def saved(tab, kind):
    with tab.expect_download() as download:
        press(tab, f"Download {kind}")
    data = download.value.path().read_bytes()
    if kind == "Excel":
        return openpyxl.load_workbook(io.BytesIO(data)).active
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.DictReader(text) if kind == "CSV" else map(json.loads, text))


def dates(tab):
    return tab.locator("[data-label=Published]")


def held_run(tab, site):
    """Start a run whose first URL is done, and whose others wait for `site.closing`."""
    slow = site.add("/slow", lambda handler: site.closing.wait() and handler.reply(DATED))
    start(tab, site.add("/a", DATED), *(f"{slow}?{number}" for number in range(60)), until="Running")
    expect(tab.locator("#counts")).to_contain_text("1 of 61")


def goes_on(tab, site, button):
    expect(tab.locator("#counts")).to_contain_text("1 of 61")
    site.closing.set()
    press(tab, button)
    expect(tab.locator("#counts")).to_have_text("61 of 61 done · 61 firm")
    assert len(site.visits("/a")) == 1


@pytest.mark.parametrize("button", ["Continue", "Start"])
def test_space_only_scrolls_and_a_stopped_run_goes_on(tab, site, button):
    held_run(tab, site)
    for _ in range(2):
        tab.keyboard.press("Space")
    tab.wait_for_function("() => scrollY > 300")
    expect(tab.locator("#hosts")).to_have_text("Waiting for 127.0.0.1 (60 URLs)")
    press(tab, "Stop")
    tab.keyboard.press("Space")
    expect(tab.locator("#state")).to_have_text("Stopped")
    assert [row["status"] for row in saved(tab, "JSONL")] == ["firm"] + ["not done"] * 60
    goes_on(tab, site, button)


def test_a_reload_brings_back_the_inputs_and_the_rows(tab, site):
    tab.get_by_text("Options").click()
    tab.get_by_label("Language").fill("en-GB")
    held_run(tab, site)
    choose(tab, {"later.html": DATED.encode()})
    expect(tab.locator("#chosen")).to_contain_text("Document")
    tab.reload()
    expect(tab.locator("#state")).to_have_text("Paused")
    expect(tab.locator("#chosen")).to_contain_text("later.html")
    assert (tab.locator("#urls").input_value().count("\n"), tab.get_by_label("Language").input_value()) == (60, "en-GB")
    tab.locator(".toggle").first.click()
    expect(tab.locator(".day")).to_contain_text("Published 8 March 2021")
    goes_on(tab, site, "Continue")


def test_a_run_outlives_its_server(tab, site):
    with serving(*FLAGS) as first:
        tab.goto(first.base)
        held_run(tab, site)
        first.kill()
        expect(tab.locator("#state")).to_have_text("Connection lost")
    press(tab, "Reconnect")
    expect(tab.locator("#notice")).to_contain_text("cannot be reached")
    with serving(*FLAGS, "--port", first.base.rpartition(":")[2]):
        goes_on(tab, site, "Reconnect")


def test_a_frozen_server_is_noticed(tab, server, site):
    tab.clock.install()
    tab.reload()
    held_run(tab, site)
    server.send_signal(signal.SIGSTOP)
    try:
        tab.wait_for_timeout(100)
        tab.clock.run_for(15_000)
        expect(tab.locator("#state")).to_have_text("Server not answering")
    finally:
        server.send_signal(signal.SIGCONT)
    goes_on(tab, site, "Reconnect")


def test_rows_go_only_when_the_user_says_so(tab, site):
    url = site.add("/a", DATED)
    start(tab, url)
    press(tab, "Try the samples")
    tab.get_by_role("dialog").press("Escape")
    start(tab, *[url] * 1001, until=None)
    expect(tab.locator("#notice")).to_contain_text("at most 1000 URLs")
    expect(dates(tab)).to_have_text(["2021-03-08"])
    tab.get_by_label("Find").fill("nothing like it")
    start(tab, url, site.add("/b", page()), until=None)
    press(tab, "Add 1 new row")
    expect(tab.locator("#counts")).to_have_text("2 of 2 done · 1 firm · 1 with no date")
    expect(dates(tab)).to_have_count(2)
    press(tab, "Try the samples")
    press(tab, "Replace them")
    expect(tab.locator("#counts")).to_contain_text("7 of 7")
    press(tab, "Clear results")
    press(tab, "Delete them")
    expect(tab.locator("#results")).to_be_hidden()


def test_a_second_tab_takes_over(tab, server, site):
    start(tab, site.add("/a", DATED))
    (second := tab.context.new_page()).goto(server.base)
    expect(dates(second)).to_have_text(["2021-03-08"])
    expect(tab.locator("#notice")).to_contain_text("another tab")


def test_every_line_is_a_row_and_failures_can_be_retried(tab, site):
    url, laden = site.add("/a", DATED), site.add("/b", page(head=f'<meta name="date{MARKUP}" content="2020-01-02">'))
    start(
        tab,
        "oops",
        f"{url} - Budget story",
        f"{site.base}/late {url}",
        f"{laden}?{MARKUP}",
        "javascript:alert(1)",
        "=1+1",
    )
    expect(tab.locator(".number")).to_have_text(list("1234567"))
    expect(tab.locator(".status").first).to_contain_text("line 1: not a URL")
    expect(tab.locator(".result").nth(3)).to_contain_text("Same as no. 2")
    expect(tab.locator(".status").nth(2)).to_contain_text("HTTP 404")
    tab.locator(".toggle").nth(4).press("Enter")
    expect(tab.locator(".day")).to_contain_text(f"meta[name=date{MARKUP}]")
    assert (tab.locator("#rows u").count(), tab.locator("#rows a").count()) == (0, 4)
    site.add("/late", DATED)
    press(tab, "Retry failed")
    expect(dates(tab).nth(2)).to_have_text("2021-03-08")
    assert (len(site.visits("/a")), saved(tab, "CSV")[-1]["input"]) == (2, "'=1+1")


def test_files_are_known_by_their_content(tab, site):
    lines, url = ["Bridges", "Published 2 June 2024"], site.add("/a", page())
    feed = f"<rss><channel><item><link>{url}</link><pubDate>2 Jun 2024</pubDate></item></channel></rss>"
    files = {
        "report.csv": pdf(lines, xmp=" " * 100_000),
        "minutes.bin": docx(lines),
        "saved.txt": mhtml(page("<p>Posted 2 days ago</p>")),
        "old.html": page("<p>Posted 3 days ago</p>").encode(),
        "notes.txt": "\n".join(lines).encode(),
        "feed.xml": feed.encode(),
        "unwanted.html": DATED.encode(),
        "just-a-url.html": site.add("/b", DATED).encode(),
        "empty.txt": b"",
        "header.csv": b"Title,URL\n",
        "huge.html": b" " * 3_000_000,
    }
    choose(tab, files)
    press(tab, "Remove unwanted.html")
    tab.get_by_text("Options").click()
    tab.get_by_label("Saved pages were saved on").fill("2024-06-05")
    start(tab)
    expect(dates(tab)).to_have_text(["2024-06-02"] * 6 + ["–"] * 4)
    expect(tab.locator("[data-status=failed]")).to_contain_text(["is empty", "no rows under it", "limit of 2 MB"])
    assert site.visits("/b") == []


def test_a_feeds_address_leads_to_its_pages(tab, site):
    item = f"<item><link>{site.add('/a', page())}</link><pubDate>8 Mar 2021</pubDate></item>"
    start(
        tab, site.add("/feed", f"<rss><channel>{item}</channel></rss>", headers={"Content-Type": "application/rss+xml"})
    )
    press(tab, "Date its pages")
    expect(dates(tab)).to_have_text(["–", "2021-03-08"])


def test_a_tables_column_is_shown_can_be_changed_and_comes_back(tab, site):
    home, month = site.add("/", DATED), site.add("/b", page("<p>Published June 2019</p>"))
    book = openpyxl.Workbook()
    for row in (
        ["Sources"],
        ["Date", "Website", "Article URL"],
        [3, home, month],
        ["=A1", home, site.add("/a", DATED)],
    ):
        book.active.append(row)
    book.save(data := io.BytesIO())
    choose(tab, {"sources.xlsx": data.getvalue()})
    expect(tab.locator("th.taken")).to_have_text("Article URL")
    for name in ("Website", "Article URL"):
        tab.get_by_label("URL column").select_option(label=name)
        expect(tab.locator("th.taken")).to_have_text(name)
    start(tab)
    expect(tab.locator("#left-out")).to_contain_text("1 line taken as a title")
    first, _ = saved(tab, "CSV")
    assert list(first.items())[:3] == [("Date", "3"), ("Website", home), ("Article URL", month)]
    assert [first[key] for key in ("dates_date", "status", "published_on", "modified_on")] == [
        "2019-06",
        "firm",
        "2019-06",
        "",
    ]
    sheet = saved(tab, "Excel")
    assert [cell.value for cell in sheet["F"]] == ["dates_date", "2019-06", datetime(2021, 3, 8)]
    assert (sheet["A3"].value, sheet["A3"].data_type, sheet.freeze_panes, sheet.auto_filter.ref[:3]) == (
        "=A1",
        "s",
        "A2",
        "A1:",
    )


def test_an_unclear_column_must_be_chosen(tab, site):
    start(tab, "claim_url\trebuttal_url", f"{site.add('/a', page())}\t{site.add('/b', DATED)}", until=None)
    expect(tab.locator("#notice")).to_contain_text("not clear which column")
    tab.get_by_label("URL column").select_option(label="rebuttal_url")
    start(tab)
    expect(dates(tab)).to_have_text(["2021-03-08"])


def test_doubt_is_told_in_words_and_options_apply(tab, site):
    bylines = ("Last updated: March 3, 2024", "Published 03/04/2021", "Published June 2019", "Published 8 March 2011")
    tab.get_by_text("Options").click()
    tab.get_by_label("Earliest date").fill("2015-01-01")
    start(tab, *(site.add(f"/{n}", page(f"<p>{byline}</p>", lang="")) for n, byline in enumerate(bylines)))
    expect(tab.locator(".status")).to_contain_text(
        ["CheckThe page states an update", "CheckDay and month", "Firm", "No dateThe page's best date lies outside"]
    )


def test_evidence_can_be_read_out_and_a_person_decides(tab, site):
    hebrew = page("<p>פורסם: 8 במרץ 2021</p>", lang="he")
    start(tab, site.add("/a", RIVALS), site.add("/b", hebrew), f"{site.base}/missing")
    for number in range(3):
        tab.locator(".toggle").nth(number).click()
    first, second, third = (tab.locator(".evidence").nth(number) for number in range(3))
    expect(first.locator(".summary")).to_contain_text("Published 8 March 2021. The line under the headline says")
    expect(first.locator(".day strong")).to_have_text(["8 March 2021", "20 April 2021", "4 June 2024"])
    expect(first.locator(".day").last).to_contain_text("in the masthead")
    expect(first.locator("code").first).to_be_hidden()
    first.get_by_text("Technical details").click()
    expect(first.locator("code").first).to_contain_text("label:published")
    expect(second.locator(".summary bdi")).to_have_text("פורסם: 8 במרץ 2021")
    press(first, "Use this date: 4 June 2024")
    press(second, "Confirm")
    for typed, state in (("04/05/2020", "Failed"), ("May 2020", "Your decision")):
        third.get_by_label("Another date").fill(typed)
        third.get_by_label("Another date").press("Enter")
        expect(tab.locator(".status").last).to_contain_text(state)
    tab.reload()
    expect(dates(tab)).to_have_text(["2024-06-04", "2021-03-08", "2020-05"])
    found = [(row["date"], row["decision"], row["published_on"]) for row in saved(tab, "JSONL")]
    assert found == [
        ("2024-06-04", "picked", "2021-03-08"),
        ("2021-03-08", "confirmed", "2021-03-08"),
        ("2020-05", "typed", ""),
    ]
    tab.locator(".toggle").first.click()
    press(tab, "Undo my decision")
    expect(dates(tab).first).to_have_text("2021-03-08")


def test_filters_the_histogram_and_downloads_of_what_is_shown(tab):
    press(tab, "Try the samples")
    expect(tab.locator("#state")).to_have_text("Done")
    expect(tab.locator("#histogram")).to_contain_text("Rows2020192020202120222023Year of publication")
    press(tab, "2023: 2 rows")
    expect(dates(tab)).to_have_text(["2023-03-14", "2023-11-08"])
    press(tab, "Reset filters")
    tab.get_by_label("To", exact=True).fill("2020")
    tab.get_by_role("button", name="Published", exact=True).click()
    expect(dates(tab)).to_have_text(["2019-06", "2020-05-22"])
    tab.locator("#scope").select_option("shown")
    assert [row["date"] for row in saved(tab, "CSV")] == ["2019-06", "2020-05-22"]
    press(tab, "Reset filters")
    for status, shown in (("check", ["2021-10-04"]), ("no date", ["–"]), ("failed", [])):
        tab.locator("#show").select_option(status)
        expect(dates(tab)).to_have_text(shown)


def test_paging_and_sorting_keep_the_scroll_position_and_the_focus(tab, site):
    url = site.add("/a", page(head=meta("2021-03-08")))
    start(tab, *(f"{url}?{number}" for number in range(105)))
    for control, top, shown in (("#next", 2000, "101–105 of 105"), ("[data-sort=name]", 400, "1–100 of 105")):
        tab.evaluate("([control, top]) => { document.querySelector(control).focus(); scrollTo({top}) }", [control, top])
        tab.keyboard.press("Enter")
        expect(tab.locator("#range")).to_have_text(shown)
        expect(tab.locator(control)).to_be_focused()
        assert tab.evaluate("scrollY") == top


@pytest.mark.parametrize(("scheme", "width"), [("light", 1200), ("dark", 360)])
def test_the_page_is_accessible_and_fits(tab, site, scheme, width):
    if not (axe := Path(sys.prefix, "node_modules/axe-core/axe.min.js")).exists():
        missing("axe-core")
    tab.emulate_media(color_scheme=scheme)
    tab.set_viewport_size({"width": width, "height": 800})
    updated = site.add("/b", page("<p>Updated 3 March 2024</p>"))
    choose(
        tab, {"a.csv": f"Title,URL\nBridge,{site.add('/a', RIVALS)}\nMill,{updated}\nAgain,{updated}\nGone,\n".encode()}
    )
    tab.get_by_text("Options").press("Enter")
    start(tab)
    tab.locator(".toggle").first.press("Enter")
    tab.get_by_role("button", name="Confirm").press("Enter")
    expect(tab.locator(".day")).to_have_count(3)
    tab.evaluate(axe.read_text("utf-8"))
    findings = tab.evaluate(
        "axe.run().then(({violations}) => violations.map((v) => [v.id, v.impact, v.nodes[0].html]))"
    )
    assert findings == []
    assert tab.evaluate("document.documentElement.scrollWidth") <= width
