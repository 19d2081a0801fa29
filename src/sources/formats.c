#include "sources/common/format.h"

#include "base/json/tree.h"
#include "base/text.h"
#include "sources/common/adapter.h"
#include "sources/paste/paste.h"
#include "sources/paste/paste_text.h"

/* The first that recognises a reply is chosen, so the least demanding comes last. */
static const Format *const FORMATS[] = {&HTML_FORMAT, &MARKDOWN_FORMAT, &TEXT_FORMAT};
static const char *const FORMAT_NAMES[] = {"markdown", "html", "text", NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(FORMAT_NAMES) == G_N_ELEMENTS(FORMATS) + 1);

TextList format_names(Arena *arena) {
    TextList names = {0};
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        *LIST_ADD(arena, names) = FORMAT_NAMES[i];
    for (const char *const *name = ADAPTER_NAMES; *name; name++)
        *LIST_ADD(arena, names) = *name;
    return names;
}

const Format *format_choose(const char *name, const Reply *reply, Check *check) {
    for (size_t i = 0; i < G_N_ELEMENTS(FORMATS); i++)
        if (name ? text_equal(name, FORMATS[i]->name) : FORMATS[i]->recognises(reply))
            return FORMATS[i];
    g_autofree char *names = text_list_join(format_names(check->arena), ", ");
    if (name) {
        check_report(check, RULE_USAGE, NULL, "There is no format called %s.\nUse one of %s.",
                     QUOTE(name), names);
        return NULL;
    }
    g_autofree char *text = paste_decode(reply, check);
    size_t line = 0;
    g_autoptr(json_t) json = text ? json_tree_parse(text, strlen(text), &line) : NULL;
    if (text && !json)
        check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                     "The file looks like a service's reply, but line %zu is not JSON.\n"
                     "Save the reply as it was sent, whole and with nothing around it. If this is "
                     "an answer's own text, give " NAME_FIELD_AS("from", "markdown") ".",
                     line);
    else if (text)
        check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                     "The file is JSON, but not a reply that can be recognised.\n"
                     "Name its format with " NAME_FIELD("from") ": one of %s.",
                     names);
    return NULL;
}
