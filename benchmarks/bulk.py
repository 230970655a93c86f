"""URL, WARC and memory ratios of the command, on Linux. Usage: python -m benchmarks.bulk CORPUS"""

import argparse
import asyncio
import io
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from aiohttp import web
from warcio import StatusAndHeaders, WARCWriter

from training import corpus, synthetic

HOSTS, URLS, DELAY = 50, 1000, 0.1
COMMANDS = Path(sys.executable).parent


def serve_on(hosts, answer):
    """Start some loopback servers in a thread, and return their addresses."""

    async def start():
        runner = web.ServerRunner(web.Server(answer))
        await runner.setup()
        for host in range(1, hosts + 1):
            await web.TCPSite(runner, f"127.0.0.{host}", 0).start()
        return [f"http://{host}:{port}" for host, port in runner.addresses]

    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return asyncio.run_coroutine_threadsafe(start(), loop).result()


def serve():
    """Start HOSTS servers, and a slow one."""
    pages = [page.html for page in synthetic.pages(URLS)]

    last_asked = {}

    async def answer(request):
        await asyncio.sleep(DELAY)
        number = request.path[1:]
        # The slow host answers only when the others have had their last request, so every other row must wait.
        if "slow" in request.query:
            await last_asked.setdefault(request.query["slow"], asyncio.Event()).wait()
        if "last" in request.query:
            last_asked.setdefault(request.query["last"], asyncio.Event()).set()
        return (
            web.Response(body=pages[int(number) % URLS], content_type="text/html")
            if number.isdigit()
            else web.Response(status=404)
        )

    return serve_on(HOSTS + 1, answer)


def measure(name, *arguments, rows):
    """Return a command's seconds, and the peak megabytes of its largest process."""
    # A child of this large process would inherit its peak, so a small one stands between.
    meter = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:]); print(r.getrusage(-1).ru_maxrss)"
    command = [sys.executable, "-c", meter, COMMANDS / name, *map(str, arguments)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, env={**os.environ, "no_proxy": "*"})
    seconds, (*lines, peak) = time.perf_counter() - start, done.stdout.splitlines()
    assert len(lines) == rows and b'"error": "' not in done.stdout, done.stderr
    return seconds, int(peak) / 1024


def as_warc(pages):
    writer = WARCWriter(output := io.BytesIO())
    for page in pages:
        headers = StatusAndHeaders("200 OK", [("Content-Type", "text/html")], protocol="HTTP/1.1")
        body = io.BytesIO(page.html)
        writer.write_record(
            writer.create_warc_record(page.url or "urn:none", "response", body, len(page.html), http_headers=headers)
        )
    return output.getvalue()


def urls(folder):
    *hosts, slow_host = serve()

    def listed(count, slow=0):
        lines = [f"{slow_host}/{number}?slow={count}" for number in range(slow)]
        lines += [f"{hosts[number % HOSTS]}/{number}" for number in range(slow, count)]
        (path := folder / f"{count}.txt").write_text("\n".join(lines) + f"?last={count}\n")
        return path

    def ours(path, count, *flags):
        return measure("trafilatura-dates", "-i", path, "--allow-private", *flags, rows=count)

    plain = listed(URLS)
    runs = {
        "filling a cache": ours(plain, URLS, "--cache", folder / "1.db"),
        "with no cache": ours(plain, URLS, "--no-cache"),
    }
    theirs, _ = measure("htmldate", "-i", plain, rows=URLS)
    for name, (seconds, _) in runs.items():
        print(f"{URLS} URLs: htmldate -i {theirs:.1f} s, ours {name} {seconds:.1f} s, {theirs / seconds:.1f}×")
    for count in (3 * URLS, 30 * URLS):
        _, peak = ours(
            listed(count, count // 10), count, "--cache", folder / f"{count}.db", "--timeout", 3600, "--per-host", 8
        )
        print(f"Peak memory for {count} URLs, the first tenth on a host that answers last: {peak:.0f} MB")


def warcs(folder, pages):
    data = as_warc(pages)
    (folder / "1.warc.gz").write_bytes(data)
    (folder / "10.warc.gz").write_bytes(data * 10)
    _, small = measure("trafilatura-dates", folder / "1.warc.gz", "--workers", 2, rows=len(pages))
    (one, _), (two, large) = (
        measure("trafilatura-dates", folder / "10.warc.gz", "--workers", n, rows=10 * len(pages)) for n in (1, 2)
    )
    print(f"WARC of {10 * len(pages)} pages: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f}×")
    print(f"Peak memory: {small:.0f} MB for {len(pages)} pages, {large:.0f} MB for {10 * len(pages)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    with tempfile.TemporaryDirectory() as scratch:
        warcs(Path(scratch), corpus.load(parser.parse_args().corpus)[::7])
        urls(Path(scratch))
