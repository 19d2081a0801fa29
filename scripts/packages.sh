# shellcheck shell=bash
# What geoloop needs from the system, and how it is installed.
#
# A row is a Debian package, then a probe for what it provides. Probing, rather than asking dpkg,
# accepts tools that were installed another way, and works on other systems.
# shellcheck disable=SC2034

TRANSLATION_PACKAGES=(
    "gettext         has_command msgfmt xgettext"
)
BUILD_PACKAGES=(
    "build-essential has_command cc c++ make"
    "cmake           has_command cmake"
    "pkg-config      has_command pkg-config"
    "${TRANSLATION_PACKAGES[@]}"
    "libglib2.0-dev  has_library gio-2.0"
    "libcurl4-openssl-dev has_library libcurl"
    "ca-certificates has_certificates"
    "libmicrohttpd-dev has_library libmicrohttpd"
    "libjansson-dev  has_library jansson"
    "libcmark-gfm-dev has_library libcmark-gfm"
    "libcmark-gfm-extensions-dev has_header cmark-gfm-core-extensions.h"
    "libgumbo-dev    has_library gumbo"
    "libarchive-dev  has_library libarchive"
    "libsqlite3-dev  has_library sqlite3"
    "libpsl-dev      has_library libpsl"
    "libexpat1-dev   has_library expat"
    "libxlsxwriter-dev has_library xlsxwriter"
    # Debian 13's libxlsxwriter-dev needs it, and does not say so.
    "libminizip-dev  has_library xlsxwriter"
    "libcld2-dev     has_language_detector"
    "libcsv-dev      has_header csv.h"
    "libsimdjson-dev has_header simdjson.h"
)
NODE_PACKAGES=(
    "nodejs          has_command node"
    "npm             has_command npm"
)
TEST_PACKAGES=(
    "openssl         has_command openssl"
    "python3-aiosmtpd has_mail_server"
    "unzip           has_command unzip"
    "zip             has_command zip"
    "sqlite3         has_command sqlite3"
    "git             has_command git"
    "clang           has_command clang clang++"
    "clang-tidy      has_command clang-tidy"
    "groff-base      has_command groff"
    "zsh             has_command zsh"
    "fish            has_command fish"
    "poppler-utils   has_command pdftotext"
    "nginx           has_nginx"
)
DEB_PACKAGES=(
    "dpkg-dev        has_command dpkg-shlibdeps"
    "file            has_command file"
)
COVERAGE_PACKAGES=(
    "gcovr           has_command gcovr"
)
BROWSER_PACKAGES=(
    "chromium        has_browser"
    "chromium-headless-shell has_headless_shell"
    "firefox-esr     has_firefox"
)
BENCH_PACKAGES=(
    "time            has_command time"
)
FUZZ_PACKAGES=(
    "clang           has_command clang clang++"
    "libclang-rt-dev has_libfuzzer"
)
LINT_PACKAGES=(
    "clang-format    has_command clang-format"
    "clang-tidy      has_command clang-tidy"
    "shellcheck      has_command shellcheck"
)

has_command() {
    local name
    for name; do
        type -P "$name" >/dev/null || return 1
    done
}

has_library() {
    pkg-config --exists "$1" 2>/dev/null
}

has_header() {
    c++ -x c++ -E - <<<"#if !__has_include(<$1>)"$'\n#error\n#endif' &>/dev/null
}

# Homebrew has no CLD2, and geoloop builds without it.
has_language_detector() {
    has_header cld2/public/compact_lang_det.h || has_homebrew
}

has_libfuzzer() {
    compgen -G "$(clang --print-runtime-dir 2>/dev/null)/libclang_rt.fuzzer*" >/dev/null
}

# Homebrew has no aiosmtpd, and only the tests of mail need it.
has_mail_server() {
    /usr/bin/python3 -c 'import aiosmtpd' 2>/dev/null || has_homebrew
}

# The tests start an nginx of their own, on a free port. The system's service may stay stopped.
has_nginx() {
    PATH=$PATH:/usr/sbin has_command nginx
}

has_certificates() {
    [[ -e /etc/ssl/certs/ca-certificates.crt ]] || ! has_command apt-get
}

has_browser() {
    has_command "${CHROMIUM:-chromium}" || has_command chromium-browser || has_command google-chrome
}

# It only makes the tests quicker, and only Debian packages it.
has_headless_shell() {
    has_command "${CHROMIUM:-chromium-headless-shell}" || ! grep -qsx ID=debian /etc/os-release
}

has_firefox() {
    has_command firefox-esr || has_command firefox
}

missing_packages() {
    local row words
    for row; do
        read -ra words <<<"$row"
        "${words[@]:1}" || printf '%s ' "${words[0]}"
    done
}

has_homebrew() {
    has_command brew && ! has_command apt-get
}

# Homebrew keeps a library off the usual paths when macOS has an older one of that name.
use_homebrew() {
    has_homebrew || return 0
    local prefix name
    prefix=$(brew --prefix)
    for name in curl libarchive sqlite; do
        export PKG_CONFIG_PATH=$prefix/opt/$name/lib/pkgconfig${PKG_CONFIG_PATH:+:$PKG_CONFIG_PATH}
    done
    export CPLUS_INCLUDE_PATH=$prefix/include${CPLUS_INCLUDE_PATH:+:$CPLUS_INCLUDE_PATH}
    export CMAKE_PREFIX_PATH=$prefix${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
}

# homebrew_name DEBIAN_PACKAGE
homebrew_name() {
    case $1 in
    pkg-config) echo pkgconf ;;
    libglib2.0-dev) echo glib ;;
    libcurl4-openssl-dev) echo curl ;;
    libjansson-dev) echo jansson ;;
    libcmark-gfm-*) echo cmark-gfm ;;
    libgumbo-dev) echo gumbo-parser ;;
    libexpat1-dev) echo expat ;;
    libsqlite3-dev) echo sqlite ;;
    libsimdjson-dev) echo simdjson ;;
    poppler-utils) echo poppler ;;
    nodejs | npm) echo node ;;
    *) echo "${1%-dev}" ;;
    esac
}

install_with_homebrew() {
    local names=() package
    for package; do
        [[ $package != build-essential ]] || fail "There is no compiler. Run: xcode-select --install"
        names+=("$(homebrew_name "$package")")
    done
    say "Installing ${names[*]}"
    brew install "${names[@]}" || fail "Could not install the packages: ${names[*]}"
}

install_with_apt() {
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if [[ $(id -u) != 0 ]]; then
        has_command sudo || fail "Packages are missing. As root, run: apt-get install $*"
        apt=(sudo "${apt[@]}")
    fi
    say "Installing $*"
    # One unreachable third-party source fails the update, yet rarely the installation.
    "${apt[@]}" update || say "Could not refresh every package list."
    "${apt[@]}" install -y --no-install-recommends "$@" ||
        fail "Could not install the packages. As root, run: apt-get install $*"
}

install_packages() {
    if has_command apt-get; then
        install_with_apt "$@"
    elif has_homebrew; then
        install_with_homebrew "$@"
    else
        fail "These Debian packages are missing: $*. Install their equivalents, then try again."
    fi
}

# need_packages ROW...
need_packages() {
    local missing
    read -ra missing <<<"$(missing_packages "$@")"
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}" </dev/null >&2
}
