"""From WARC files to Parquet with main text and dates, on datatrove.

Usage: python warc_to_parquet.py WARC_FOLDER OUTPUT [LAST_DAY]

With LAST_DAY, it keeps only the pages that were captured by then, dated or not.
"""

import sys

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.extractors import Trafilatura
from datatrove.pipeline.readers import WarcReader
from datatrove.pipeline.writers import ParquetWriter

from trafilatura_dates.bulk.datatrove import DateExtractor, DateFilter

if __name__ == "__main__":
    warcs, output, *last_day = sys.argv[1:]
    pipeline = [
        WarcReader(warcs),
        DateExtractor(flat=True),  # before the extractor, which replaces the HTML
        # accept_stated=True would also keep later captures of pages that say they are older, which may leak.
        *(DateFilter(as_of=day, accept_stated=False) for day in last_day),
        Trafilatura(timeout=30, deduplicate=False),
        ParquetWriter(f"{output}/pages"),
    ]
    LocalPipelineExecutor(pipeline, tasks=2, workers=2, logging_dir=f"{output}/logs").run()
