import sys

import pytest
from helpers import ROOT, needs_module, run


@pytest.mark.parametrize(
    ("script", "module"),
    [("langchain", "langchain_core"), ("llama_index", "llama_index"), ("haystack", "haystack"), ("duckdb", "duckdb")],
)
def test_each_finds_what_was_published_since_2021(script, module):
    needs_module(module)
    done = run(sys.executable, ROOT / f"examples/with_{script}.py")
    assert done.stdout == "['2021-03-08', '2023-09-12']\n", done.stderr
