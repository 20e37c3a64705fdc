"""The paths of a document's files. The editor has the same rules, held to the same cases."""

import html
import posixpath
import re
import unicodedata
from collections.abc import Iterable
from urllib.parse import unquote

UPLOADS = "attachments"
_STEM_LENGTH = 40  # at four bytes each, a name still fits the 255 that file systems allow
_HASH_LENGTH = 12
_EXTENSION = re.compile(r"\.[A-Za-z0-9]{1,10}\Z")
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")

# No type here is one that a browser runs. An SVG's scripts do not run where it is an image.
_TYPES = {
    **{
        kind: f"image/{kind}"
        for kind in ["apng", "avif", "bmp", "gif", "heic", "jpeg", "jxl", "png", "tiff", "webp"]
    },
    "jpg": "image/jpeg",
    "jfif": "image/jpeg",
    "tif": "image/tiff",
    "ico": "image/x-icon",
    "svg": "image/svg+xml",
    "mp4": "video/mp4",
    "mov": "video/quicktime",
    "webm": "video/webm",
    "mp3": "audio/mpeg",
    "ogg": "audio/ogg",
    "wav": "audio/wav",
    "pdf": "application/pdf",
}


def media_type(path: str) -> str:
    return _TYPES.get(posixpath.splitext(path)[1][1:].lower(), "application/octet-stream")


def is_image(path: str) -> bool:
    return media_type(path).startswith("image/")


def is_media(path: str) -> bool:
    """An image, a video, a sound or a PDF: nothing that a tool would run or take for settings."""
    return posixpath.splitext(path)[1][1:].lower() in _TYPES


def upload_path(name: str, sha256: str) -> str:
    """It needs no escape in a markdown address, and every file system takes it."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    extension = found[0] if (found := _EXTENSION.search(name)) else ""
    stem = "-".join(_words(name.removesuffix(extension)))[:_STEM_LENGTH].rstrip("-")
    return f"{UPLOADS}/{stem or 'file'}-{sha256[:_HASH_LENGTH]}{extension.lower()}"


def is_upload(path: str, sha256: str) -> bool:
    """Whether an upload of that content can have that path."""
    name = path.removeprefix(f"{UPLOADS}/")
    stem, found, extension = name.rpartition(f"-{sha256[:_HASH_LENGTH]}")
    return bool(found) and upload_path(stem + extension, sha256) == path


def _words(text: str) -> list[str]:
    """Runs of letters and digits of any script, with the marks that follow them."""
    kept = " "
    for character in text:
        kinds = "LN" if kept[-1] == " " else "LNM"
        kept += character if unicodedata.category(character)[0] in kinds else " "
    return kept.split()


def normal_path(path: str) -> str:
    """One spelling for each file. It may start with `../` or, from the work tree's top, `/`."""
    return posixpath.normpath(re.sub("/+", "/", unicodedata.normalize("NFC", path)))


def referenced_path(address: str) -> str | None:
    """The file that an image's or a link's address names. None if it is elsewhere, or no file."""
    path = re.split("[?#]", address.strip())[0]
    if not path or _ELSEWHERE.match(path):
        return None
    try:
        path = unquote(path, errors="strict")
    except UnicodeDecodeError:
        return None
    return normal_path(path.replace("\\", "/"))


def mentioned(paths: Iterable[str], text: str) -> set[str]:
    """Those that the text may refer to, in any way. It errs on the side of too many."""
    spellings = {text, unquote(text), html.unescape(text).replace("\\", "")}
    text = unicodedata.normalize("NFC", "\n".join(spellings))
    return {path for path in paths if posixpath.basename(path) in text}
