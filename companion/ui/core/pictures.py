"""Reading pictures, which only Qt can decode."""

from PySide6.QtCore import QBuffer, QByteArray, Qt
from PySide6.QtGui import QImage, QImageReader

from companion.campaign.core.pictures import picture_name
from companion.refusal import Refusal

MOST_PIXELS = 50_000_000
WIDEST_SHOWN = 1_200  # px


def decoded(data: bytes) -> QImage:
    """A picture, upright and no larger than a page needs. Refuses one that cannot be shown."""
    picture_name(data)
    source = QBuffer()
    source.setData(QByteArray(data))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise Refusal(f"A picture can have up to {MOST_PIXELS // 1_000_000} million pixels.")
    if size.width() > WIDEST_SHOWN:
        fitted = size.scaled(WIDEST_SHOWN, size.height(), Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(fitted)
    image = reader.read()
    # Qt would fill in the rest of a JPEG that was cut short, which has no mark after its last scan.
    cut_short = data.startswith(b"\xff\xd8") and b"\xff\xd9" not in data.partition(b"\xff\xda")[2]
    if image.isNull() or cut_short:
        raise Refusal("That picture is damaged.")
    return image


def encoded(image: QImage) -> bytes:
    """A pasted picture as a file: PNG, or JPEG where it is a photograph that PNG would bloat."""

    def saved(kind: str) -> bytes:
        output = QBuffer()
        image.save(output, kind)  # type: ignore[call-overload]
        return bytes(output.data().data())

    exact = saved("PNG")
    return exact if len(exact) < 1_000_000 else min(exact, saved("JPEG"), key=len)
