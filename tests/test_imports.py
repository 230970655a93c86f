"""Imports point one way, from the front ends down to the model."""

import ast
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest
from helpers import ROOT

# From the bottom up. Whatever is not named here is a front end.
LAYERS = "version caches extras model columns hints parsing rules options reading sources ranking explaining pipeline".split()
# as_row() is a method of the result, and picks from the table of columns when it is called.
ALLOWED = {("model", "columns")}
MODULES = sorted((ROOT / "trafilatura_dates").rglob("*.py"))


def is_for_types_only(node):
    return isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"


def imports_of(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    run = [node for node in ast.parse(path.read_text("utf-8")).body if not is_for_types_only(node)]
    for node in (node for statement in run for node in ast.walk(statement)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def height(part):
    return LAYERS.index(part) if part in LAYERS else len(LAYERS)


@pytest.mark.parametrize("path", MODULES, ids=lambda path: "/".join(path.parts[-2:]))
def test_no_module_imports_from_above(path):
    layer = path.relative_to(ROOT).parts[1].removesuffix(".py")
    names = [name.split(".") for name in imports_of(path)]
    ours = [name for name in names if name[0] == "trafilatura_dates" and (layer, name[1]) not in ALLOWED]
    assert [name for name in ours if height(name[1]) > height(layer)] == []
    if layer in ("parsing", "sources", "ranking", "explaining"):
        markup = [
            name
            for name in names
            if name[0] in ("lxml", "turbohtml") or name[1:3] in (["reading", "html"], ["reading", "trees"])
        ]
        assert markup == []


def cycle_in(imports):
    """Find a cycle among the files and folders of any one folder, where a folder stands for all that is in it."""
    graph = defaultdict(set)
    for importer, imported in imports:
        one, other = importer.split("."), imported.split(".")
        fork = next((depth for depth, pair in enumerate(zip(one, other, strict=False), 1) if len(set(pair)) > 1), 0)
        if fork and (one[fork - 1], other[fork - 1]) not in ALLOWED:
            graph[".".join(one[:fork])].add(".".join(other[:fork]))
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return set(error.args[1])
    return None


@pytest.mark.parametrize(
    ("imports", "cycle"),
    [
        ([("p.bulk.inputs.lists", "p.tables.parquet.read"), ("p.tables.batches", "p.bulk.records")], {"p.bulk", "p.tables"}),
        ([("p.a.in.x", "p.a.out.y"), ("p.a.out.z", "p.a.run"), ("p.a.run", "p.a.in.w")], {"p.a.in", "p.a.out", "p.a.run"}),
        ([("p.a.run", "p.a.in.x"), ("p.a.in.x", "p.a.records")], None),
    ],
)  # fmt: skip
def test_a_cycle_would_be_seen(imports, cycle):
    assert cycle_in(imports) == cycle


def test_there_is_no_cycle():
    names = {path: ".".join(path.relative_to(ROOT).with_suffix("").parts) for path in MODULES}
    assert cycle_in((names[path], name) for path in MODULES for name in imports_of(path)) is None
