"""A PDF's first pages and its last, and its Info and XMP dates."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from ...extras import MissingExtraError, require
from ..decoding import UnreadableError
from ..document import Document, Field
from .lines import FRONT_PAGES, Line, document_of

_PDFIUM = threading.Lock()  # it is not thread-safe, even across documents
_MOST_CHARACTERS, _MOST_LINES = 30_000, 1000  # of a page
_MARGIN = 0.085  # of a page's height
_LETTER = (612, 792)  # points; paper that says that a date has its month first
_LINE = re.compile(r"[^\s][^\r\n]*")
_FULL_LINE, _HALF_LINE = 45, 25  # characters
_LINE_GAP = 1.9  # times the height of the type
_INFO_DATE = re.compile(r"(?:D:)?(\d{8})(?:(\d{4,6})(?:(Z)|([+-]\d\d)'?(\d\d))?)?")
# PDFium gives no XMP. It is stored as plain text so that it can be found, most often near an end of the file.
_XMP_REACH, _LONGEST_XMP = 400_000, 100_000
_XMP_OF_FILE = re.compile(rb"pdf:Producer|application/pdf|prism:")  # and not of a picture in it
_XMP_DATE = re.compile(
    rb"""((?:xmp|xap):(?:CreateDate|ModifyDate)|prism:(?:publicationDate|coverDate)|dc:date)"""
    rb"""(?:=["']|>\s*(?:<rdf:\w+>\s*){0,2})(\d{4}[^<"']{0,30})"""
)


class _Printed(NamedTuple):
    text: str
    top: float  # from 0 at the foot of the page to 1
    size: float


def _printed_lines(page: Any) -> Iterator[_Printed]:
    import pypdfium2.raw as raw

    _, foot, _, head = page.get_bbox()
    height, is_upright = max(head - foot, 1), page.get_rotation() == 0
    with closing(page.get_textpage()) as letters:
        count = min(letters.count_chars(), _MOST_CHARACTERS)
        text = letters.get_text_range(0, count) if count > 0 else ""
        wide = position = 0  # PDFium counts in UTF-16
        for line in islice(_LINE.finditer(text), _MOST_LINES):
            wide += len(text[position : line.start()].encode("utf-16-le", "replace")) // 2
            position, box = line.start(), raw.FS_RECTF()
            index = raw.FPDFText_GetCharIndexFromTextIndex(letters, wide)
            raw.FPDFText_GetLooseCharBox(letters, index, box)
            if is_upright and 1 < raw.FPDFText_GetCharAngle(letters, index) < 5:  # radians
                yield _Printed(line[0], 0, 0)  # up the side, as a repository's stamp is
            else:
                top = ((box.top + box.bottom) / 2 - foot) / height if is_upright else 0.5
                yield _Printed(line[0], top, round(abs(box.top - box.bottom)) / height)


def _wraps_into(line: _Printed, following: _Printed) -> bool:
    """Whether two lines are one paragraph. Only a whole one tells a date in a sentence from a date by itself."""
    if len(line.text) < _HALF_LINE or not 0 < line.top - following.top < _LINE_GAP * line.size:
        return False
    if following.text[0].islower() or line.text.endswith("\ufffe"):
        return True
    is_full = len(line.text) >= _FULL_LINE and line.text.rstrip()[-1] not in ".:"
    return is_full and line.size == following.size and (len(following.text) >= _FULL_LINE or following.text[-1] == ".")


def _lines(page: Any, number: int) -> Iterator[Line]:
    paragraphs: list[list[_Printed]] = []
    for line in _printed_lines(page):
        if paragraphs and _wraps_into(paragraphs[-1][-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    for paragraph in paragraphs:
        first, text = paragraph[0], " ".join([line.text for line in paragraph])
        # U+FFFE is PDFium's mark for a word that was broken at the end of a line.
        yield Line(
            text.replace("\ufffe", ""), number, first.size, len(paragraph) < 3 and not _MARGIN < first.top < 1 - _MARGIN
        )


def _info_fields(pdf: Any) -> Iterator[Field]:
    for key in ("CreationDate", "ModDate"):
        try:
            value = pdf.get_metadata_value(key).strip()
        except UnicodeError:
            continue
        if stamp := _INFO_DATE.match(value):
            day, time, *zone = (part or "" for part in stamp.groups())
            clock = f"T{time[:2]}:{time[2:4]}:{time[4:]:0<2}{''.join(zone)}" if time else ""
            value = f"{day[:4]}-{day[4:6]}-{day[6:]}{clock}"
        yield Field("Info", key, value)


def _xmp_fields(data: bytes) -> list[Field]:
    ends = data if len(data) <= 2 * _XMP_REACH else data[:_XMP_REACH] + data[-_XMP_REACH:]
    packets = [packet[:_LONGEST_XMP].partition(b"</rdf:RDF>")[0] for packet in ends.split(b"<rdf:RDF")[1:]]
    own = [packet for packet in packets if _XMP_OF_FILE.search(packet)] or packets[: len(packets) == 1]
    found = dict(_XMP_DATE.findall(own[-1])) if own and b"image/" not in own[-1] else {}
    return [Field("XMP", key.decode().replace("xap", "xmp"), value.decode("latin-1")) for key, value in found.items()]


def _read(data: bytes, language: str | None) -> Document:
    import pypdfium2

    lines: list[Line] = []
    with closing(pypdfium2.PdfDocument(data)) as pdf:
        count, is_letter = len(pdf), False
        for index in sorted({*range(min(count, FRONT_PAGES)), count - 1}):
            try:
                with closing(pdf[index]) as page:
                    lines += _lines(page, index + 1)
                    is_letter = is_letter or tuple(sorted(map(round, page.get_size()))) == _LETTER
            except pypdfium2.PdfiumError:
                if not lines:
                    raise
        fields = [*_info_fields(pdf), *_xmp_fields(data)]
    if not any(character.isalnum() for line in lines for character in line.text):
        raise UnreadableError("the PDF has no text, so it is probably a scan. Run it through OCR first")
    return document_of(lines, count, fields, language, "us" if is_letter else "")


def read_pdf(data: bytes, language: str | None) -> Document:
    try:
        require("pdf", "reading a PDF")
    except MissingExtraError as error:
        raise UnreadableError(str(error)) from None
    import pypdfium2

    with _PDFIUM:
        try:
            return _read(data, language)
        except pypdfium2.PdfiumError as error:
            is_locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
    raise UnreadableError("the PDF is locked with a password" if is_locked else "the PDF is damaged or cut short")
