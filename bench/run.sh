#!/usr/bin/env bash
# bench/run.sh NAME [--records N] [--rounds N] runs the benchmark bench/NAME.mjs, first installing
# and building whatever is missing. It exits 1 when a target is missed.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(realpath "$0")")/../scripts/setup.sh"

if [[ -f $ROOT/bench/${1:-}/main.c ]]; then
    with_lock "$BUILD" build "$BUILD" "bench_$1"
    exec "$BUILD/bench_$1"
fi
[[ -f $ROOT/bench/${1:-}.mjs ]] || fail "Name a benchmark, as in: bench/run.sh journals"
need_packages "${BENCH_PACKAGES[@]}"
[[ $1 != journals ]] || has_command "${DUCKDB:-duckdb}" ||
    fail "This needs DuckDB's command line (conda-forge: duckdb-cli), on the PATH or named by DUCKDB."
need_node
with_lock "$BUILD" build "$BUILD" geoloop
GEOLOOP=$BUILD/geoloop exec node "$ROOT/bench/$1.mjs" "${@:2}"
