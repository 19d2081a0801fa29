#!/usr/bin/env bash
# Keeps the catalogues in po/ in step with the texts that the code marks for translation.
#   scripts/translations.sh update     adds the new texts to each, and drops the unused ones
#   scripts/translations.sh add CODE   starts po/CODE.po
#   scripts/translations.sh check      fails on a missing, fuzzy, obsolete or ill-formatted translation
set -euo pipefail
# shellcheck source=scripts/setup.sh
source "$(dirname "$(realpath "$0")")/setup.sh"

# src/render/report/memo.c translates the end of this template as one text.
memo_blanks_as_c() {
    echo 'TR('
    sed -n '/^## 6\./,$ { s/["\\]/\\&/g; s/.*/"&\\n"/p; }' data/templates/monthly-decision-memo.md
    echo ');'
}

# The flags say which texts are printf formats, so that msgfmt checks their placeholders.
extract() {
    memo_blanks_as_c >"$scratch/memo.c"
    find src -name '*.[ch]' | LC_ALL=C sort | xgettext --files-from=- "$scratch/memo.c" \
        --from-code=UTF-8 --no-location --add-comments=Translators --package-name=geoloop \
        --keyword --keyword=TR --keyword=TR_LATER --keyword=TR_PLURAL:2,3 --keyword=TR_COUNT:2,3 \
        --flag=TR:1:pass-c-format --flag=TR_{PLURAL,COUNT}:{2,3}:c-format \
        --flag={arena_printf,page_paragraph,page_aside}:2:c-format \
        --flag=g_strdup_printf:1:c-format --flag=add_sentence:3:c-format --output="$template"
    # A date would change every catalogue at every update.
    grep -v '^"POT-Creation-Date:' "$template" >"$template.undated"
    mv "$template.undated" "$template"
}

update() {
    msgmerge --quiet --previous "$1" "$template" |
        msgattrib --no-obsolete --output-file="$scratch/new.po" &&
        cp "$scratch/new.po" "$1" &&
        msgfmt --statistics --verbose --output-file=/dev/null "$1"
}

check() {
    local merged=$scratch/${1##*/} kind found status=0
    msgmerge --quiet --no-fuzzy-matching --output-file="$merged" "$1" "$template" || return
    for kind in untranslated only-fuzzy only-obsolete; do
        found=$(msgattrib "--$kind" "$merged" | sed '1,/^$/d')
        [[ -z $found ]] && continue
        printf '%s has %s texts:\n%s\n' "$1" "${kind#only-}" "$found"
        status=1
    done
    msgfmt --check --output-file=/dev/null "$merged" || status=1
    ((status == 0)) || echo "Run scripts/translations.sh update, then mend $1."
    return $status
}

need_packages "${TRANSLATION_PACKAGES[@]}"
cd "$ROOT"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
template=$scratch/geoloop.pot

case ${1:-} in
update | check)
    extract
    failed=0
    for catalogue in po/*.po; do
        "$1" "$catalogue" || failed=1
    done
    exit $failed
    ;;
add)
    [[ ${2:-} && ! -e po/$2.po ]] || fail "Name a language that po/ does not have yet, like de."
    extract
    msginit --no-translator --locale="$2.UTF-8" --input="$template" --output-file="po/$2.po"
    msgconv --to-code=UTF-8 --output-file="po/$2.po" "po/$2.po"
    ;;
*) fail "Usage: scripts/translations.sh update | add CODE | check" ;;
esac
