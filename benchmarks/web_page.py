"""How quickly the web page answers with 100,000 rows, against 1,000. Usage: python -m benchmarks.web_page"""

import shutil
import subprocess
import time

from aiohttp import web
from playwright.sync_api import expect, sync_playwright

from .bulk import COMMANDS, serve_on

HOSTS = 20
WATCH = """window.longest = 0;
new PerformanceObserver((list) => list.getEntries().forEach((task) => (longest = Math.max(longest, task.duration))))
  .observe({ type: "longtask" })"""
# Each is timed up to the frame that shows its outcome.
ACTIONS = {
    "next page": "document.querySelector('#next').click()",
    "sort by date": "document.querySelector('[data-sort=published]').click()",
    "press a bar": "document.querySelector('.bars button').click()",
    "reset filters": "document.querySelector('#unfilter').click()",
    "find": "filter.value = '77'; filter.dispatchEvent(new Event('input', {bubbles: true}))",
    "open a row": "document.querySelector('.toggle').click()",
}


async def answer(request):
    number = int(request.path[1:])
    day = f"{2000 + number % 25}-{1 + number % 12:02}-{1 + number % 28:02}"
    return web.Response(text=f"<title>Story</title><h1>Story</h1><p>Published {day}</p>", content_type="text/html")


def measure(tab, address, hosts, count):
    """Return milliseconds by action."""
    urls = "\n".join(f"{hosts[number % HOSTS]}/{number}" for number in range(count))
    tab.goto(address)
    tab.locator("#files").set_input_files({"name": "urls.txt", "mimeType": "text/plain", "buffer": urls.encode()})
    tab.get_by_role("button", name="Start").click(timeout=120_000)
    expect(tab.locator("#state")).not_to_be_empty(timeout=120_000)
    tab.evaluate(WATCH)
    expect(tab.locator("#counts")).to_contain_text(f"{count:,} of {count:,} done", timeout=1_800_000)
    spent = {"longest pause during the run": tab.evaluate("longest")}
    for name, action in ACTIONS.items():
        frame = "await new Promise((shown) => requestAnimationFrame(() => setTimeout(shown)))"
        spent[name] = tab.evaluate(
            f"async () => {{ const t = performance.now(); {action}; {frame}; return performance.now() - t }}"
        )
    tab.evaluate("longest = 0")
    for kind in ("JSONL", "CSV", "Excel"):
        start = time.perf_counter()
        with tab.expect_download(timeout=600_000):
            tab.get_by_role("button", name=f"Download {kind}").click()
        spent[f"download {kind}"] = 1000 * (time.perf_counter() - start)
    spent["longest pause during downloads"] = tab.evaluate("longest")
    start = time.perf_counter()
    tab.reload()
    expect(tab.locator("#counts")).to_contain_text(f"{count:,} of {count:,} done", timeout=120_000)
    return spent | {"reload": 1000 * (time.perf_counter() - start)}


if __name__ == "__main__":
    flags = ("--port", "0", "--allow-private", "--ignore-robots", "--no-cache")
    with (
        subprocess.Popen([COMMANDS / "trafilatura-dates-web", *flags], stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            address, hosts = server.stdout.readline().split()[1], serve_on(HOSTS, answer)
            offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=offline)
            few, many = (measure(browser.new_page(), address, hosts, count) for count in (1000, 100_000))
        finally:
            server.terminate()
    print("| | 1,000 rows | 100,000 rows |\n| --- | --- | --- |")
    for name in few:
        print(f"| {name} | {few[name]:.0f} ms | {many[name]:.0f} ms |")
