#!/usr/bin/env bash
# fuzz/run.sh [SECONDS [TARGET...]] fuzzes each target in turn, for that much processor time (300
# by default), under ASan and UBSan. It exits 1 if any target fails.
#
# build-fuzz/ keeps the growing corpus, and each target's log and failing inputs.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(realpath "$0")")/../scripts/setup.sh"

WORK=$BUILD-fuzz
export FUZZ_SECONDS=${1:-300} G_SLICE=always-malloc G_DEBUG=fatal-warnings
export UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=malloc_context_size=8:quarantine_size_mb=32

# The readers' own words and cues, which a fuzzer would take long to spell by chance.
write_dictionary() {
    grep -rhoE '"[^"\\%]{2,28}"' "$ROOT"/src/{sources,suggest,site,model} "$ROOT"/src/base/markup/{html,markdown}*.c
    grep -hoE '[[:alpha:]]{3,}' "$ROOT"/data/cues/* | sed 's/.*/" & "/'
}

# fuzz TARGET
fuzz() {
    local log=$WORK/$1.log outcome=passed seconds
    mkdir -p "$WORK/corpus/$1"
    seconds=$(
        TIMEFORMAT='%U %S'
        { time FUZZ_TARGET=$1 "$WORK/fuzz/fuzzer" -max_len=8192 -len_control=20 -rss_limit_mb=1536 \
            -malloc_limit_mb=512 -dict="$WORK/dictionary" -print_final_stats=1 \
            -artifact_prefix="$WORK/$1-" "$WORK/corpus/$1" "$ROOT/fuzz/corpus/$1" &>"$log"; } 2>&1
    ) || outcome="FAILED: see $log"
    printf '%-11s %4.0f s %9d inputs  %s\n' "$1" "$(awk '{print $1 + $2}' <<<"$seconds")" \
        "$(sed -n 's/^stat::number_of_executed_units: *//p' "$log")" "$outcome"
    [[ $outcome == passed ]]
}

need_packages "${FUZZ_PACKAGES[@]}"
CC=clang CXX=clang++ with_lock "$WORK" build "$WORK" fuzzer -DGEOLOOP_TESTS=ON \
    -DGEOLOOP_SANITIZE=address,undefined,fuzzer-no-link
write_dictionary | LC_ALL=C grep -v '[^ -~]' | sort -u >"$WORK/dictionary"
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(ls "$ROOT/fuzz/corpus")
status=0
for target in "${targets[@]}"; do
    fuzz "$target" || status=1
done
exit "$status"
