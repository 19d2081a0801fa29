#include "web/parts/answer_changes.h"

#include "base/text.h"
#include "model/labels.h"
#include "web/parts/answer_history.h"

static const char *const VERDICT_WORDS[VERDICTS] = {TR_LATER("correct"), TR_LATER("wrong"),
                                                    TR_LATER("unverifiable")};
static const char *const CATEGORY_WORDS[FACT_CATEGORIES] = {
    TR_LATER("price"), TR_LATER("feature"), TR_LATER("category"), TR_LATER("limit")};

static const char *state_claim(const FactCheck *fact, Arena *arena) {
    g_autofree char *references = text_list_join(fact->reference_urls, ", ");
    return arena_printf(arena, TR("The claim “%s” (%s) is %s, by %s (%s) on %s"), fact->claim,
                        TR(CATEGORY_WORDS[fact->category]), TR(VERDICT_WORDS[fact->verdict]),
                        references, fact->reference_version ? fact->reference_version : "–",
                        DAY_TEXT(time_day(fact->checked_at.at)));
}

static TextList state_details(const Observation *record, Arena *arena) {
    TextList statements = {0};
    if (record->classification)
        FOR_EACH (url, record->classification->citation_urls)
            *LIST_ADD(arena, statements) = arena_printf(arena, TR("Cited with %s"), *url);
    FOR_EACH (fact, record->fact_checks)
        *LIST_ADD(arena, statements) = state_claim(fact, arena);
    return statements;
}

static TextList state_all(const Observation *record, Arena *arena) {
    TextList statements = {0};
    *LIST_ADD(arena, statements) = arena_printf(arena, TR("The brand is %s, at %s"),
                                                record->subject.name, record->subject.domain);
    FOR_EACH_LABEL (label) {
        Maybe value = label->of(record);
        const char *title = value == MAYBE_YES ? label->yes.title : label->no.title;
        if (value != MAYBE_UNKNOWN && title)
            *LIST_ADD(arena, statements) = TR(title);
    }
    const char *ranking = record->classification
                              ? answer_history_ranking(review_of_observation(record), arena)
                              : NULL;
    if (ranking)
        *LIST_ADD(arena, statements) = arena_printf(arena, TR("Ranking: %s"), ranking);
    TextList details = state_details(record, arena);
    FOR_EACH (detail, details)
        *LIST_ADD(arena, statements) = *detail;
    return statements;
}

static void add_missing(json_t *changes, TextList from, TextList others, bool gone) {
    FOR_EACH (statement, from)
        if (!text_list_has(others, *statement))
            json_array_append_new(
                changes, json_pack("{s:o, s:b}", "text", template_text(*statement), "gone", gone));
}

json_t *answer_changes_describe(const Observation *old, const Observation *fresh, Arena *arena) {
    json_t *changes = json_array();
    if (!old)
        return changes;
    TextList before = (fresh ? state_all : state_details)(old, arena);
    TextList after = fresh ? state_all(fresh, arena) : (TextList){0};
    add_missing(changes, before, after, true);
    add_missing(changes, after, before, false);
    return changes;
}
