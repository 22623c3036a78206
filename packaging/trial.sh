# What the trials of the installers share. Each sources this, and takes the earlier release's
# commit or tag as its argument. All that is slow to make is kept in the cache folder.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

FIRST_RELEASE=cb5b344
cache=${XDG_CACHE_HOME:-$HOME/.cache}/campaign-companion
earlier=$(git rev-parse --short=7 "${1:-$FIRST_RELEASE}^{commit}")
latest=$(git rev-parse --short=7 HEAD)
mkdir -p "$cache" dist

# unpack COMMIT FOLDER: a build holds only what is committed.
unpack() {
  rm -rf "$2" && mkdir -p "$2"
  git archive "$1" | tar -x -C "$2"
}

version_at() { git show "$1:companion/__init__.py" | sed -n 's/^__version__ = "\(.*\)"/\1/p'; }

# bare_debian SUITE: makes $cache/SUITE, a Debian with nothing added.
bare_debian() {
  [ ! -d "$cache/$1" ] || return 0
  rm -rf --one-file-system "$cache/$1.draft"
  debootstrap --variant=minbase "$1" "$cache/$1.draft" >/dev/null
  mkdir "$cache/$1.draft/cache"
  mv "$cache/$1.draft" "$cache/$1"
}

# inside ROOT COMMAND...: runs a command in that Debian, where the cache folder is /cache.
inside() {
  # shellcheck disable=SC2016
  unshare -m bash -c 'mount -t proc proc "$1/proc" && mount --rbind /dev "$1/dev" &&
    mount --bind "$0" "$1/cache" && exec chroot "$1" env PATH=/usr/sbin:/usr/bin "${@:2}"' \
    "$cache" "$@"
}
