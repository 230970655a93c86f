import asyncio
from pathlib import Path

import pytest
from helpers import needs_module


@pytest.fixture(autouse=True)
def framework():
    needs_module("langchain_core")


def test_the_store_filters_by_date(folder, site, pages):
    from langchain_core.embeddings import DeterministicFakeEmbedding
    from langchain_core.vectorstores import InMemoryVectorStore

    from trafilatura_dates.integrations.langchain import DatedLoader

    loader = DatedLoader(iter([folder, site.add("/fetched", pages["new"])]), allow_private=True)
    store = InMemoryVectorStore.from_documents(loader.load(), DeterministicFakeEmbedding(size=8))

    def published(test):
        found = store.similarity_search(
            "bridge", k=9, filter=lambda doc: doc.metadata["published_firm"] and test(doc.metadata["published_day"])
        )
        return sorted(Path(document.metadata["source"]).stem for document in found)

    assert published(lambda day: day >= "2021-01-01") == ["fetched", "new"]
    assert published(lambda day: day < "2020-01-01") == ["old"]
    assert len(asyncio.run(loader.aload())) == len(store.store) == 5


def test_the_transformer_dates_html_and_then_strips_it(pages):
    from langchain_core.documents import Document

    from trafilatura_dates.integrations.langchain import DateTransformer

    given = Document(pages["new"], id="7", metadata={"source": "https://example.org/a", "team": "news"})
    [made] = DateTransformer().transform_documents([given])
    assert (made.id, made.metadata["team"], made.metadata["published_day"]) == ("7", "news", "2021-03-08")
    assert "council" in made.page_content
    assert "<p>" not in made.page_content
    assert (given.page_content, len(given.metadata)) == (pages["new"], 2)
