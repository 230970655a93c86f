"""Any bytes or text to UTF-8, within the size limit."""

from __future__ import annotations

import codecs
import re
import zlib

MAX_BYTES = 20_000_000

_PIECE = 8192  # bytes
_GZIP = b"\x1f\x8b\x08"
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CHARSET = re.compile(
    rb"""<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)\s{0,9}=[\s"']{0,9}([\w-]{2,20})""", re.IGNORECASE
)
# Browsers read these labels as a superset: https://encoding.spec.whatwg.org/#names-and-labels
_SUPERSETS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
    "big5": "big5hkscs",
    "tis-620": "cp874",
}
_LABELS = {"windows-874": "cp874", "x-sjis": "cp932", "windows-31j": "cp932", "iso-8859-8-i": "cp1255"}
_WEB_CODECS = re.compile(r"cp\d+|iso(8859|2022).*|gb\w+|big5\w*|euc_\w+|koi8-\w|mac-\w+|utf-(8|16.*)")
_SINGLE_BYTE = "cp1252 cp1251 cp1250 cp1253 cp1254 cp1255 cp1256 cp1257 cp874 koi8_r".split()
_COMMONEST = {
    **dict.fromkeys(("cp932", "euc_jp"), re.compile("[のにはをたがでてとしいるなまり年月日]")),
    "gb18030": re.compile("[的一是了不在有和人这中大为上个国我以要他时来们会发新市年月日，。]"),
    "big5": re.compile("[的一是了不在有和人這中大為上個國我以要他時來們會發新市年月日，。]"),
    "cp949": re.compile("[이다의는에을를가고하지한서로기사은리시년월일]"),
}
_FOREIGN_RUN = re.compile(rb"[\x80-\xff]{3}|[\x81-\x83].[\x81-\x83]")
_NON_ASCII_RUN = re.compile(rb"[\x80-\xff][^<>]{0,2000}")
_HIGH_BYTES = bytes(range(0x80, 0x100))


def too_large() -> ValueError:
    return ValueError(f"the document is over the limit of {MAX_BYTES // 1_000_000} MB")


def decompress(data: bytes, strict: bool = False) -> bytes:
    """Undo gzip, stopping at the limit. A damaged stream gives what came before the damage, unless `strict`."""
    if len(data) > MAX_BYTES:
        raise too_large()
    if not data.startswith(_GZIP):
        return data
    output, stream, step = bytearray(), zlib.decompressobj(wbits=31), 4096
    try:
        for start in range(0, len(data), step):
            chunk = data[start : start + step]
            while chunk:
                if stream.eof:
                    if not _GZIP.startswith(chunk[:3]):
                        return bytes(output)  # padding after the last member
                    stream = zlib.decompressobj(wbits=31)
                output += stream.decompress(chunk)
                if len(output) > MAX_BYTES:
                    raise too_large()
                chunk = stream.unused_data
    except zlib.error as error:
        if strict:
            raise ValueError(f"damaged gzip data: {error}") from None
    if strict and not stream.eof:
        raise ValueError("damaged gzip data: it is cut short")
    return bytes(output)


def _codec(label: str | None) -> str | None:
    try:
        name = codecs.lookup(_LABELS.get(label.lower(), label)).name if label else ""
    except (LookupError, ValueError):
        return None
    name = _SUPERSETS.get(name, name)
    return name if _WEB_CODECS.fullmatch(name) else None


def wide_codec(data: bytes) -> str | None:
    """Recognise UTF-16 and UTF-32 by their mark, or UTF-16 by the NUL in each ASCII character."""
    for mark, codec in _BOMS:
        if data.startswith(mark):
            return codec
    head = data[:200]
    if b"\0" not in head:
        return None
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4 and min(even, odd) < len(head) // 20:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _guess_codec(data: bytes) -> str:
    """Guess from the text outside ASCII, since markup and scripts would drown it."""
    sample = bytearray()
    for match in _NON_ASCII_RUN.finditer(data):
        sample += match[0] + b"\n"
        if len(sample) > 8000:
            break
    text = bytes(sample)
    high = len(text) - len(text.translate(None, _HIGH_BYTES))
    # Accents here and there are Western text; any other script has them in runs.
    if 40 * len(_FOREIGN_RUN.findall(text)) <= high:
        return "cp1252"
    # The East Asian codecs all accept each other's bytes, so see which gives that language's commonest characters.
    hits, codec = max(
        (len(common.findall(text.decode(codec, "ignore"))), codec) for codec, common in _COMMONEST.items()
    )
    if 25 * hits > high:
        return codec
    from charset_normalizer import from_bytes

    best = from_bytes(text, cp_isolation=[*_SINGLE_BYTE, *_COMMONEST]).best()
    return best.encoding if best else "cp1252"


def is_utf8(data: bytes) -> bool:
    """Decoding in pieces is faster: one wide character would widen the whole string."""
    view, position = memoryview(data), 0
    try:
        while position < len(data):
            end = position + _PIECE
            position += codecs.utf_8_decode(view[position:end], "strict", end >= len(data))[1]
    except UnicodeDecodeError:
        return False
    return True


def to_utf8(document: bytes | str, charset: str | None = None) -> bytes:
    """Return valid UTF-8, going by a byte order mark, validity, `charset`, the page's own, then a guess."""
    if isinstance(document, str):
        if len(document) > MAX_BYTES or len(data := document.encode("utf-8", "replace")) > MAX_BYTES:
            raise too_large()
        return data
    data = decompress(document)
    if wide := wide_codec(data):
        return data.decode(wide, "replace").encode("utf-8", "replace")
    if data.isascii():
        return data.decode("iso2022_jp", "replace").encode() if b"\x1b" in data and b"\x1b$B" in data else data
    if is_utf8(data):
        return data
    lenient = data.decode("utf-8", "replace")
    damaged = lenient.count("\ufffd")
    if len(lenient) - len(lenient.encode("ascii", "ignore")) > 5 * damaged:
        return lenient.encode()  # UTF-8 with a few stray bytes
    declared = _CHARSET.search(data, 0, 100_000)
    codecs_named = (_codec(charset), _codec(declared[1].decode() if declared else None))
    codec = next((name for name in codecs_named if name and not name.startswith("utf")), None)
    return data.decode(codec or _guess_codec(data), "replace").encode("utf-8", "replace")


def as_utf8(document: bytes | str) -> bytes:
    """Like `to_utf8`, but a page that says it is UTF-8 and starts so is believed. Stray bytes may remain."""
    if (
        isinstance(document, bytes)
        and len(document) <= MAX_BYTES
        and (declared := _CHARSET.search(document, 0, _PIECE))
    ):
        start = document[: 4 * _PIECE].rstrip(_HIGH_BYTES)
        if declared[1].lower() == b"utf-8" and not start.isascii() and is_utf8(start):
            return document
    return to_utf8(document)
