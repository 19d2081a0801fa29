#!/usr/bin/env bash
# Keeps the catalogues in step with the texts that are marked for translation: po/CODE.po has those
# of reports, and po/workbench/CODE.po those that only the workbench shows.
#   scripts/translations.sh update     adds the new texts to each, and drops the unused ones
#   scripts/translations.sh add CODE   starts po/CODE.po, or with workbench/CODE that catalogue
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

WORKBENCH_CODE='^src/(web|ops|render/explore)/'

# The flags say which texts are printf formats, so that msgfmt checks their placeholders. A date
# would change every catalogue at every update.
extract_from_code() {
    xgettext --files-from=- "$@" --force-po --output=- \
        --from-code=UTF-8 --no-location --add-comments=Translators --package-name=geoloop \
        --keyword --keyword=TR --keyword=TR_LATER --keyword=TR_PLURAL:2,3 --keyword=TR_COUNT:2,3 \
        --flag=TR:1:pass-c-format --flag=TR_{PLURAL,COUNT}:{2,3}:c-format \
        --flag={arena_printf,page_paragraph,page_aside}:2:c-format \
        --flag=g_strdup_printf:1:c-format --flag={add_sentence,explorer_say}:3:c-format |
        sed '/^"POT-Creation-Date:/d; s/charset=CHARSET/charset=UTF-8/'
}

extract() {
    find src -name '*.[ch]' | LC_ALL=C sort >"$scratch/sources"
    memo_blanks_as_c >"$scratch/memo.c"
    grep -vE "$WORKBENCH_CODE" "$scratch/sources" |
        extract_from_code "$scratch/memo.c" >"$scratch/reports.pot"
    node scripts/workbench-texts.mjs extract >"$scratch/marked.pot"
    grep -E "$WORKBENCH_CODE" "$scratch/sources" |
        extract_from_code "$scratch/marked.pot" --exclude-file="$scratch/reports.pot" \
            >"$scratch/workbench.pot"
}

template_of() {
    if [[ $1 == po/workbench/* ]]; then
        echo "$scratch/workbench.pot"
    else
        echo "$scratch/reports.pot"
    fi
}

update() {
    msgmerge --quiet --force-po --no-fuzzy-matching "$1" "$(template_of "$1")" |
        msgattrib --force-po --no-obsolete --output-file="$scratch/new.po" &&
        cp "$scratch/new.po" "$1" &&
        msgfmt --statistics --verbose --output-file=/dev/null "$1"
}

check() {
    local merged=$scratch/${1##*/} kind found status=0
    msgmerge --quiet --force-po --no-fuzzy-matching -o "$merged" "$1" "$(template_of "$1")" || return
    for kind in untranslated only-fuzzy only-obsolete; do
        found=$(msgattrib "--$kind" "$merged" | sed '1,/^$/d')
        [[ -z $found ]] && continue
        printf '%s has %s texts:\n%s\n' "$1" "${kind#only-}" "$found"
        status=1
    done
    msgfmt --check --output-file=/dev/null "$merged" || status=1
    [[ $1 != po/workbench/* ]] || node scripts/workbench-texts.mjs check "$merged" || status=1
    ((status == 0)) || echo "Run scripts/translations.sh update, then mend $1."
    return $status
}

need_packages "${TRANSLATION_PACKAGES[@]}"
cd "$ROOT"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

case ${1:-} in
update | check)
    extract
    failed=0
    for catalogue in po/*.po po/workbench/*.po; do
        "$1" "$catalogue" || failed=1
    done
    exit $failed
    ;;
add)
    [[ ${2:-} && ! -e po/$2.po ]] || fail "Name a language that po/ does not have yet, like de."
    extract
    msginit --no-translator --locale="${2##*/}.UTF-8" --input="$(template_of "po/$2.po")" \
        --output-file="po/$2.po"
    msgconv --to-code=UTF-8 --output-file="po/$2.po" "po/$2.po"
    ;;
*) fail "Usage: scripts/translations.sh update | add CODE | check" ;;
esac
