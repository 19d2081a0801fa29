#include "render/report/links.h"

#include "base/text.h"

enum { FIGURE_LETTERS_MAX = 100, FIGURE_BYTES_MAX = 160 };

static void add_filter(GString *link, const char *name, const char *value) {
    if (!value)
        return;
    g_string_append_printf(link, "%c%s=", strchr(link->str, '?') ? '&' : '?', name);
    g_string_append_uri_escaped(link, value, NULL, FALSE);
}

static bool has_claim(const ObservationEntry *attempt, Subset subset) {
    for (int category = 0; attempt->facts && category < FACT_CATEGORIES; category++)
        for (int verdict = 0; verdict < VERDICTS; verdict++)
            if (attempt->facts->count[category][verdict] &&
                subset.value == (subset.kind == SUBSET_VERDICT ? verdict : category))
                return true;
    return false;
}

bool subset_has(Subset subset, const ObservationEntry *attempt) {
    switch (subset.kind) {
    case SUBSET_ALL:
        return true;
    case SUBSET_COUNT:
    case SUBSET_DENOMINATOR:
        return attempt_rate(attempt, subset.value).of > 0;
    case SUBSET_STATUS:
        return attempt->status == subset.value;
    default:
        return has_claim(attempt, subset);
    }
}

static void add_subset(GString *link, Subset subset) {
    switch (subset.kind) {
    case SUBSET_ALL:
        add_filter(link, "part", "attempts");
        break;
    case SUBSET_STATUS:
        add_filter(link, "status", STATUS_NAMES[subset.value]);
        break;
    case SUBSET_VERDICT:
        add_filter(link, "verdict", VERDICT_NAMES[subset.value]);
        break;
    case SUBSET_CATEGORY:
        add_filter(link, "factCategory", FACT_CATEGORY_NAMES[subset.value]);
        break;
    default:
        add_filter(link, "metric", metric_name(subset.value));
        add_filter(link, "part", subset.kind == SUBSET_COUNT ? "count" : "of");
    }
}

static GString *open_link(const char *run) {
    return g_string_append(g_string_new(run), "/answers");
}

static const char *close_link(GString *link, Basis basis, Arena *arena) {
    if (basis_counts_all(basis))
        add_filter(link, "basis", BASIS_NAMES[basis]);
    return arena_strdup(arena, link->str);
}

static void add_subject(GString *link, const SubjectConditions *subject) {
    add_filter(link, "subjectId", subject->subject_id);
    add_filter(link, "subjectDomain", subject->subject_domain);
    add_filter(link, "subjectKind", subject->subject_kind);
    add_filter(link, "control", subject->control ? "true" : "false");
}

const char *link_to_row(const char *run, const RowKey *key, Subset subset, Basis basis,
                        Arena *arena) {
    const SubjectConditions *subject_conditions = key->subject_conditions;
    const Conditions *conditions = &subject_conditions->conditions;
    g_autoptr(GString) link = open_link(run);
    add_subject(link, subject_conditions);
    add_filter(link, "surface", conditions->surface);
    add_filter(link, "model", conditions->model);
    add_filter(link, "collectionMethod", METHOD_NAMES[conditions->method]);
    add_filter(link, "sessionContext", CONTEXT_NAMES[conditions->context]);
    add_filter(link, "observedCountry", conditions->country ? conditions->country : "unknown");
    add_filter(link, "locationMethod", LOCATION_NAMES[conditions->location]);
    if (key->grain == BY_QUESTION) {
        add_filter(link, "promptId", key->prompt->id);
    } else if (key->prompt) {
        add_filter(link, "cohort", key->prompt->cohort);
        add_filter(link, "intent", INTENT_NAMES[key->prompt->intent]);
        add_filter(link, "language", key->prompt->language);
        add_filter(link, "market", key->prompt->market);
    }
    if (key->grain == BY_DAY)
        add_filter(link, "day", DAY_TEXT(key->day));
    add_subset(link, subset);
    return close_link(link, basis, arena);
}

static void add_questions(GString *link, Scope scope) {
    add_filter(link, "cohort", scope.topic);
    add_filter(link, "tag", scope.tag);
    add_filter(link, "market", scope.country);
    add_filter(link, "language", scope.language);
}

const char *link_to_surfaces(const char *run, const SubjectConditions *subject, TextList surfaces,
                             Scope scope, Metric metric, Basis basis, Arena *arena) {
    g_autoptr(GString) link = open_link(run);
    add_subject(link, subject);
    FOR_EACH (surface, surfaces)
        if (scope_has_surface(scope, *surface))
            add_filter(link, "surface", *surface);
    if (!strstr(link->str, "&surface="))
        return NULL;
    add_filter(link, "collectionMethod", METHOD_NAMES[subject->conditions.method]);
    add_questions(link, scope);
    add_subset(link, (Subset){SUBSET_COUNT, metric});
    return close_link(link, basis, arena);
}

const char *link_to_mentions(const char *run, const char *subject_id, const Prompt *prompt,
                             Scope scope, Basis basis, Arena *arena) {
    g_autoptr(GString) link = open_link(run);
    add_filter(link, "subjectId", subject_id);
    add_filter(link, "promptId", prompt->id);
    add_filter(link, "surface", scope.surface);
    add_subset(link, (Subset){SUBSET_COUNT, METRIC_MENTION});
    return close_link(link, basis, arena);
}

const char *link_to_source(const char *run, SourceKind kind, const char *name, Scope scope,
                           Basis basis, Arena *arena) {
    g_autoptr(GString) link = open_link(run);
    add_filter(link, kind == SOURCE_SITE ? "citedSite" : "citedPage", name);
    add_filter(link, "control", "false");
    add_filter(link, "surface", scope.surface);
    add_questions(link, scope);
    add_subset(link, (Subset){SUBSET_STATUS, STATUS_VALID});
    return close_link(link, basis, arena);
}

const char *link_to_selection(const char *run, const char *code, const char *figure, Subset subset,
                              Basis basis, Arena *arena) {
    g_autoptr(GString) link = open_link(run);
    const char *name = text_shorten(figure, FIGURE_LETTERS_MAX, arena);
    if (strlen(name) > FIGURE_BYTES_MAX)
        name = text_shorten(figure, FIGURE_BYTES_MAX / 4, arena);
    add_filter(link, "figure", name);
    add_filter(link, "set", code);
    if (subset.kind != SUBSET_ALL)
        add_subset(link, subset);
    return close_link(link, basis, arena);
}

const char *link_to_filter(const char *run, const char *name, const char *value, Basis basis,
                           Arena *arena) {
    g_autoptr(GString) link = open_link(run);
    add_filter(link, name, value);
    return close_link(link, basis, arena);
}
