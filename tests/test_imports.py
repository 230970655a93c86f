"""Imports point one way, from the front ends down to the model."""

import ast
from importlib.util import resolve_name

import pytest
from helpers import ROOT

# From the bottom up. Whatever is not named here is a front end.
LAYERS = "version caches extras model options parsing reading sources ranking explaining pipeline".split()
MODULES = sorted((ROOT / "trafilatura_dates").rglob("*.py"))


def imports_of(path):
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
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
    assert [name for name in names if name[0] == "trafilatura_dates" and height(name[1]) > height(layer)] == []
    if layer in ("parsing", "sources", "ranking", "explaining"):
        markup = [
            name
            for name in names
            if name[0] in ("lxml", "turbohtml") or name[1:3] in (["reading", "html"], ["reading", "trees"])
        ]
        assert markup == []
