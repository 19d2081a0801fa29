#!/usr/bin/env bash
# Runs the tests on a build that counts lines, and prints the lines of src/ that none reached.
# It fails under 90% in all, or under 100% in the code that appends to a journal and recovers it.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"

WORK=$BUILD-coverage
FLAGS="--coverage -fprofile-update=atomic"

need_packages "${TEST_PACKAGES[@]}" "${BROWSER_PACKAGES[@]}" "${COVERAGE_PACKAGES[@]}"
need_node
with_lock "$WORK" build "$WORK" all -DGEOLOOP_TESTS=ON -DCMAKE_BUILD_TYPE=Debug \
    "-DCMAKE_C_FLAGS=$FLAGS" "-DCMAKE_CXX_FLAGS=$FLAGS"
find "$WORK" -name '*.gcda' -delete
cd "$ROOT"
node scripts/run-tests.mjs --build "$WORK"
gcovr "$WORK" --filter src/ --fail-under-line 90
gcovr "$WORK" --filter 'src/store/(journal|marker|amendments)\.c' --fail-under-line 100
