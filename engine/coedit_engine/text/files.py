"""Files as people save them. The live text is plain; its format brings the same bytes back."""

import codecs
import re
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from coedit_engine.errors import InvalidRequest

BOM = "\ufeff"
_BOMS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16le"),
    (codecs.BOM_UTF16_BE, "utf-16be"),
)
_UNICODE = {
    "utf-8": "utf-8",
    "utf-8-sig": "utf-8",
    "ascii": "utf-8",
    "utf-16": "utf-16le",
    "utf-16-le": "utf-16le",
    "utf-16-be": "utf-16be",
}
# Python also knows codecs that are not character sets, such as punycode and unicode-escape.
_LEGACY = re.compile(r"cp\d|iso8859|iso2022|koi8|mac-|euc|gb|big5|shift_jis|tis-620")
_LABEL = re.compile(r"[\w.-]{1,40}", re.ASCII)


@dataclass(frozen=True, slots=True)
class FileFormat:
    encoding: str = "utf-8"
    bom: bool = False
    eol: str = "\n"  # what each LF of the live text stands for

    @property
    def charset(self) -> str:
        """For a Content-Type. A UTF-16 label names the byte order only when no BOM does."""
        return "utf-16" if self.bom and self.encoding.startswith("utf-16") else self.encoding

    def fitting(self, text: str) -> Self:
        """This format, or its UTF-8 twin once the text has outgrown a legacy character set."""
        if not self.encoding.startswith("utf-"):
            try:
                text.encode(self.encoding)
            except UnicodeEncodeError:
                return replace(self, encoding="utf-8")
        return self

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, value: dict[str, Any]) -> Self:
        return cls(**value)


def text_fault(text: str) -> str | None:
    """Why a string cannot be part of a document, if it cannot."""
    if "\0" in text:
        return "holds a NUL character"
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            return "holds a lone surrogate (half of a character)"
    return None


def adopt_text(text: str) -> tuple[str, FileFormat]:
    """Takes the BOM and uniform line ends off. Mixed line ends stay in the text as they are."""
    if fault := text_fault(text):
        raise InvalidRequest(f"The markdown {fault}.", field="markdown")
    eol = "\n"
    if "\r" in text:
        if "\n" not in text:
            eol = "\r"
        elif text.count("\r\n") == text.count("\n"):
            eol = "\r\n"
    plain = text.removeprefix(BOM)
    return (
        plain if eol == "\n" else plain.replace(eol, "\n"),
        FileFormat(bom=len(plain) < len(text), eol=eol),
    )


def decode_file(data: bytes, charset: str | None = None) -> tuple[str, FileFormat]:
    """A BOM outranks the declared `charset`; with neither, the file must be UTF-8."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise InvalidRequest("The file's encoding is UTF-32. Save it as UTF-8.")
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), None)
    encoding = encoding or (_encoding(charset) if charset else "utf-8")
    if b"\0" in data and not encoding.startswith("utf-16"):
        raise InvalidRequest(_why_nul(data))
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InvalidRequest(
            f"The file's encoding is not {encoding.upper()}: line {line} has the byte "
            f"0x{data[error.start]:02X}. Save it as UTF-8, or declare its charset "
            "(windows-1252, for example)."
        ) from None
    if not encoding.startswith("utf-") and text.encode(encoding, "replace") != data:
        raise InvalidRequest(
            f"In the encoding {encoding}, this file would not come back byte for byte. "
            "Save it as UTF-8."
        )
    text, found = adopt_text(text)
    return text, replace(found, encoding=encoding)


def encode_file(text: str, format: FileFormat) -> bytes:
    """The bytes, in the charset of `format.fitting(text)`."""
    encoding = format.fitting(text).encoding
    if format.eol != "\n":
        text = text.replace("\n", format.eol)
    return (BOM + text if format.bom else text).encode(encoding)


def _encoding(charset: str) -> str:
    label = charset.strip().strip('"').lower()
    try:
        codec = codecs.lookup(label).name if _LABEL.fullmatch(label) else ""
    except LookupError:
        codec = ""
    if codec in _UNICODE:
        return _UNICODE[codec]
    if _LEGACY.match(codec):
        return label
    raise InvalidRequest(f"The encoding {charset[:40]!a} is not supported. Send UTF-8.")


def _why_nul(data: bytes) -> str:
    head = data[:512]
    even, odd = sorted((head[::2].count(0), head[1::2].count(0)))
    if odd > len(head) // 4 and even <= odd // 8:
        return (
            "The file's encoding looks like UTF-16 without a byte order mark. "
            "Save it as UTF-8, or declare its charset (utf-16le or utf-16be)."
        )
    return f"The file is binary, not text: it has a NUL byte at offset {data.index(0)}."
