# One spec for every system. build.py runs it, having made the icon and the list of licences.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

from companion import __version__

ROOT = Path(SPECPATH).parent
MADE = ROOT / "build" / sys.platform
UNUSED_MODULES = [
    "PIL", "setuptools", "tkinter", "unittest", "pydoc", "readline", "curses", "_ssl", "_hashlib",
    "PySide6.QtNetwork", "PySide6.QtDBus", "PySide6.QtOpenGL",
]
UNUSED_FILES = [
    "translations", "qt6qml", "qt6quick", "qt6network", "qt6pdf", "qt6virtualkeyboard",
    "opengl32sw", "libqgtk3", "qt6eglfs", "egldeviceintegrations", "qeglfs", "qvnc", "qlinuxfb",
    "qminimal", "qvkkhr", "plugins/generic", "plugins/tls", "qpdf", "qtiff",
    "qtvirtualkeyboard", "qdirect2d", "libcrypto", "libssl",
]
# A desktop has its own graphics, fonts and glib, which must match its drivers. These it may lack.
LINUX_LIBRARIES = [
    "libxcb-cursor*", "libxcb-icccm*", "libxcb-image*", "libxcb-keysyms*", "libxcb-render-util*",
    "libxcb-util*", "libsqlite3*", "libffi*", "libbz2*", "liblzma*",
]

# On macOS the licences must be inside the app before it is sealed. Elsewhere they lie beside it.
LICENCES = [(MADE / "licences", ".")] if sys.platform == "darwin" else []
CAMPAIGN_TYPE = "app.campaign-companion.campaign"

found = Analysis(
    [ROOT / "companion" / "__main__.py"],
    # The wiring names pages and commands by their paths, which no import statement shows.
    hiddenimports=collect_submodules("companion"),
    excludes=UNUSED_MODULES,
    datas=[
        (ROOT / "resources", "companion/bundled/resources"),
        (ROOT / "docs", "companion/bundled/docs"),
        *LICENCES,
    ],
)
if sys.platform == "linux":
    found.exclude_system_libraries(LINUX_LIBRARIES)


def used(files):
    return [f for f in files if not any(u in Path(f[0]).as_posix().lower() for u in UNUSED_FILES)]


code = PYZ(found.pure)


def program(name, console):
    icon = None if sys.platform == "linux" else str(MADE / "companion.ico")
    return EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)


# A windowed program has no standard output, so the command line gets one of its own.
programs = [program("companion", console=True)]
if sys.platform != "linux":
    programs.insert(0, program("Campaign Companion", console=False))
folder = COLLECT(*programs, used(found.binaries), used(found.datas), name="companion")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Campaign Companion.app",
        icon=str(MADE / "companion.icns"),
        version=__version__,
        bundle_identifier="app.campaign-companion",
        info_plist={
            "LSBackgroundOnly": False,
            "LSMinimumSystemVersion": "14.0",  # which NumPy's wheels need
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Campaign",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": [CAMPAIGN_TYPE],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": CAMPAIGN_TYPE,
                    "UTTypeDescription": "Campaign",
                    "UTTypeConformsTo": ["public.data", "public.content"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["campaign"]},
                }
            ],
        },
    )
