#include "store/index_rows.h"

#include "base/markup/markdown.h"
#include "base/url.h"
#include "model/labels.h"
#include "store/index_words.h"

Searchable index_searchable(const Capture *capture, Arena *arena) {
    g_autoptr(GString) sources = g_string_new("");
    FOR_EACH (source, capture->sources) {
        const char *parts[] = {source->host, source->title};
        for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
            if (parts[i])
                g_string_append(g_string_append(sources, sources->len ? " · " : ""), parts[i]);
    }
    const char *answer = capture->text ? markdown_parse(capture->text, arena).text : "";
    if (capture->reason)
        answer = arena_printf(arena, "%s\n%s", capture->reason, answer);
    return (Searchable){answer, arena_strdup(arena, sources->str)};
}

void index_put_answer(Index *index, uint32_t n, const Capture *capture, bool is_stand_in,
                      const Prompt *prompt, Arena *arena) {
    Conditions conditions = capture_conditions(capture);
    index_insert(
        index, "answers",
        SQL_VALUES(
            SQL_NUMBER(n), SQL_TEXT(capture->id), SQL_NUMBER(!is_stand_in), SQL_TEXT(prompt->id),
            SQL_TEXT(prompt->cohort), SQL_TEXT(INTENT_NAMES[prompt->intent]),
            SQL_TEXT(prompt->language), SQL_TEXT(prompt->market),
            SQL_NUMBER(prompt_is_control(prompt)), SQL_TEXT(conditions.surface),
            SQL_TEXT(conditions.model), SQL_TEXT(METHOD_NAMES[conditions.method]),
            SQL_TEXT(CONTEXT_NAMES[conditions.context]), SQL_TEXT(conditions.country),
            SQL_TEXT(LOCATION_NAMES[conditions.location]), SQL_TEXT(capture->session_id),
            SQL_TEXT(TIME_TEXT(capture->observed_at.at)), SQL_TEXT(OUTCOME_NAMES[capture->outcome]),
            SQL_TEXT(capture->reason), SQL_TEXT(prompt->text), SQL_TEXT(capture->text),
            SQL_NUMBER(!capture_sources_are_unknown(capture))));
    FOR_EACH (source, capture->sources)
        index_insert(index, "sources",
                     SQL_VALUES(SQL_NUMBER(n), SQL_NUMBER(source - capture->sources.items + 1),
                                SQL_TEXT(capture->id), SQL_TEXT(source->url),
                                SQL_TEXT(source->host), SQL_TEXT(source->title),
                                SQL_NUMBER(source->cited)));
    Searchable searchable = index_searchable(capture, arena);
    index_insert(index, "search (rowid, question, answer, sources)",
                 SQL_VALUES(SQL_NUMBER(n), SQL_TEXT(index_words(prompt->text, arena)),
                            SQL_TEXT(index_words(searchable.answer, arena)),
                            SQL_TEXT(index_words(searchable.sources, arena))));
}

typedef LIST_OF(SqlValue) Row;

static void add_values(Row *row, SqlValues values, Arena *arena) {
    FOR_EACH (value, values)
        *LIST_ADD(arena, *row) = *value;
}

void index_put_observation(Index *index, uint32_t n, const Observation *observation,
                           const char *answer_id, const char *domain, bool sources_known,
                           Arena *arena) {
    const Ranking *ranking = observation->ranking;
    FactChecks facts = observation->fact_checks;
    TimeText reviewed_at = time_format(observation->reviewed_at.at);
    Row row = {0};
    add_values(&row,
               SQL_VALUES(SQL_NUMBER(n), SQL_TEXT(observation->id), SQL_TEXT(answer_id),
                          SQL_TEXT(observation->subject.id), SQL_TEXT(domain),
                          SQL_TEXT(STATUS_NAMES[observation->status])),
               arena);
    FOR_EACH_LABEL (label) {
        Maybe value = label_is_asked(label, sources_known) ? label->of(observation) : MAYBE_UNKNOWN;
        if (label->index_column)
            *LIST_ADD(arena, row) = SQL_NUMBER_IF(value != MAYBE_UNKNOWN, value == MAYBE_YES);
    }
    add_values(
        &row,
        SQL_VALUES(SQL_NUMBER_IF(ranking && ranking->subject_position, ranking->subject_position),
                   SQL_NUMBER_IF(ranking && ranking->list_length, ranking->list_length),
                   SQL_NUMBER_IF(facts.items != NULL, facts.count),
                   SQL_TEXT(observation->reviewed_by),
                   SQL_TEXT(observation->reviewed_at.text ? reviewed_at.text : NULL)),
        arena);
    index_insert(index, "observations", (SqlValues){row.items, row.count});
    FOR_EACH (fact, facts)
        index_insert(index, "facts",
                     SQL_VALUES(SQL_NUMBER(n), SQL_NUMBER(fact - facts.items + 1),
                                SQL_TEXT(observation->id), SQL_TEXT(fact->claim),
                                SQL_TEXT(FACT_CATEGORY_NAMES[fact->category]),
                                SQL_TEXT(VERDICT_NAMES[fact->verdict])));
}
