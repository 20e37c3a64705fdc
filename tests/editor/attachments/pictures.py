"""Real pictures, and ways to give them to a page."""

import base64
import hashlib
import struct
import zlib
from random import Random

from playwright.async_api import expect

PASTE = """([files, data]) => {
    const clipboardData = new DataTransfer();
    for (const [name, encoded] of Object.entries(files)) {
        const bytes = Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
        clipboardData.items.add(new File([bytes], name));
    }
    for (const [type, value] of Object.entries(data)) clipboardData.setData(type, value);
    const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
    document.querySelector(".cm-content").dispatchEvent(event);
}"""


def png(width, height=8):
    """Noise, so that its size follows from its pixels."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    noise = Random(width)
    rows = b"".join(b"\0" + noise.randbytes(3 * width) for _ in range(height))
    head = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    parts = chunk(b"IHDR", head), chunk(b"IDAT", zlib.compress(rows, 1)), chunk(b"IEND", b"")
    return b"\x89PNG\r\n\x1a\n" + b"".join(parts)


def encoded(data):
    return base64.b64encode(data).decode()


def path_of(name, data):
    stem, extension = name.split(".")
    return f"attachments/{stem}-{hashlib.sha256(data).hexdigest()[:12]}.{extension}"


async def paste_files(tab, files, data=None):
    await tab.page.evaluate(PASTE, [{name: encoded(files[name]) for name in files}, data or {}])


async def shows_picture(tab, alt, width):
    image = tab.content.get_by_alt_text(alt, exact=True)
    await expect(image).to_have_js_property("naturalWidth", width)
    return image
