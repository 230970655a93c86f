import sys

import pytest
from helpers import ROOT, needs_module, page, program, run


@pytest.mark.parametrize(
    ("script", "module"),
    [("langchain", "langchain_core"), ("llama_index", "llama_index"), ("haystack", "haystack"), ("duckdb", "duckdb")],
)
def test_each_finds_what_was_published_since_2021(script, module):
    needs_module(module)
    done = run(sys.executable, ROOT / f"examples/with_{script}.py")
    assert done.stdout == "['2021-03-08', '2023-09-12']\n", done.stderr


def test_playwright_gives_the_byline_that_a_script_writes(site):
    program("chromium")
    script = "<script>fetch('/byline').then(r => r.text()).then(text => byline.textContent = text)</script>"
    site.add("/byline", "Published 8 March 2021")
    done = run(
        sys.executable, ROOT / "examples/with_playwright.py", site.add("/a", page('<p id="byline"></p>' + script))
    )
    assert done.stdout == "2021-03-08 True\n", done.stderr
