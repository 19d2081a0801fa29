#!/usr/bin/env bash
# ./test.sh [--everywhere] [WORD...] runs every test, first installing whatever is missing. Those of
# the readers and the walks through every page run under ASan and UBSan, and the rest on a normal
# build. --everywhere runs each on both, and those of threads under ThreadSanitizer too. With words,
# only test files whose path holds one are run.
#
# GEOLOOP_WERROR=ON makes warnings errors. GEOLOOP_BUILD names the build folder.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(realpath "$0")")/scripts/setup.sh"

# build_for_tests FOLDER SANITIZERS [TARGET]
build_for_tests() {
    with_lock "$1" build "$1" "${3:-all}" -DGEOLOOP_TESTS=ON "-DGEOLOOP_SANITIZE=$2" \
        "-DGEOLOOP_WERROR=${GEOLOOP_WERROR:-OFF}"
}

need_packages "${BUILD_PACKAGES[@]}" "${NODE_PACKAGES[@]}" "${TEST_PACKAGES[@]}" "${BROWSER_PACKAGES[@]}" \
    "${DEB_PACKAGES[@]}"
need_node
# Side by side, since each has steps that keep only one core busy.
build_for_tests "$BUILD" "" &
plain=$!
build_for_tests "$BUILD-sanitize" address,undefined &
sanitized=$!
status=0
wait "$plain" || status=$?
wait "$sanitized" || status=$?
((status == 0)) || exit "$status"
builds=(--build "$BUILD" --build "$BUILD-sanitize")
if [[ " $* " == *" --everywhere "* ]]; then
    build_for_tests "$BUILD-thread" thread geoloop
    builds+=(--build "$BUILD-thread")
fi
exec node "$ROOT/scripts/run-tests.mjs" "${builds[@]}" "$@"
