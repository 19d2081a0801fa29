/* Conditions are asked once for each surface, which then keeps its own. None starts from
 * another's, since a person is often signed in to one engine and not to the next. */
#include "base/text.h"
#include "web/pages/capture.h"

enum { CONTEXT, COUNTRY, LOCATION, MODEL, CONDITIONS };
static const char *const FIELDS[CONDITIONS] = {"context", "country", "location", "model"};

/* A planned session is a fresh one, so the other contexts are not offered. */
static const char *const CONTEXT_LABELS[CONTEXT_UNKNOWN + 1] = {
    [CONTEXT_FRESH_LOGGED_OUT] = TR_LATER("New chat, signed out"),
    [CONTEXT_FRESH_LOGGED_IN] = TR_LATER("New chat, signed in"),
    [CONTEXT_UNKNOWN] = TR_LATER("Not recorded")};
static const char *const LOCATION_LABELS[] = {
    [LOCATION_UNAVAILABLE] = TR_LATER("It was not seen"),
    [LOCATION_ACCOUNT_SETTING] = TR_LATER("An account setting"),
    [LOCATION_EXPLICIT_UI] = TR_LATER("The page showed it"),
    [LOCATION_OTHER_RECORDED] = TR_LATER("Another recorded way")};

static const char *cookie_of(const WebRequest *request, const char *surface) {
    return arena_printf(request->arena, "conditions-%s", surface);
}

static void recall(const WebRequest *request, const char *surface, const char *values[CONDITIONS]) {
    const char *held = request_recall(request, cookie_of(request, surface));
    g_auto(GStrv) lines = g_strsplit(held ? held : "", "\n", CONDITIONS);
    for (size_t i = 0; lines[i]; i++)
        values[i] = *lines[i] ? arena_strdup(request->arena, lines[i]) : NULL;
}

void capture_remember_conditions(WebRequest *request, const char *surface) {
    g_autoptr(GString) lines = g_string_new("");
    for (size_t i = 0; !surface_is_api(surface) && i < CONDITIONS; i++) {
        const char *value = request_text(request, FIELDS[i]);
        g_string_append_printf(lines, "%s%s", i ? "\n" : "", value ? value : "");
    }
    if (lines->len)
        request_remember(request, cookie_of(request, surface), lines->str);
}

static json_t *describe_options(const char *const *names, const char *const *labels,
                                const char *chosen) {
    json_t *options = json_array();
    for (size_t i = 0; names[i]; i++)
        if (labels[i])
            json_array_append_new(options,
                                  json_pack("{s:s, s:s, s:b}", "name", names[i], "label",
                                            TR(labels[i]), "chosen", text_equal(names[i], chosen)));
    return options;
}

json_t *capture_describe_conditions(const WebRequest *request, const char *surface) {
    const char *values[CONDITIONS] = {0};
    if (surface_is_api(surface))
        return json_null();
    for (size_t i = 0; request->is_post && i < CONDITIONS; i++)
        values[i] = request_text(request, FIELDS[i]);
    if (!request->is_post)
        recall(request, surface, values);
    return json_pack("{s:b, s:o, s:o, s:o, s:o}", "ask", request->is_post || !values[CONTEXT],
                     "contexts", describe_options(CONTEXT_NAMES, CONTEXT_LABELS, values[CONTEXT]),
                     "locations",
                     describe_options(LOCATION_NAMES, LOCATION_LABELS, values[LOCATION]), "country",
                     template_text(values[COUNTRY]), "model", template_text(values[MODEL]));
}
