# shellcheck shell=bash
# Gets a checkout ready to run or test. Everything here speaks on standard error and reads no
# input, because the other two streams belong to the program. It keeps to bash 3.2, which is macOS's.

ROOT=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
# shellcheck disable=SC2034
BUILD=$ROOT/${GEOLOOP_BUILD:-build}

# shellcheck source=scripts/packages.sh
source "$ROOT/scripts/packages.sh"

say() {
    echo "geoloop: $*" >&2
}

# 3 is the program's own status for a fault of the machine.
fail() {
    say "$@"
    exit 3
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" </dev/null 2>&1) && return
    echo "$output" >&2
    return 1
}

count_cores() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# Locks the file that is open as standard input. macOS has the system call, but not the command.
lock_input() {
    if has_command flock; then
        flock 0
    else
        perl -e 'use Fcntl ":flock"; flock(STDIN, LOCK_EX) or die "Cannot lock: $!\n"'
    fi
}

# with_lock FOLDER COMMAND...
with_lock() {
    mkdir -p "$1" || fail "Cannot make $1."
    (lock_input <&9 && "${@:2}" 9<&-) 9<"$1"
}

# configure FOLDER [CMAKE_OPTION...]
configure() {
    use_homebrew
    need_packages "${BUILD_PACKAGES[@]}"
    # CMake refuses a cache that was written before the checkout moved.
    grep -qsxF "CMAKE_HOME_DIRECTORY:INTERNAL=$ROOT" "$1/CMakeCache.txt" ||
        rm -f "$1/CMakeCache.txt"
    quietly cmake -S "$ROOT" -B "$@" || fail "Could not configure the build."
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
    configure "$1" "${@:3}"
    say "Building in $1"
    quietly cmake --build "$1" --target "$2" --parallel "$(count_cores)" ||
        fail "The build failed."
}

need_node() {
    need_packages "${NODE_PACKAGES[@]}"
    node -e 'process.exit(parseInt(process.versions.node) < 18 ? 1 : 0)' ||
        fail "Node $(node --version) is too old. Put Node 18 or later on PATH."
    local installed=$ROOT/node_modules/.installed-lock.json
    cmp -s "$ROOT/package-lock.json" "$installed" && return
    say "Installing the Node packages"
    (cd "$ROOT" && quietly npm ci --ignore-scripts --no-audit --no-fund) || fail "npm ci failed."
    cp "$ROOT/package-lock.json" "$installed"
}
