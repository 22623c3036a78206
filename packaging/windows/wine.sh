#!/usr/bin/env bash
# Build the last commit's Windows installer on Linux, and try it over an earlier release's.
#   bash packaging/windows/wine.sh [EARLIER]
# Needs root, debootstrap, nsis, micromamba and uv. Wine 10 runs in a Debian 13 chroot, because
# Debian 12's wine 8 cannot run Qt 6.
# shellcheck disable=SC2016 source=packaging/trial.sh
. "$(dirname "$0")/../trial.sh"

bare_debian trixie
[ -x "$cache/trixie/usr/bin/xvfb-run" ] || inside "$cache/trixie" \
  apt-get install -y -qq --no-install-recommends wine wine64 xvfb xauth fonts-dejavu-core >/dev/null
[ -d "$cache/python" ] || micromamba create -qy -p "$cache/python" --platform win-64 -c conda-forge python=3.11

export WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;ucrtbase=n,b'
# Wine's output is lost unless it goes to a pipe.
windows() { inside "$cache/trixie" xvfb-run -a bash -euo pipefail -c "$1" </dev/null 2>&1 | cat; }

# NumPy needs Microsoft's ucrtbase.dll, which every real Windows has.
[ -d "$cache/new-windows" ] || WINEPREFIX=/cache/new-windows.draft windows '
  wine wineboot -i; wineserver -w
  cp /cache/python/ucrtbase.dll $WINEPREFIX/drive_c/windows/system32/
  mv $WINEPREFIX /cache/new-windows'
export WINEPREFIX=/cache/windows
fresh_windows() { rm -rf "$cache/windows" && cp -a "$cache/new-windows" "$cache/windows"; }

# build COMMIT INSTALLER [OPTIONS FOR NSIS]
build() {
  local source=$cache/windows-source
  unpack "$1" "$source"
  mkdir "$source/dist"
  cp -al "$cache/python" "$source/python"
  uv pip install --quiet --python-platform x86_64-pc-windows-msvc --python-version 3.11 \
    --target "$source/python/Lib/site-packages" --reinstall-package companion \
    --constraint "$source/packaging/constraints.txt" "${source}[release]"
  fresh_windows
  WINEPATH='Z:\cache\windows-source\python;Z:\cache\windows-source\python\Library\bin' \
    windows 'cd /cache/windows-source; wine python/python.exe packaging/release.py --bundle; wineserver -w'
  makensis -V2 -DAMD64 "-DVERSION=$(version_at "$1")" "${@:3}" "$source/packaging/windows/installer.nsi"
  cp "$source"/dist/*-setup.exe "$2"
}

# The earlier release's size does not matter here, and packing it tightly takes minutes.
[ -f "$cache/$earlier.exe" ] || build "$earlier" "$cache/$earlier.exe" "-XSetCompressor /FINAL zlib"
build "$latest" "$cache/new.exe"
python3 packaging/sizes.py "$cache"/windows-source/dist/*
cp "$cache"/windows-source/dist/* dist/

fresh_windows
earlier=$earlier version=$(version_at "$latest") windows '
  user=$WINEPREFIX/drive_c/users/root
  app="$user/AppData/Local/Programs/Campaign Companion"
  shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Campaign Companion.lnk"
  companion() { wine "$app/companion.exe" "$@"; }
  install_earlier() { wine "/cache/$earlier.exe" /S; }
  install_new() {
    touch "$app/_internal/stale"
    wine /cache/new.exe /S
    test ! -e "$app/_internal/stale"
  }
  # Campaigns are kept among the files of the program, the worst place that a referee could choose.
  mkdir -p "$app" && cd "$app"
  . /cache/windows-source/packaging/upgrade.sh
  try_upgrade
  test -f "$shortcut"
  wine reg query "HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\CampaignCompanion" /v DisplayVersion | grep -F "$version"
  # Wine ignores per-user file types, so run what a double click would. An open window backs up.
  wine reg query "HKCU\Software\Classes\.campaign" | grep CampaignCompanion.Campaign
  wine reg query "HKCU\Software\Classes\CampaignCompanion.Campaign\shell\open\command" | grep "Companion.exe"
  wine "$app/Campaign Companion.exe" "Z:$app/back.campaign" &
  timeout 300 sh -c "until ls \"back.campaign backups\"/*opening.campaign 2>/dev/null; do sleep 1; done"
  wineserver -k; wineserver -w
  cd /
  wine "$app/Uninstall.exe" /S
  wineserver -w
  test ! -e "$app/_internal"
  test ! -e "$shortcut"
  test -s "$app/mine.campaign"'
echo "The Windows installer of $latest upgrades that of $earlier, goes back and uninstalls."
