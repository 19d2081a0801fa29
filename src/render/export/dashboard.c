#include "render/export/dashboard.h"

#include "base/text.h"

static const char *const WORD_COLUMNS[] = {"Cycle", "Date",  "Brand", "Engine",
                                           "Topic", "Basis", NULL};
/* A denominator and a count for each of MAIN_METRICS, and then the marks. */
static const char *const NUMBER_COLUMNS[] = {"Answers",
                                             "Mentioned",
                                             "Answers to buying questions",
                                             "Recommended",
                                             "Answers with known sources",
                                             "Cited",
                                             "Is client",
                                             "Is provisional",
                                             "Is sample",
                                             NULL};

TextList dashboard_header(Arena *arena) {
    TextList names = {0};
    for (const char *const *name = WORD_COLUMNS; *name; name++)
        *LIST_ADD(arena, names) = *name;
    for (const char *const *name = NUMBER_COLUMNS; *name; name++)
        *LIST_ADD(arena, names) = *name;
    return names;
}

bool dashboard_column_is_number(const char *name) {
    return g_strv_contains(NUMBER_COLUMNS, name);
}

typedef struct {
    Rate rates[MAIN_METRIC_COUNT];
} TopicCounts;

/* One brand on one engine, under all conditions together. */
typedef struct {
    const SubjectConditions *subject;
    TopicCounts *topics; /* numbered as the cycle's topics are */
} BrandOnEngine;

typedef struct {
    const CycleSummary *summary;
    const char *name;
    const char *client_id;
    Interner *topics;
    Interner *keys; /* numbers the brands on engines */
    LIST_OF(BrandOnEngine) brands;
    TextList surfaces;
    Arena *arena;
} CycleCounts;

static void add_row(CycleCounts *cycle, const ReportRow *row) {
    const SubjectConditions *subject = row->group.key.subject_conditions;
    const char *key =
        arena_printf(cycle->arena, "%s\n%s", subject->subject_id, subject->conditions.surface);
    bool is_new = false;
    uint32_t number = interner_add(cycle->keys, key, &is_new);
    if (is_new)
        *LIST_ADD(cycle->arena, cycle->brands) = (BrandOnEngine){
            subject, ARENA_NEW(cycle->arena, TopicCounts, interner_count(cycle->topics))};
    if (!text_list_has(cycle->surfaces, subject->conditions.surface))
        *LIST_ADD(cycle->arena, cycle->surfaces) = subject->conditions.surface;
    FOR_EACH (question, row->questions) {
        const char *topic = cycle->summary->panel->prompts.items[question->prompt].cohort;
        TopicCounts *counts =
            &cycle->brands.items[number].topics[interner_find(cycle->topics, topic)];
        for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++)
            rate_add(&counts->rates[metric], question->rates[metric]);
    }
}

static bool write_row(const CycleCounts *cycle, const BrandOnEngine *brand, uint32_t topic,
                      const ExportSink *sink) {
    const CycleSummary *summary = cycle->summary;
    Arena *arena = cycle->arena;
    TextList cells = {0};
    const char *words[] = {cycle->name,
                           summary->whole.totals.valid
                               ? arena_strdup(arena, DAY_TEXT(time_day(summary->whole.first)))
                               : NULL,
                           brand->subject->subject_name,
                           surface_label_among(brand->subject->conditions.surface, cycle->surfaces),
                           interner_text(cycle->topics, topic),
                           BASIS_NAMES[summary->basis]};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        *LIST_ADD(arena, cells) = words[i];
    for (MainMetric metric = 0; metric < MAIN_METRIC_COUNT; metric++) {
        Rate rate = brand->topics[topic].rates[metric];
        *LIST_ADD(arena, cells) = rate.of ? arena_printf(arena, "%u", rate.of) : NULL;
        *LIST_ADD(arena, cells) = rate.of ? arena_printf(arena, "%u", rate.count) : NULL;
    }
    const bool marks[] = {text_equal(brand->subject->subject_id, cycle->client_id),
                          summary->whole.provisional > 0, summary->panel->sample};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        *LIST_ADD(arena, cells) = marks[i] ? "1" : "0";
    return sink->take(TABLE_DASHBOARD, cells, sink->context);
}

bool dashboard_write_cycle(const CycleSummary *summary, const char *name, const char *client_id,
                           const ExportSink *sink) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Interner) topics = interner_new(), keys = interner_new();
    CycleCounts cycle = {summary, name, client_id, topics, keys, .arena = arena};
    FOR_EACH (prompt, summary->panel->prompts)
        if (!prompt_is_control(prompt))
            interner_add(topics, prompt->cohort, NULL);
    FOR_EACH (row, summary->rows)
        if (!row->group.key.subject_conditions->control)
            add_row(&cycle, row);
    FOR_EACH (brand, cycle.brands)
        for (uint32_t topic = 0; topic < interner_count(topics); topic++)
            if (!write_row(&cycle, brand, topic, sink))
                return false;
    return true;
}
