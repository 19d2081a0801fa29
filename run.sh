#!/usr/bin/env bash
# Runs geoloop in the current directory, first installing and building whatever is missing.
# With no arguments it runs the demo.
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(realpath "$0")")/scripts/setup.sh"

# Far quicker than asking make. Folders count too, so that a removed file is noticed.
is_up_to_date() {
    [[ -x $BUILD/geoloop && -e $BUILD/built ]] &&
        [[ -z $(find "$ROOT"/{CMakeLists.txt,cmake,data,po,src} -newer "$BUILD/built" -print -quit) ]]
}

bring_up_to_date() {
    is_up_to_date && return
    # The stamp dates from the start, so an edit made during the build is not missed.
    touch "$BUILD/building"
    build "$BUILD" geoloop
    mv "$BUILD/building" "$BUILD/built"
}

with_lock "$BUILD" bring_up_to_date
(($#)) || set -- demo
exec "$BUILD/geoloop" "$@"
