from pathlib import Path

import pytest
from helpers import needs_module, page


@pytest.fixture
def reader():
    needs_module("llama_index")
    from trafilatura_dates.integrations.llama_index import DatedReader

    return DatedReader()


def test_the_store_filters_by_date(reader, folder):
    from llama_index.core import MockEmbedding, VectorStoreIndex
    from llama_index.core.vector_stores import MetadataFilter, MetadataFilters

    index = VectorStoreIndex.from_documents(reader.load_data([folder]), embed_model=MockEmbedding(embed_dim=8))

    def published(key, operator, value):
        filters = MetadataFilters(filters=[MetadataFilter(key=key, operator=operator, value=value)])
        found = index.as_retriever(filters=filters, similarity_top_k=9).retrieve("bridge")
        return [Path(node.metadata["source"]).stem for node in found]

    assert published("published_day", ">=", "2021-01-01") == ["new"]
    assert published("published_day", "<", "2020-01-01") == ["old"]
    assert published("published_day_number", "<", 20200101) == ["old"]


def test_it_serves_the_directory_reader(reader, folder):
    from llama_index.core import SimpleDirectoryReader

    documents = SimpleDirectoryReader(folder, file_extractor={".html": reader}).load_data()
    days = {document.metadata["file_name"]: document.metadata.get("published_day") for document in documents}
    assert days == {"new.html": "2021-03-08", "old.html": "2019-06-08", "undated.html": None, "guessed.html": None}


def test_a_model_reads_only_a_firm_date_and_as_the_page_gave_it(reader, pages):
    from llama_index.core.schema import Document, MetadataMode

    given = [Document(text=html, id_="7") for html in (page("<p>Published November 2019</p>"), pages["guessed"])]
    month, guessed = reader.transform_documents(given)
    assert (month.id_, month.metadata["published_day"], "<p>" in month.text) == ("7", "2019-11-01", False)
    assert month.get_metadata_str(MetadataMode.LLM) == "title: Bridge reopens\npublished_on: 2019-11"
    assert (
        month.get_metadata_str(MetadataMode.EMBED)
        == guessed.get_metadata_str(MetadataMode.LLM)
        == "title: Bridge reopens"
    )
    assert (given[1].text, given[1].metadata) == (pages["guessed"], {})
