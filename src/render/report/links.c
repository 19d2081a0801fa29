#include "render/report/links.h"

#include <string.h>

static void add_filter(GString *link, const char *name, const char *value) {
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

const char *link_to_row(const char *run, const RowKey *key, Subset subset, Basis basis,
                        Arena *arena) {
    const SubjectConditions *subject_conditions = key->subject_conditions;
    const Conditions *conditions = &subject_conditions->conditions;
    g_autoptr(GString) link = g_string_append(g_string_new(run), "/answers");
    add_filter(link, "subjectId", subject_conditions->subject_id);
    add_filter(link, "subjectDomain", subject_conditions->subject_domain);
    add_filter(link, "subjectKind", subject_conditions->subject_kind);
    add_filter(link, "control", subject_conditions->control ? "true" : "false");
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
    if (basis == BASIS_SUGGESTED)
        add_filter(link, "basis", BASIS_NAMES[basis]);
    return arena_strdup(arena, link->str);
}
