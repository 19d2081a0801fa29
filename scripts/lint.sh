#!/usr/bin/env bash
# scripts/lint.sh [FILE...] checks layout, likely mistakes, types, layers and translations in the
# files given, or in the whole project. Every check runs, so that one pass shows all to mend.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"

project_files() {
    (cd "$ROOT" && find . \( -name .git -o -name node_modules -o -path './build*' \) -prune \
        -o -type f -printf '%P\n' | sort)
}

# check NAME PATTERN COMMAND... gives the command those of the files that match.
check() {
    local matching
    mapfile -t matching < <(grep -E "$2" <<<"$files")
    ((${#matching[@]})) || return 0
    if quietly "${@:3}" "${matching[@]}"; then
        echo "$1: clean"
    else
        echo "$1: FAILED"
        status=1
    fi
}

# Without precompiled headers, which Clang could not read.
tidy() {
    local folder=$BUILD-lint
    with_lock "$folder" configure "$folder" -DGEOLOOP_TESTS=ON -DGEOLOOP_PRECOMPILE=OFF || return
    node scripts/tidy.mjs "$folder" "$@"
}

# Types cross files, so the whole project is checked whichever file changed.
check_types() {
    tsc --project tsconfig.json
}

check_translations() {
    scripts/translations.sh check
}

if (($#)); then
    files=$(realpath -e --relative-to="$ROOT" -- "$@")
else
    files=$(project_files)
fi
need_packages "${LINT_PACKAGES[@]}"
need_node
cd "$ROOT"
PATH=$ROOT/node_modules/.bin:$PATH
status=0

# Beside the other checks, most of which keep only one core busy.
{
    check clang-tidy '^(src|tests|fuzz|bench)/.*\.(c|cpp)$' tidy
    exit "$status"
} &
tidying=$!

check layers '^src/.*\.(c|h|cpp)$' node scripts/check-layers.mjs
check clang-format '\.(c|h|cpp)$' clang-format --dry-run --Werror
check translations '^(src|po|data/templates|data/web)/' check_translations
check shellcheck '\.sh$|^\.ci/run$' shellcheck --external-sources
check prettier '\.m?js$' prettier --check
check eslint '\.m?js$' eslint --max-warnings 0
check tsc '\.m?js$' check_types
wait "$tidying"
((status == 0))
