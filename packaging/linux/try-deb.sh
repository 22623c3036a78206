#!/usr/bin/env bash
# Build the last commit's .deb, and try it over an earlier release's in a Debian with no Python.
#   bash packaging/linux/try-deb.sh [EARLIER]
# Needs root and debootstrap.
# shellcheck disable=SC2016 source=packaging/trial.sh
. "$(dirname "$0")/../trial.sh"

# build COMMIT PACKAGE
build() {
  unpack "$1" "$cache/linux-source"
  python3 "$cache/linux-source/packaging/build.py"
  cp "$cache"/linux-source/dist/*.deb "$2"
}

# The earlier release's size does not matter here, and packing it tightly takes minutes.
[ -f "$cache/$earlier.deb" ] ||
  XZ_OPT=-0 DPKG_DEB_COMPRESSOR_LEVEL=0 build "$earlier" "$cache/$earlier.deb"
build "$latest" "$cache/new.deb"
cp "$cache"/linux-source/dist/* dist/

bare_debian bookworm
rm -rf --one-file-system "$cache/debian" && cp -a "$cache/bookworm" "$cache/debian"
mkdir -p "$cache/apt/partial"
earlier=$earlier version=$(version_at "$latest") DEBIAN_FRONTEND=noninteractive \
  inside "$cache/debian" bash -euo pipefail -c '
  libraries=/opt/campaign-companion/_internal
  install() {
    apt-get install -y -qq --no-install-recommends --allow-downgrades -o Dir::Cache::Archives=/cache/apt "$1" >/dev/null
  }
  install_earlier() { install "/cache/$earlier.deb"; }
  install_new() { install /cache/new.deb; }
  apt-get update -qq
  cd /root
  . /cache/linux-source/packaging/upgrade.sh
  try_upgrade
  if command -v python3; then exit 1; fi
  # Every library that a real window needs must have come with the package.
  needed=$(LD_LIBRARY_PATH=$libraries ldd $libraries/PySide6/Qt/plugins/platforms/libqxcb.so)
  if grep "not found" <<<"$needed"; then exit 1; fi
  apt-get purge -y -qq campaign-companion >/dev/null
  test ! -e /opt/campaign-companion
  test -s mine.campaign'
echo "The .deb of $latest upgrades that of $earlier, goes back and uninstalls."
