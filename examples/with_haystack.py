"""Find the pages that were published since 2021, with Haystack."""

from pathlib import Path

from haystack.document_stores.in_memory import InMemoryDocumentStore

from trafilatura_dates.integrations.haystack import DatedConverter

sources = sorted(Path(__file__).with_name("pages").iterdir())  # URLs and byte streams work too
store = InMemoryDocumentStore()
store.write_documents(DatedConverter().run(sources)["documents"])
found = store.filter_documents({"field": "meta.published_day", "operator": ">=", "value": "2021-01-01"})
print(sorted(document.meta["published_day"] for document in found))
