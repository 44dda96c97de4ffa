# shellcheck shell=bash
# What the scripts share. Each one sources this first.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Swift links with the tools and libraries that g++ brings.
build_packages=(
  ca-certificates g++ libarchive-dev libcurl4-openssl-dev libexpat1-dev libjson-c-dev libncurses-dev libpng-dev
  libqrencode-dev libsqlite3-dev libturbojpeg0-dev libutf8proc-dev libwebp-dev ncurses-base zlib1g-dev
)

# The scripts use Debian's names. These are Fedora's and Arch's for the same packages, where they differ.
declare -A other_names=(
  [fonts-dejavu-core]="dejavu-sans-mono-fonts ttf-dejavu"
  [g++]="gcc-c++ gcc"
  [imagemagick]="ImageMagick imagemagick"
  [libarchive-dev]="libarchive-devel libarchive"
  [libcurl4-openssl-dev]="libcurl-devel curl"
  [libexpat1-dev]="expat-devel expat"
  [libjson-c-dev]="json-c-devel json-c"
  [libncurses-dev]="ncurses-devel ncurses"
  [libpng-dev]="libpng-devel libpng"
  [libqrencode-dev]="qrencode-devel qrencode"
  [libsqlite3-dev]="sqlite-devel sqlite"
  [libturbojpeg0-dev]="turbojpeg-devel libjpeg-turbo"
  [libutf8proc-dev]="utf8proc-devel libutf8proc"
  [libwebp-dev]="libwebp-devel libwebp"
  [ncurses-base]="ncurses-base ncurses"
  [ncurses-term]="ncurses-term ncurses"
  [openssh-client]="openssh-clients openssh"
  [openssh-server]="openssh-server openssh"
  [procps]="procps-ng procps-ng"
  [python3]="python3 python"
  [python3-icalendar]="python3-icalendar python-icalendar"
  [python3-pil]="python3-pillow python-pillow"
  [python3-skimage]="python3-scikit-image python-scikit-image"
  [python3-venv]="python3 python"
  [shellcheck]="ShellCheck shellcheck"
  [sqlite3]="sqlite sqlite"
  [xvfb]="xorg-x11-server-Xvfb xorg-server-xvfb"
  [zlib1g-dev]="zlib-devel zlib"
)

say() { printf '%s\n' "$*" >&2; }

fail() {
  say "${0##*/}: $*"
  exit 1
}

# Prints the comment at the top of the running script.
usage() {
  sed -n '2,/^[^#]/ { /^# shellcheck/d; s/^# \{0,1\}//p; }' "$0" >&2
  exit 64
}

# On a system without apt, says how to install those of the named Debian packages that are missing.
name_packages() {
  local name fedora arch missing=() command
  for name; do
    read -r fedora arch <<<"${other_names[$name]-$name $name}"
    if command -v dnf >/dev/null; then
      command="dnf install"
      rpm --quiet -q --whatprovides "$fedora" || missing+=("$fedora")
    elif command -v pacman >/dev/null; then
      command="pacman -S --needed"
      pacman -Q "$arch" &>/dev/null || missing+=("$arch")
    else
      say "This system is not known, so make sure yourself that you have what Debian calls: $*"
      return
    fi
  done
  ((${#missing[@]} == 0)) || say "Some packages seem to be missing. If this fails, run: sudo $command ${missing[*]}"
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  if ! command -v apt-get >/dev/null; then
    name_packages "$@"
    return
  fi
  local name missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120)
  for name; do
    [[ $(dpkg-query -W -f '${db:Status-Status} ' "$name" 2>/dev/null) =~ (^| )installed ]] || missing+=("$name")
  done
  ((${#missing[@]})) || return 0
  say "Installing the missing packages: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo. As root, run: apt-get install ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  "${apt[@]}" update </dev/null >&2 || say "Some package lists could not be updated. Trying with the others."
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >/dev/null ||
    fail "the packages could not be installed. As root, run: apt-get install ${missing[*]}"
}

need_toolchain() {
  command -v swift >/dev/null || fail "Swift 6 is not on the PATH. Get it from https://www.swift.org/install/"
  need_packages "${build_packages[@]}"
}

# Builds one product for release, with any further flags. Its progress goes to standard error.
build_release() {
  # Each target's interface is written first, so that no target waits while another is optimised.
  local flags=(--use-integrated-swift-driver -Xswiftc -emit-module-separately-wmo -Xswiftc -disable-cmo)
  # Lists of files would get new names at each run, and so everything would be built again.
  flags+=(-Xswiftc -driver-filelist-threshold=1000000)
  [[ $(swift build --help-hidden) == *use-integrated-swift-driver* ]] || flags=()
  # Otherwise each generic type is first found by its name, through a search of every conformance in the program.
  flags+=(-Xswiftc -Xfrontend -Xswiftc -disable-concrete-type-metadata-mangled-name-accessors)
  # The compiler asks for memory all the time, which huge pages and a larger cache make quicker.
  local memory=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864:glibc.malloc.tcache_count=4096:glibc.malloc.mxfast=0
  say "Building $1. The first time takes a few minutes."
  GLIBC_TUNABLES=$memory swift build --package-path "$root" -c release "${flags[@]}" --product "$@" >&2 </dev/null ||
    fail "the build failed."
}

# Sets $binary to the absolute path of $1 or, if that is empty, of a fresh release build.
choose_binary() {
  if [[ -n $1 ]]; then
    [[ -f $1 && -x $1 ]] || fail "$1 is not a program."
    binary=$(realpath "$1")
  else
    need_toolchain
    build_release blossom --static-swift-stdlib -debug-info-format none
    binary=$root/.build/release/blossom
  fi
}

# Puts $binary, stripped, with its man page and completions under a prefix. $2 names zsh's folder there.
lay_out() {
  local share=$1/share
  install -D -s "$binary" "$1/bin/blossom"
  write_output "$share/man/man1/blossom.1" manual man
  write_output "$share/bash-completion/completions/blossom" completions bash
  write_output "$share/zsh/${2:-site-functions}/_blossom" completions zsh
  write_output "$share/fish/vendor_completions.d/blossom.fish" completions fish
}

# Writes what $binary prints for the further arguments to the file $1.
write_output() {
  mkdir -p "${1%/*}"
  "$binary" "${@:2}" >"$1"
}
