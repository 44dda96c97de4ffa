# shellcheck shell=bash
# Links the portable file. scripts/package sources this after common.sh.

oldest_glibc=2.31
# The last Debian with that glibc.
oldest_debian=bullseye
# Each is linked from its .a file. Their licences allow that, and ask at most for a notice.
bundled_libraries=(expat json-c ncursesw png sqlite3 stdc++ tinfo turbojpeg utf8proc webp z)

# Unpacks the old C library under $1, with a private apt that checks Debian's signatures. DEBIAN_MIRROR names a mirror.
fetch_old_libc() {
  local folder=$1 mirror package
  [[ -f $folder/complete ]] && return
  say "Fetching Debian's glibc $oldest_glibc to link against."
  local apt=(
    apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State=$folder/state"
    -o "Dir::State::status=$folder/status" -o "Dir::Cache=$folder/state" -o "APT::Sandbox::User=$(id -un)"
  )
  for mirror in ${DEBIAN_MIRROR-} http://deb.debian.org/debian http://archive.debian.org/debian; do
    rm -rf "$folder"
    mkdir -p "$folder/state/lists/partial"
    touch "$folder/status"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $oldest_debian main" >"$folder/sources.list"
    (cd "$folder" && "${apt[@]}" update && "${apt[@]}" download libc6 libc6-dev libgcc-s1) </dev/null >&2 || continue
    for package in "$folder"/*.deb; do dpkg-deb --extract "$package" "$folder/root"; done
    touch "$folder/complete"
    return
  done
  fail "glibc $oldest_glibc could not be fetched. Check your connection, or set DEBIAN_MIRROR."
}

# Fills $1 with all that the linker may find: the old C library, and the bundled libraries' archives.
gather_libraries() {
  local folder=$1 old=$2 triple name
  triple=$(gcc -print-multiarch)
  rm -rf "$folder"
  mkdir -p "$folder"
  ln -s "$old/usr/lib/$triple"/{crt1.o,crti.o,crtn.o} "$folder"
  for name in dl.so.2 m.so.6 pthread.so.0 rt.so.1 util.so.1; do
    ln -s "$old/lib/$triple/lib$name" "$folder/lib${name%%.*}.so"
  done
  ln -s "$old/lib/$triple/libgcc_s.so.1" "$folder/libgcc_s.so"
  echo "GROUP($old/lib/$triple/libc.so.6 $old/usr/lib/$triple/libc_nonshared.a AS_NEEDED($old/lib/$triple/ld-$oldest_glibc.so))" \
    >"$folder/libc.so"
  for name in "${bundled_libraries[@]}"; do ln -s "$(gcc -print-file-name="lib$name.a")" "$folder"; done
}

# Links the release build's objects again, as $1.
link_portable() {
  # shellcheck disable=SC2154 # common.sh sets root.
  local output=$1 work=$root/.build/portable name flags=() newest
  fetch_old_libc "$work/glibc"
  gather_libraries "$work/libraries" "$work/glibc/root"
  gcc -O2 -Wall -Werror "-DOLDEST_GLIBC=\"$oldest_glibc\"" -c "$root/scripts/lib/portable.c" -o "$work/portable.o"
  for name in iswprint nl_langinfo setlocale wcrtomb wcwidth; do flags+=(-Xlinker "--wrap=$name"); done
  for name in "-B$work/libraries" -no-pie; do flags+=(-Xclang-linker "$name"); done
  swiftc -o "$output" -static-stdlib -use-ld=lld -L "$work/libraries" "${flags[@]}" -lpthread -ldl -lm \
    -Xlinker --gc-sections -Xlinker --as-needed -Xlinker --strip-all -Xlinker --defsym -Xlinker main=Blossom_main \
    "$work/portable.o" "@$root/.build/release/blossom.product/Objects.LinkFileList" ||
    fail "the portable file could not be linked."
  newest=$(objdump -p "$output" | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -n 1)
  printf '%s\n' "$newest" "$oldest_glibc" | sort -VC || fail "the portable file would need glibc $newest."
}

# Prints the licences of what is bundled.
print_notices() {
  local name package
  for name in "${bundled_libraries[@]}"; do
    package=$(dpkg-query -S "$(realpath "$(gcc -print-file-name="lib$name.a")")" | cut -d: -f1)
    echo "$package"
  done | sort -u | while read -r package; do
    printf '\n==== %s %s ====\n\n' "$package" "$(dpkg-query -W -f '${Version}' "$package")"
    cat "/usr/share/doc/$package/copyright"
  done
  printf '\n==== The Swift runtime and Foundation ====\n\n'
  cat "$(dirname "$(realpath "$(command -v swiftc)")")/../share/swift/LICENSE.txt"
  printf '\n==== libjpeg-turbo ====\n\nThis software is based in part on the work of the Independent JPEG Group.\n'
}
