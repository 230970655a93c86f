"""A reader for LlamaIndex."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..extras import require
from .loading import Loading, Metadata, Source, dates_of_file

require("llama-index", __name__)

from llama_index.core.readers.base import BaseReader  # noqa: E402
from llama_index.core.schema import Document, MediaResource  # noqa: E402

__all__ = ["DatedReader", "dates_of_file"]


def _document(base: Document, text: str, metadata: Metadata) -> Document:
    """LlamaIndex puts metadata into the text that is embedded and that a model reads. Most of ours is for filters."""
    added = [key for key in metadata if key not in base.metadata and key != "title"]
    # Not published_day, which would make a day of "November 2019".
    shown = ["url", "modified_day", *["published_on"] * bool(metadata.get("published_firm"))]
    return base.model_copy(
        update={
            "text_resource": MediaResource(text=text),
            "metadata": metadata,
            "excluded_embed_metadata_keys": [*base.excluded_embed_metadata_keys, *added],
            "excluded_llm_metadata_keys": [*base.excluded_llm_metadata_keys, *(k for k in added if k not in shown)],
        }
    )


class DatedReader(BaseReader):
    """Read the main text of URLs, files, folders and archives, with their dates as metadata.

    Args:
        options: `columns` picks the metadata, and `continue_on_failure=False` raises for a source that cannot be
            read, which is otherwise logged and left out. The others are those of `date_many`.
    """

    def __init__(self, **options: Any) -> None:
        self._loading = Loading(**options)

    def lazy_load_data(
        self, sources: Source | Iterable[Source], extra_info: Mapping[str, Any] | None = None
    ) -> Iterator[Document]:
        """`extra_info` is added to each document's metadata, as SimpleDirectoryReader asks of a file's reader."""
        for source, text, metadata in self._loading.load(sources):
            own = dict(extra_info or {})
            # With its source as its ID, a page that is read again replaces the stored one.
            yield _document(Document(id_=source, metadata=own), text, {"source": source, **metadata, **own})

    def transform_documents(self, documents: Iterable[Document], has_meta_tags: bool = False) -> list[Document]:
        """Date documents that still hold HTML, and replace that with its main text. Markdown and text stay as they are.

        `has_meta_tags` says that their metadata holds the page's meta tags, as a crawler's does.
        """
        return [_document(old, *self._loading.transform(old.text, old.metadata, has_meta_tags)) for old in documents]
