#!/usr/bin/env bash
# Makes build/geoloop_VERSION_ARCH.deb, first installing and building whatever is missing.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"

need_packages "${DEB_PACKAGES[@]}"
"$ROOT/run.sh" --version >/dev/null
quietly cpack --config "$BUILD/CPackConfig.cmake" || fail "Could not make the package."
ls "$BUILD"/geoloop_*.deb
