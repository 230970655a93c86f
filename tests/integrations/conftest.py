import os

import pytest
from helpers import page

# Before any framework is imported. The examples' processes inherit these.
os.environ |= {
    "HAYSTACK_TELEMETRY_ENABLED": "False",
    "LANGSMITH_TRACING": "false",
    "LANGCHAIN_TRACING_V2": "false",
    "OTEL_SDK_DISABLED": "true",
    "SPARK_LOCAL_IP": "127.0.0.1",
}

PAGES = {
    "new": page("<p>Published 8 March 2021 · Updated 20 April 2021</p>"),
    "old": page("<p>Published 8 June 2019</p>"),
    "undated": page(),
    "guessed": page(after="<footer>© 2018 Example</footer>"),
}


@pytest.fixture
def pages():
    return PAGES


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "pages").mkdir()
    for name, html in PAGES.items():
        (folder / f"{name}.html").write_text(html, "utf-8")
    return folder
