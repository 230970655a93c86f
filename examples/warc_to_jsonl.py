"""From WARC files to JSONL with main text and dates, on datatrove. Usage: python warc_to_jsonl.py WARC_FOLDER OUTPUT"""

import sys

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.extractors import Trafilatura
from datatrove.pipeline.readers import WarcReader
from datatrove.pipeline.writers import JsonlWriter

from trafilatura_dates.bulk.datatrove import DateExtractor

if __name__ == "__main__":
    warcs, output = sys.argv[1:]
    pipeline = [
        WarcReader(warcs),
        DateExtractor(min_confidence=0.5),  # before the extractor, which replaces the HTML
        Trafilatura(timeout=30, deduplicate=False),
        JsonlWriter(f"{output}/pages", compression=None),
    ]
    LocalPipelineExecutor(pipeline, tasks=2, workers=2, logging_dir=f"{output}/logs").run()
