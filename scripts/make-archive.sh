#!/usr/bin/env bash
# Makes build/geoloop-VERSION-linux-ARCH.tar.gz, which runs from any folder with nothing installed,
# first installing and building whatever is missing. It needs Debian or Ubuntu, whose packages say
# under what licence each library comes.
#
# scripts/make-archive.sh BUILD FILE packs a build that exists, compressed as FILE's name says.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=scripts/setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"

# owner_of FILE, among the lines of OWNERS. A package may list under /lib what is found in /usr/lib.
owner_of() {
    local line
    for line in "${OWNERS[@]}"; do
        [[ $line == *": $1" || $line == *": ${1#/usr}" ]] || continue
        echo "${line%%: *}"
        return
    done
    fail "No package holds $1, so its licence is unknown. Build with the system's libraries."
}

# add_notices FILE...
add_notices() {
    local folder=$TREE/licences files packages file package
    mapfile -t files < <(realpath "$@")
    mapfile -t OWNERS < <(dpkg-query --search "${files[@]}" "${files[@]#/usr}" 2>/dev/null)
    packages=$(for file in "${files[@]}"; do owner_of "$file"; done)
    mapfile -t packages < <(sort -u <<<"$packages")
    mkdir "$folder"
    for package in "${packages[@]%:*}"; do
        cp "/usr/share/doc/$package/copyright" "$folder/$package.txt"
    done
    cp "$ROOT/LICENSE" "$folder/geoloop.txt"
    cp -RL /usr/share/common-licenses "$folder"
    {
        echo "The libraries, the loader and the certificates are unchanged copies from these packages of"
        sed -n 's/^PRETTY_NAME="\(.*\)"/\1./p' /etc/os-release
        echo "Each has its notice here, and common-licenses holds the texts that the notices refer to."
        echo "On that system, \`apt-get source SOURCE=VERSION\` fetches a package's source code."
        printf '\npackage\tSOURCE=VERSION\n'
        dpkg-query --show --showformat '${Package}\t${source:Package}=${source:Version}\n' "${packages[@]}"
    } >"$folder/README.txt"
}

add_libraries() {
    local linked libraries loader converters authorities=(/usr/share/ca-certificates/mozilla/*.crt)
    linked=$(ldd "$TREE/libexec/program")
    [[ $linked != *"not found"* ]] || fail "A library is missing: $(grep "not found" <<<"$linked")"
    mapfile -t libraries < <(awk '$2 == "=>" { print $3 }' <<<"$linked")
    loader=$(awk '$1 ~ /^\// { print $1 }' <<<"$linked")
    converters=$(dirname "$(realpath "$loader")")/gconv
    cp -RL "${libraries[@]}" "$converters" "$TREE/lib"
    # A list of processes shows the loader's name.
    cp "$loader" "$TREE/libexec/geoloop"
    # Not the list in /etc, which may hold authorities that only the builder trusts.
    awk 1 "${authorities[@]}" >"$TREE/share/certificates.pem"
    add_notices "${libraries[@]}" "$loader" "$converters/UTF-16.so" "${authorities[0]}"
}

add_program() {
    quietly cmake --install "$BUILD" --strip --prefix "$TREE" || fail "Could not install $BUILD."
    mkdir "$TREE/lib" "$TREE/libexec"
    mv "$TREE/bin/geoloop" "$TREE/libexec/program"
    rmdir "$TREE/bin"
    install "$ROOT/scripts/archive-launcher.sh" "$TREE/geoloop"
}

(($# == 0 || $# == 2)) || fail "Usage: scripts/make-archive.sh [BUILD FILE]"
has_command dpkg-query || fail "The archive is made on Debian or Ubuntu."
if (($#)); then BUILD=$1; else "$ROOT/run.sh" --version >/dev/null; fi
NAME=$("$BUILD/geoloop" --version | tr ' ' -)-linux-$(uname -m)
ARCHIVE=${2:-$BUILD/$NAME.tar.gz}
STAGE=$(mktemp -d)
trap 'rm -rf "$STAGE"' EXIT
TREE=$STAGE/$NAME

add_program
add_libraries
tar --create --auto-compress --force-local --file "$ARCHIVE" --directory "$STAGE" --sort=name \
    --owner=0 --group=0 --numeric-owner --mode=u+w,go=u,go-w "$NAME"
echo "$ARCHIVE"
