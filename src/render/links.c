#include "render/links.h"

#include <string.h>

static void add_filter(GString *link, const char *name, const char *value) {
    g_string_append_printf(link, "%c%s=", strchr(link->str, '?') ? '&' : '?', name);
    g_string_append_uri_escaped(link, value, NULL, FALSE);
}

const char *link_to_row(const char *answers, const RowKey *key, Arena *arena) {
    if (!answers)
        return NULL;
    const Setting *setting = key->setting;
    const Conditions *conditions = &setting->conditions;
    g_autoptr(GString) link = g_string_new(answers);
    add_filter(link, "subjectId", setting->subject_id);
    add_filter(link, "subjectDomain", setting->subject_domain);
    add_filter(link, "subjectKind", setting->subject_kind);
    add_filter(link, "control", setting->control ? "true" : "false");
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
    return arena_strdup(arena, link->str);
}
