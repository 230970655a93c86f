"""A loader and a transformer for LangChain."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..extras import require
from .loading import Loading, Source, dates_of_file

require("langchain", __name__)

from langchain_core.document_loaders import BaseLoader  # noqa: E402
from langchain_core.documents import BaseDocumentTransformer, Document  # noqa: E402

__all__ = ["DateTransformer", "DatedLoader", "dates_of_file"]


class DatedLoader(BaseLoader):
    """Load the main text of URLs, files, folders and archives, with their dates as metadata.

    Args:
        sources: One source or many.
        options: `columns` picks the metadata, and `continue_on_failure=False` raises for a source that cannot be
            read, which is otherwise logged and left out. The others are those of `date_many`.
    """

    def __init__(self, sources: Source | Iterable[Source], **options: Any) -> None:
        self._sources = [sources] if isinstance(sources, (str, os.PathLike)) else list(sources)
        self._loading = Loading(**options)

    def lazy_load(self) -> Iterator[Document]:
        for source, text, metadata in self._loading.load(self._sources):
            yield Document(text, metadata={"source": source, **metadata})


class DateTransformer(BaseDocumentTransformer):
    """Date documents that still hold HTML, and replace that with its main text. Markdown and text stay as they are.

    Args:
        has_meta_tags: Whether the documents' metadata holds the page's meta tags, as a crawler's does.
        options: As for `DatedLoader`. A document that cannot be read is kept, with the cause under "dates_error".
    """

    def __init__(self, *, has_meta_tags: bool = False, **options: Any) -> None:
        self._has_meta_tags, self._loading = has_meta_tags, Loading(**options)

    def _transformed(self, document: Document) -> Document:
        text, metadata = self._loading.transform(document.page_content, document.metadata, self._has_meta_tags)
        return document.model_copy(update={"page_content": text, "metadata": metadata})

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> Sequence[Document]:
        return [self._transformed(document) for document in documents]
