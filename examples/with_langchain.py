"""Search the pages that were published since 2021, with LangChain."""

from pathlib import Path

from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.vectorstores import InMemoryVectorStore

from trafilatura_dates.integrations.langchain import DatedLoader


def is_recent(document):
    return document.metadata["published_firm"] and document.metadata["published_day"] >= "2021-01-01"


documents = DatedLoader([Path(__file__).with_name("pages")]).load()  # URLs work too
store = InMemoryVectorStore.from_documents(documents, DeterministicFakeEmbedding(size=8))  # put your model here
found = store.similarity_search("What has opened?", filter=is_recent)
print(sorted(document.metadata["published_day"] for document in found))
