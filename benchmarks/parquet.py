"""A Parquet corpus against the same pages in a WARC, on Linux. Usage: python -m benchmarks.parquet CORPUS"""

import argparse
import subprocess
import tempfile
import time
from itertools import product
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from training import corpus

from .bulk import COMMANDS, as_warc


def resident(pid):
    """The megabytes of a process, and of each of its children."""
    try:
        children = [
            child for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()
        ]
        own = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) / 256
    except OSError:  # it has just ended
        return [0]
    return [own, *(size for child in children for size in resident(child))]


def measure(*arguments):
    """Return the command's seconds, and the peak megabytes of its largest process and of all together."""
    start, largest, total = time.perf_counter(), 0, 0
    with subprocess.Popen(
        [COMMANDS / "trafilatura-dates", "-q", "--workers", "2", "--overwrite", *arguments]
    ) as process:
        while process.poll() is None:
            sizes = resident(process.pid)
            largest, total = max(largest, *sizes), max(total, sum(sizes))
            time.sleep(0.05)
    assert process.returncode == 0
    return time.perf_counter() - start, largest, total


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    pages = corpus.load(parser.parse_args().corpus)[::7]
    table = pa.table({"url": [page.url for page in pages], "html": [page.html for page in pages]})
    with tempfile.TemporaryDirectory() as scratch:
        parquet, warc, result = (Path(scratch) / name for name in ("in.parquet", "in.warc.gz", "out.parquet"))
        for times in (1, 10):
            warc.write_bytes(as_warc(pages) * times)
            base, *_ = measure(warc, "-o", result)
            # In one row group, pyarrow puts 1,024 values into each page of the file, and a page is unpacked whole.
            for group, flags in product((100, None), ((), ("--keep-columns",))):
                pq.write_table(pa.concat_tables([table] * times), parquet, row_group_size=group)
                seconds, largest, total = measure("-i", parquet, "-o", result, *flags)
                print(
                    f"{times * len(pages)} pages, {times * table.nbytes / 1e6:.0f} MB, row groups of {group or 'all'}",
                    *flags,
                    f"{seconds / base:.2f}× the WARC's {base:.1f} s,",
                    f"peak {largest:.0f} MB, {total:.0f} with the workers",
                    flush=True,
                )
