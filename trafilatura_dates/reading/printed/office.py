"""The opening text and core properties of docx, pptx, odt, odp and epub files."""

from __future__ import annotations

import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from zipfile import ZipFile

from lxml import etree

from ..decoding import TooLargeError, UnreadableError
from ..document import Document
from ..trees import Element
from .epub import read_epub
from .lines import FRONT_PAGES, PAGE_LENGTH, Line, document_of
from .packages import attribute, fields_in, linked_part, local_name, tree_of

_WORD_MARGINS = re.compile(r"word/(?:header|footer)\d*\.xml")
_MOST_MARGINS = 6
_TITLE_SIZE = 1000.0  # above any that is stated
_SPACES = ("tab", "br", "cr", "s", "line-break")
# Text that no reader sees: comments, tracked changes, and the copy of a drawing for older programs.
_HIDDEN = ("{*}annotation", "{*}tracked-changes", "{*}notes", "{*}del", "{*}Fallback", "{*}instrText", "{*}posOffset")
_PARAGRAPHS = ("{*}p", "{*}h")


def _paragraphs(root: Element) -> Iterator[tuple[Element, str]]:
    """Yield each paragraph with its own text, and not that of a box inside it."""
    etree.strip_elements(root, *_HIDDEN, with_tail=False)
    for paragraph in root.iter(*_PARAGRAPHS):
        parts, walk = [], etree.iterwalk(paragraph, ("start", "end"))
        for event, element in walk:
            name = local_name(element)
            if event == "end":
                parts.append("" if element is paragraph else element.tail or "")
            elif name in ("p", "h", "drawing", "pict", "frame") and element is not paragraph:
                walk.skip_subtree()
            else:
                parts.append(" " if name in _SPACES else element.text or "")
        yield paragraph, "".join(parts)


def _size(paragraph: Element) -> float:
    style = attribute(paragraph.find("{*}pPr/{*}pStyle"), "val") or attribute(paragraph, "style-name")
    holder = paragraph.getparent()
    placeholder = (
        holder.find("../{*}nvSpPr/{*}nvPr/{*}ph") if holder is not None and local_name(holder) == "txBody" else None
    )
    if style.lower() == "title" or attribute(placeholder, "type") in ("title", "ctrTitle"):
        return _TITLE_SIZE
    size = attribute(paragraph.find("{*}r/{*}rPr/{*}sz"), "val")
    return float(size) if size.isdecimal() else 0.0


def _starts_page(paragraph: Element) -> bool:
    marks = paragraph.iter("{*}lastRenderedPageBreak", "{*}pageBreakBefore", "{*}soft-page-break", "{*}br")
    return any(local_name(mark) != "br" or attribute(mark, "type") == "page" for mark in marks)


def _flowing(root: Element) -> tuple[list[Line], int]:
    """Return the lines of the first pages, and the number of the last page if they reach it."""
    lines, page, length = list[Line](), 1, 0
    for paragraph, text in _paragraphs(root):
        if length > PAGE_LENGTH or (length and _starts_page(paragraph)):
            page, length = page + 1, 0
        if page > FRONT_PAGES:
            return lines, 0
        lines.append(Line(text, page, _size(paragraph)))
        length += len(text.strip())
    return lines, page


def _with_margins(lines: list[Line], margins: Iterable[Element]) -> list[Line]:
    texts = dict.fromkeys(text for margin in islice(margins, _MOST_MARGINS) for _, text in _paragraphs(margin))
    first_page = [line for line in lines if line.page == 1]
    running = [Line(text, 1, is_margin=True, name="the header or footer") for text in texts]
    return [*first_page, *running, *lines[len(first_page) :]]


def _slides(slides: Iterable[Element]) -> list[Line]:
    return [
        Line(text, number, _size(paragraph), name=f"slide {number}")
        for number, slide in enumerate(islice(slides, FRONT_PAGES), 1)
        for paragraph, text in _paragraphs(slide)
    ]


def _read_ooxml(package: ZipFile, main: str, language: str | None) -> Document:
    root, last = tree_of(package, main), 0
    if main.startswith("word/"):
        lines, last = _flowing(root)
        margins = filter(_WORD_MARGINS.fullmatch, package.namelist())
        lines = _with_margins(lines, (tree_of(package, name) for name in margins))
    else:
        targets = {
            link.get("Id"): link.get("Target", "") for link in tree_of(package, "ppt/_rels/presentation.xml.rels")
        }
        ids = (value for slide in root.iter("{*}sldId") for key, value in slide.items() if key.endswith("}id"))
        names = [linked_part(main, targets.get(each, "")) for each in ids] or ["ppt/slides/slide1.xml"]
        lines = _slides(tree_of(package, name) for name in names)
    return document_of(
        lines, last, fields_in(tree_of(package, "docProps/core.xml"), "core", "created", "modified"), language
    )


def _read_open_document(package: ZipFile, language: str | None) -> Document:
    root, last = tree_of(package, "content.xml"), 0
    if root.find("{*}body/{*}spreadsheet") is not None:
        raise UnreadableError("it is a spreadsheet. To date its rows, save it as xlsx or CSV")
    if slides := root.findall("{*}body/{*}presentation/{*}page"):
        lines = _slides(slides)
    else:
        lines, last = _flowing(root)
        lines = _with_margins(lines, tree_of(package, "styles.xml").iter("{*}header", "{*}footer"))
    return document_of(
        lines, last, fields_in(tree_of(package, "meta.xml"), "meta.xml", "creation-date", "date"), language
    )


def _read(package: ZipFile, language: str | None) -> Document:
    names = package.NameToInfo
    for main in ("word/document.xml", "word/document2.xml", "ppt/presentation.xml"):
        if main in names:
            return _read_ooxml(package, main, language)
    if "META-INF/container.xml" in names and "content.xml" not in names:
        return read_epub(package, language)
    if "content.xml" in names:
        return _read_open_document(package, language)
    is_workbook = "xl/workbook.xml" in names
    raise UnreadableError(f"it is a {'spreadsheet' if is_workbook else 'zip archive'}, and no page or document")


def read_office(data: bytes, language: str | None) -> Document:
    try:
        with ZipFile(io.BytesIO(data)) as package:
            return _read(package, language)
    except (UnreadableError, TooLargeError):
        raise
    except Exception:  # zipfile has a class for each kind of damage, and most are Python's own
        raise UnreadableError("the office file or zip is damaged, cut short or locked with a password") from None
