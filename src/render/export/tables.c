#include "render/export/tables.h"

#include "base/json/writer.h"
#include "base/text.h"
#include "render/export/dashboard.h"

#include <math.h>

const char *const EXPORT_TABLE_NAMES[] = {"observations", "rates",  "changes",   "sources",
                                          "searches",     "claims", "dashboard", NULL};

#define RUN_COLUMNS "run panelVersion sample basis "
#define KEY_COLUMNS                                                                           \
    RUN_COLUMNS "subjectId subjectDomain subjectKind control surface model collectionMethod " \
                "sessionContext observedCountry locationMethod cohort intent language market "
#define ANSWER_COLUMNS RUN_COLUMNS "sessionId promptId control surface observedAt "

static const char *const HEADERS[EXPORT_TABLES] = {
    [TABLE_OBSERVATIONS] = KEY_COLUMNS
    "id sessionId promptId promptText observedAt status suggested claimsCorrect claimsIncorrect",
    [TABLE_RATES] = KEY_COLUMNS "level day metric count of rate low high",
    [TABLE_CHANGES] = KEY_COLUMNS "level metric questions before after change low high",
    [TABLE_SOURCES] = ANSWER_COLUMNS "owner site page url gap",
    [TABLE_SEARCHES] = ANSWER_COLUMNS "searched query",
    [TABLE_CLAIMS] =
        KEY_COLUMNS "observationId claim category verdict referenceUrls referenceVersion checkedAt",
};

static const char *const SORTING_COLUMNS[] = {"persona", "funnelStage", "tags", NULL};

TextList export_table_header(ExportTable table, Arena *arena) {
    if (table == TABLE_DASHBOARD)
        return dashboard_header(arena);
    g_auto(GStrv) words = g_strsplit(HEADERS[table], " ", -1);
    TextList names = {0};
    for (char **word = words; *word; word++)
        *LIST_ADD(arena, names) = arena_strdup(arena, *word);
    for (Metric metric = METRIC_MENTION;
         table == TABLE_OBSERVATIONS && metric < METRIC_FACT_ACCURACY; metric++)
        *LIST_ADD(arena, names) = metric_name(metric);
    for (const char *const *name = SORTING_COLUMNS; table == TABLE_OBSERVATIONS && *name; name++)
        *LIST_ADD(arena, names) = *name;
    return names;
}

bool export_column_is_number(const char *name) {
    static const char *const NUMBERS[] = {
        "count",           "of",     "rate",    "low",       "high",
        "questions",       "before", "after",   "change",    "claimsCorrect",
        "claimsIncorrect", "sample", "control", "suggested", "gap",
        "searched",        NULL};
    for (Metric metric = 0; metric < METRICS; metric++)
        if (text_equal(name, metric_name(metric)))
            return true;
    return g_strv_contains(NUMBERS, name) || dashboard_column_is_number(name);
}

/* The row in the making. */
typedef struct {
    const ExportSink *sink;
    const ObservationSet *attempts;
    TextList cells;
    Arena *arena; /* emptied after each row */
    bool failed;
} TableRow;

static void add(TableRow *line, const char *text) {
    *LIST_ADD(line->arena, line->cells) = arena_strdup(line->arena, text);
}

static void add_number(TableRow *line, double number) {
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_ONE_LINE);
    json_put_number(&writer, NULL, number);
    add(line, isnan(number) ? NULL : g_strchomp(text->str));
}

static void add_flag(TableRow *line, Rate rate) {
    add(line, !rate.of ? NULL : rate.count ? "1" : "0");
}

static void add_run(TableRow *line) {
    add(line, line->sink->run);
    add(line, observation_set_panel(line->attempts)->version);
    add_flag(line, (Rate){observation_set_panel(line->attempts)->sample, 1});
    add(line, BASIS_NAMES[observation_set_run_context(line->attempts)->basis]);
}

static void add_key(TableRow *line, const SubjectConditions *subject_conditions,
                    const Prompt *prompt) {
    const Conditions *c = &subject_conditions->conditions;
    const char *cells[] = {subject_conditions->subject_id,
                           subject_conditions->subject_domain,
                           subject_conditions->subject_kind,
                           subject_conditions->control ? "1" : "0",
                           c->surface,
                           c->model,
                           METHOD_NAMES[c->method],
                           CONTEXT_NAMES[c->context],
                           c->country,
                           LOCATION_NAMES[c->location],
                           prompt ? prompt->cohort : NULL,
                           prompt ? INTENT_NAMES[prompt->intent] : NULL,
                           prompt ? prompt->language : NULL,
                           prompt ? prompt->market : NULL};
    add_run(line);
    for (size_t i = 0; i < G_N_ELEMENTS(cells); i++)
        *LIST_ADD(line->arena, line->cells) = cells[i];
}

static void add_answer(TableRow *line, const ObservationEntry *attempt) {
    const SubjectConditions *subject_conditions =
        observation_set_subject_conditions(line->attempts, attempt->subject_conditions);
    add_run(line);
    add(line, observation_set_session_id(line->attempts, attempt));
    add(line, observation_set_prompt(line->attempts, attempt)->id);
    add_flag(line, (Rate){subject_conditions->control, 1});
    add(line, subject_conditions->conditions.surface);
    add(line, TIME_TEXT(attempt->observed_at));
}

static void finish(TableRow *line, ExportTable table) {
    line->failed = line->failed || !line->sink->take(table, line->cells, line->sink->context);
    line->cells = (TextList){0};
    arena_reset(line->arena);
}

static void write_observation(TableRow *line, const ObservationEntry *attempt) {
    const Prompt *prompt = observation_set_prompt(line->attempts, attempt);
    Rate accuracy = attempt_rate(attempt, METRIC_FACT_ACCURACY);
    bool checked = attempt_rate(attempt, METRIC_FACTS_REVIEWED).count;
    add_key(line, observation_set_subject_conditions(line->attempts, attempt->subject_conditions),
            prompt);
    add(line, attempt->id);
    add(line, observation_set_session_id(line->attempts, attempt));
    add(line, prompt->id);
    add(line, prompt->text);
    add(line, TIME_TEXT(attempt->observed_at));
    add(line, STATUS_NAMES[attempt->status]);
    add_flag(line, (Rate){attempt->marks & MARK_UNREVIEWED, attempt->status == STATUS_VALID});
    add_number(line, checked ? (double)accuracy.count : NAN);
    add_number(line, checked ? (double)(accuracy.of - accuracy.count) : NAN);
    for (Metric metric = METRIC_MENTION; metric < METRIC_FACT_ACCURACY; metric++)
        add_flag(line, attempt_rate(attempt, metric));
    add(line, prompt->persona);
    add(line, prompt->funnel_stage);
    add(line, arena_take(line->arena, text_list_join(prompt->tags, ", ")));
    finish(line, TABLE_OBSERVATIONS);
}

static void write_rates(TableRow *line, const char *level, ReportRows rows) {
    FOR_EACH (row, rows) {
        for (Metric metric = 0; metric < METRICS; metric++) {
            Rate rate = row->tally.rates[metric];
            Range range = row->spreads ? row->spreads[metric].range : NO_RANGE;
            const double numbers[] = {rate.count, rate.of, rate_value(rate), range.low, range.high};
            add_key(line, row->group.key.subject_conditions, row->group.key.prompt);
            add(line, level);
            add(line, row->group.key.grain == BY_DAY ? DAY_TEXT(row->group.key.day) : NULL);
            add(line, metric_name(metric));
            for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
                add_number(line, numbers[i]);
            finish(line, TABLE_RATES);
        }
    }
}

static void write_changes(TableRow *line, const char *level, ComparisonRows rows) {
    FOR_EACH (row, rows) {
        for (size_t m = 0; m < COMPARED_METRIC_COUNT; m++) {
            Change change = row->changes[COMPARED_METRICS[m]];
            const double numbers[] = {change.questions, change.before,    change.after,
                                      change.change,    change.range.low, change.range.high};
            add_key(line, row->key.subject_conditions, row->key.prompt);
            add(line, level);
            add(line, metric_name(COMPARED_METRICS[m]));
            for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
                add_number(line, numbers[i]);
            finish(line, TABLE_CHANGES);
        }
    }
}

static void write_sources(TableRow *line, const Citations *citations, ObservationEntries answer,
                          const Capture *capture) {
    g_autoptr(Interner) seen = interner_new();
    FOR_EACH (source, capture->sources) {
        Cited cited = citations_place(citations, source, line->arena);
        bool is_new = false;
        if (source->cited)
            interner_add(seen, cited.page ? cited.page : cited.site ? cited.site : "", &is_new);
        if (!is_new)
            continue;
        add_answer(line, answer.items[0]);
        add(line, OWNER_NAMES[cited.owner]);
        add(line, cited.site);
        add(line, cited.page);
        add(line, source->url);
        add_flag(line, citations_gap(citations, answer));
        finish(line, TABLE_SOURCES);
    }
}

static void write_searches(TableRow *line, const ObservationEntry *answer, const Capture *capture) {
    size_t count = capture->search_queries.count;
    for (size_t i = 0; i < MAX(count, capture->searched != MAYBE_UNKNOWN); i++) {
        add_answer(line, answer);
        add_flag(line, (Rate){capture->searched == MAYBE_YES, capture->searched != MAYBE_UNKNOWN});
        add(line, count ? capture->search_queries.items[i] : NULL);
        finish(line, TABLE_SEARCHES);
    }
}

static void write_claims(TableRow *line, const ObservationEntry *attempt,
                         const Observation *observation) {
    FOR_EACH (fact, observation->fact_checks) {
        add_key(line,
                observation_set_subject_conditions(line->attempts, attempt->subject_conditions),
                observation_set_prompt(line->attempts, attempt));
        add(line, attempt->id);
        add(line, fact->claim);
        add(line, FACT_CATEGORY_NAMES[fact->category]);
        add(line, VERDICT_NAMES[fact->verdict]);
        add(line, arena_take(line->arena, text_list_join(fact->reference_urls, " ")));
        add(line, fact->reference_version);
        add(line, fact->checked_at.text);
        finish(line, TABLE_CLAIMS);
    }
}

static void write_answer(TableRow *line, const Results *results, ObservationEntries answer,
                         Arena *scratch) {
    const Records *records = results->records.items;
    const Capture *capture = records->read_capture(records->context, answer.items[0], scratch);
    line->failed |= !capture;
    if (!capture)
        return;
    if (!capture_sources_are_unknown(capture))
        write_sources(line, results->citations, answer, capture);
    write_searches(line, answer.items[0], capture);
    FOR_EACH (attempt, answer) {
        const Observation *observation =
            (*attempt)->facts ? records->read_observation(records->context, *attempt, scratch)
                              : NULL;
        line->failed |= (*attempt)->facts && !observation;
        if (observation)
            write_claims(line, *attempt, observation);
    }
}

bool export_tables_write(const Results *results, const ExportSink *sink) {
    const Report *report = results->report;
    g_autoptr(Arena) arena = arena_new(), scratch = arena_new(), lasting = arena_new();
    TableRow line = {sink, report->attempts, .arena = arena};
    for (size_t i = 0; i < observation_set_count(report->attempts) && !line.failed; i++)
        write_observation(&line, observation_set_get(report->attempts, i));
    write_rates(&line, "summary", report->summary);
    write_rates(&line, "groups", report->groups);
    write_rates(&line, "daily", report->daily);
    if (results->comparison) {
        write_changes(&line, "summary", results->comparison->summary);
        write_changes(&line, "groups", results->comparison->groups);
    }
    Answers answers = answers_of(report->attempts, lasting);
    for (size_t i = 0; i < answers.all.count && !line.failed; i++) {
        write_answer(&line, results, answers.all.items[i], scratch);
        arena_reset(scratch);
    }
    return !line.failed;
}
