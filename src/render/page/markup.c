#include "render/page/markup.h"

#include "base/markup/template.h"

#include <math.h>

void markup_put(GString *out, const char *opening, const char *text, const char *closing) {
    g_autoptr(GString) visible = g_string_new("");
    text_append_visible(visible, text);
    g_autofree char *escaped = g_markup_escape_text(visible->str, (gssize)visible->len);
    g_string_append(g_string_append(g_string_append(out, opening), escaped), closing);
}

void markup_append_within(GString *out, const char *text, size_t most) {
    if (*template_escape_within(out, text, most))
        g_string_append(out, "…");
}

Quoted markup_percent(double share) {
    long tenths = lround(CLAMP(share, 0, 1) * 1000);
    return text_format("%ld.%ld%%", tenths / 10, tenths % 10);
}
