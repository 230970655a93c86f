"""The examples, and the Python and commands shown in the README and docs."""

import doctest
import json
import re
import sys

import pytest
from helpers import ROOT, needs_module, page, run, warc

DOCUMENTS = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SESSION = re.compile(r"```console\n\$ (.+)\n((?:.*\n)*?)```")


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("find_dates.py", "2021-03-08 2021-04-20\n"),
        ("plugin.py", "settings file: 2021-03-08\none call: 2021-03-08\nwhole process: 2021-03-08\n"),
        ("text_and_dates.py", "Footbridge reopens after repairs 2021-03-08 2021-04-20\n"),
        ("drop_in.py", "2021-03-08 2021-04-20\n"),
        ("many_pages.py", "2021-03-08 "),
    ],
)
def test_scripts(script, expected):
    done = run(sys.executable, ROOT / "examples" / script)
    assert done.stdout.startswith(expected), done.stderr


def test_the_datatrove_pipeline_on_two_workers(tmp_path):
    needs_module("datatrove")
    (tmp_path / "in").mkdir()
    pages = {"a": page("<p>Posted 3 hours ago</p>"), "2020/01/02/b": page("<p>Updated 5 May 2020</p>")}
    for number, (path, html) in enumerate(pages.items()):
        (record,) = warc((f"https://example.org/{path}", html.encode(), "text/html", "200 OK"))
        (tmp_path / f"in/{number}.warc.gz").write_bytes(record)
    done = run(
        sys.executable, ROOT / "examples/warc_to_jsonl.py", tmp_path / "in", tmp_path / "out", HF_HUB_OFFLINE="1"
    )
    documents = [json.loads(file.read_text()) for file in sorted(tmp_path.glob("out/pages/*.jsonl"))]
    found = [(document["metadata"]["date_published"], document["metadata"]["date_modified"]) for document in documents]
    assert found == [("2021-03-08", "2021-03-08"), ("2020-01-02", "2020-05-05")], done.stderr
    assert all("council" in document["text"] and "<p>" not in document["text"] for document in documents)


@pytest.mark.parametrize(
    "path", [path for path in DOCUMENTS if ">>>" in path.read_text("utf-8")], ids=lambda path: path.name
)
def test_python_in_documents(path, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = path.read_text("utf-8").replace("```", "")
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        doctest.DocTestParser().get_doctest(text, {}, path.name, None, 0)
    )
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize(
    ("command", "shown"),
    [found for path in DOCUMENTS for found in SESSION.findall(path.read_text("utf-8"))],
    ids=lambda text: text[:40],
)
def test_commands_in_documents(command, shown):
    # The last digits of scores and confidences move with each fit.
    printed, shown = (
        re.sub(r" *[-+]?\d\.\d+", " #", text) for text in (run("sh", "-c", command, cwd=ROOT).stdout, shown)
    )
    assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pytest.mark.parametrize("path", DOCUMENTS, ids=lambda path: path.name)
def test_links_in_documents(path):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
