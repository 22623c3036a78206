"""Freeze the program and wrap it for this system. build.py runs this among the pinned versions."""

import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

import PyInstaller.__main__
from notices import write_licences
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from sizes import require_small

from companion import __version__

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
MADE, DIST = ROOT / "build" / sys.platform, ROOT / "dist"
BUNDLE = MADE / "companion"
NAME = f"campaign-companion-{__version__}"

DEPENDS = (
    "libegl1, libgl1, libdbus-1-3, libfontconfig1, libglib2.0-0, libstdc++6, libx11-xcb1, "
    "libxkbcommon-x11-0, libxcb-randr0, libxcb-render0, libxcb-shape0, libxcb-shm0, libxcb-sync1, "
    "libxcb-xfixes0, libzstd1, zlib1g"
)


def run(*command: object) -> None:
    subprocess.run(list(map(str, command)), check=True)


def draw_icons() -> None:
    picture = QImage(1024, 1024, QImage.Format.Format_ARGB32)
    picture.fill(0)
    with QPainter(picture) as painter:
        QSvgRenderer(str(ROOT / "resources" / "companion.svg")).render(painter)
    picture.save(str(MADE / "companion.png"))
    with Image.open(MADE / "companion.png") as icon:
        icon.save(MADE / "companion.ico")
        icon.save(MADE / "companion.icns")


def freeze() -> None:
    MADE.mkdir(parents=True, exist_ok=True)
    draw_icons()
    write_licences(MADE / "licences")
    folders = ["--distpath", str(MADE), "--workpath", str(MADE / "work")]
    PyInstaller.__main__.run(["-y", "--log-level=WARN", *folders, str(HERE / "companion.spec")])
    write_licences(BUNDLE)
    run(BUNDLE / "companion", "self-test")


def glibc_needed() -> str:
    """The newest version of glibc that anything in the bundle calls for."""
    binaries = [BUNDLE / "companion", *BUNDLE.rglob("*.so*")]
    headers = subprocess.check_output(["objdump", "--private-headers", *binaries], text=True)
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"


def linux() -> None:
    archive = DIST / f"{NAME}-linux-{platform.machine()}.tar.xz"
    run("tar", "-cf", archive, "--use-compress-program=xz -T0", "-C", MADE, "companion")
    root = MADE / "deb"
    shutil.rmtree(root, ignore_errors=True)
    shutil.copytree(BUNDLE, root / "opt/campaign-companion", symlinks=True)
    for source, target in {
        HERE / "linux/companion.desktop": "applications/companion.desktop",
        HERE / "linux/companion.xml": "mime/packages/companion.xml",
        ROOT / "resources/companion.svg": "icons/hicolor/scalable/apps/companion.svg",
        ROOT / "LICENSE": "doc/campaign-companion/copyright",
    }.items():
        (root / "usr/share" / target).parent.mkdir(parents=True)
        shutil.copy(source, root / "usr/share" / target)
    (root / "usr/bin").mkdir()
    (root / "usr/bin/companion").symlink_to("/opt/campaign-companion/companion")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    size = sum(file.lstat().st_size for file in BUNDLE.rglob("*")) // 1024
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text(
        f"Package: campaign-companion\nVersion: {__version__}\nArchitecture: {architecture}\n"
        f"Maintainer: The Campaign Companion contributors\nInstalled-Size: {size}\n"
        f"Depends: libc6 (>= {glibc_needed()}), {DEPENDS}\n"
        "Section: games\nPriority: optional\n"
        "Description: The books of an old-school D&D campaign, kept offline\n",
        encoding="utf-8",
    )
    run(
        "dpkg-deb",
        "--root-owner-group",
        "-Zxz",
        "--build",
        root,
        DIST / f"{NAME}-{architecture}.deb",
    )


def windows() -> None:
    makensis = shutil.which("makensis") or r"C:\Program Files (x86)\NSIS\makensis.exe"
    run(makensis, "-V2", f"-DVERSION={__version__}", HERE / "windows" / "installer.nsi")


def macos() -> None:
    disk = MADE / "disk"
    shutil.rmtree(disk, ignore_errors=True)
    shutil.copytree(MADE / "Campaign Companion.app", disk / "Campaign Companion.app", symlinks=True)
    if not any(disk.glob("*.app/Contents/Resources/THIRD-PARTY-LICENCES.txt")):
        sys.exit("The notices are not inside the app.")
    (disk / "Applications").symlink_to("/Applications")
    run(disk / "Campaign Companion.app/Contents/MacOS/companion", "self-test")
    image = DIST / f"{NAME}-macos-{platform.machine()}.dmg"
    options = ["-ov", "-format", "ULMO", "-volname", "Campaign Companion"]  # ULMO is LZMA
    run("hdiutil", "create", *options, "-srcfolder", disk, image)


if __name__ == "__main__":
    freeze()
    if "--bundle" not in sys.argv:
        DIST.mkdir(exist_ok=True)
        {"linux": linux, "win32": windows, "darwin": macos}[sys.platform]()
        require_small(DIST.glob(f"{NAME}-*"))
