#include "base/spelling.h"

#include "base/text.h"

/* A folder's name or an argument need not be UTF-8. */
static char *without_case(const char *text) {
    return g_utf8_validate(text, -1, NULL) ? g_utf8_casefold(text, -1) : g_strdup(text);
}

ptrdiff_t spelling_find(TextList names, const char *typed) {
    g_autofree char *wanted = without_case(typed);
    ptrdiff_t found = -1;
    size_t alike = 0;
    FOR_EACH (name, names) {
        if (text_equal(*name, typed))
            return name - names.items;
        g_autofree char *folded = without_case(*name);
        if (text_equal(folded, wanted)) {
            found = name - names.items;
            alike++;
        }
    }
    return alike == 1 ? found : -1;
}
