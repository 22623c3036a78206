"""Small pictures for tests."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage


def png(colour="teal", kind="PNG", size=(40, 30)):
    image = QImage(*size, QImage.Format.Format_RGB32)
    image.fill(QColor(colour))
    output = QBuffer()
    image.save(output, kind)
    return bytes(output.data().data())
