#include "workflow/verify/report_diff.h"

#include "base/json/tree.h"
#include "base/os/fs.h"
#include "base/text.h"

#include <math.h>

/* What follows from the journals by counting alone, and so is the same in every release. */
static const char *const COUNTED_MEMBERS[] = {"format", "panel",   "sample", "basis", "measured",
                                              "totals", "summary", "groups", "daily", NULL};
/* The same, but an earlier release or another basis does not write them. */
static const char *const OPTIONAL_MEMBERS[] = {
    "overall", "checked", "audit", "correctedSummary", "correctedGroups", "rivals", "tone", NULL};

typedef struct {
    const char *file;
    GString *pointer;
    Problems *problems;
} Comparing;

static char *describe(const json_t *value) {
    if (json_is_array(value))
        return g_strdup_printf("a list of %zu", json_array_size(value));
    if (json_is_number(value))
        return g_strdup_printf("%.10g", json_number_value(value));
    if (!value || json_is_object(value))
        return g_strdup(value ? "an object" : "nothing");
    g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
    return g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 100));
}

/* Another processor's logarithms may differ in the last digits. */
static bool is_alike(const json_t *saved, const json_t *fresh) {
    if (json_is_number(saved) && json_is_number(fresh))
        return fabs(json_number_value(saved) - json_number_value(fresh)) < 1e-9;
    if (json_is_array(saved) && json_is_array(fresh))
        return json_array_size(saved) == json_array_size(fresh);
    return (json_is_object(saved) && json_is_object(fresh)) || json_equal(saved, fresh);
}

static void compare(const Comparing *comparing, const char *step, json_t *saved, json_t *fresh) {
    size_t length = comparing->pointer->len;
    g_string_append_printf(comparing->pointer, "/%s", step);
    if (is_alike(saved, fresh)) {
        const char *key = NULL;
        json_t *member = NULL;
        json_object_foreach (saved, key, member)
            compare(comparing, key, member, json_object_get(fresh, key));
        for (size_t i = 0; i < json_array_size(saved); i++) {
            char number[24];
            g_snprintf(number, sizeof number, "%zu", i);
            compare(comparing, number, json_array_get(saved, i), json_array_get(fresh, i));
        }
    } else {
        g_autofree char *stated = describe(saved);
        g_autofree char *counted = describe(fresh);
        problems_add(comparing->problems, RULE_REPORT_MISMATCH,
                     (Place){comparing->file, .pointer = comparing->pointer->str},
                     "The report has %s, and the journals give %s.\n"
                     "Do not rely on this report. Ask for the bundle again; if a later geoloop "
                     "made it, update yours.",
                     stated, counted);
    }
    g_string_truncate(comparing->pointer, length);
}

static json_t *load(const char *path, Problems *problems) {
    g_autoptr(GString) text = fs_read_file(path, REPORT_DIFF_BYTES_MAX, problems);
    size_t line = 0;
    json_t *tree = text ? json_tree_parse_unbounded(text->str, text->len, &line) : NULL;
    if (text && !tree)
        problems_add(problems, RULE_JSON_SYNTAX, (Place){path, line},
                     "The report is not JSON.\nAsk for the bundle again.");
    return tree;
}

Basis report_stated_basis(const char *path) {
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(json_t) report = load(path, ignored);
    return text_equal(json_string_value(json_object_get(report, "basis")),
                      BASIS_NAMES[BASIS_AUDITED])
               ? BASIS_AUDITED
               : BASIS_REVIEWED;
}

bool report_diff_check(const char *saved_path, const char *fresh_path, Problems *problems) {
    size_t errors = problems_errors(problems);
    g_autoptr(json_t) saved = load(saved_path, problems);
    g_autoptr(json_t) fresh = saved ? load(fresh_path, problems) : NULL;
    g_autoptr(GString) pointer = g_string_new("");
    for (const char *const *name = COUNTED_MEMBERS; fresh && *name; name++)
        compare(&(Comparing){saved_path, pointer, problems}, *name, json_object_get(saved, *name),
                json_object_get(fresh, *name));
    for (const char *const *name = OPTIONAL_MEMBERS; fresh && *name; name++)
        if (json_object_get(saved, *name))
            compare(&(Comparing){saved_path, pointer, problems}, *name,
                    json_object_get(saved, *name), json_object_get(fresh, *name));
    return problems_errors(problems) == errors;
}
