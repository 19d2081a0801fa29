#include "sources/serp/vendor_text.h"

#include "base/text.h"
#include "sources/serp/vendor.h"

#define SPOKEN_ONLY "Go to product viewer dialog for this item."

const char *vendor_visible(const char *text, Arena *arena) {
    GString *out = g_string_new("");
    for (const char *at = text ? text : ""; *at;) {
        if (*at != *SPOKEN_ONLY || strncmp(at, SPOKEN_ONLY, strlen(SPOKEN_ONLY)) != 0) {
            g_string_append_c(out, *at++);
            continue;
        }
        at += strlen(SPOKEN_ONLY);
        if (g_unichar_isalnum(g_utf8_get_char(at)))
            g_string_append_c(out, ' ');
    }
    return arena_take(arena, g_string_free(out, false));
}

static void trim_end(GString *out) {
    while (out->len && g_ascii_isspace(out->str[out->len - 1]))
        g_string_truncate(out, out->len - 1);
}

void vendor_start_block(GString *out) {
    trim_end(out);
    if (out->len)
        g_string_append(out, "\n\n");
}

void vendor_guard_line(GString *out, size_t from) {
    size_t digits = strspn(out->str + from, G_CSET_DIGITS);
    const char *mark = out->str + from + digits;
    if (*mark && (digits ? strchr(".)", *mark) && strchr(" ", mark[1]) : !!strchr("#>+-=", *mark)))
        g_string_insert_c(out, mark - out->str, '\\');
}

/* Google's product viewer stands in front of some seller's page, and does not say whose. */
static void doubt_product_link(Builder *builder, const CaptureSource *source) {
    if (!source || !source->url || !source->host || !host_is_google(source->host) ||
        !strstr(source->url, "ibp=oshop"))
        return;
    builder->capture->sources.items[source - builder->capture->sources.items].host = NULL;
    builder_add_limitation(builder,
                           "Some links open Google's product viewer, and hide the seller.");
}

void vendor_add_source(Builder *builder, FoundSource found) {
    found.cited = true;
    const CaptureSource *source = builder_add_source(builder, found);
    if (!source)
        builder_note_lost_citation(builder);
    doubt_product_link(builder, source);
}

void vendor_cite(Prose *prose, size_t from, FoundSources sources) {
    GString *text = prose->text;
    if (!sources.count || from >= text->len || text->len > ANSWER_BYTES_MAX ||
        !builder_add_claim(prose->builder, text->str + from, text->len - from))
        return;
    trim_end(text);
    /* A table would take a chip on its last line for a cell too many, and drop it. */
    if (g_str_has_suffix(text->str, "|"))
        vendor_start_block(text);
    prose->chip_end = text->len;
    FOR_EACH (source, sources)
        prose_cite(prose, NULL, *source);
}

bool vendor_finish_answer(Prose *prose) {
    Builder *builder = prose->builder;
    if (text_is_blank(prose->text->str))
        return false;
    if (prose->text->len > ANSWER_BYTES_MAX) {
        vendor_fail(builder, OUTCOME_TRUNCATED, "The answer is too long to read whole",
                    ADVICE_SETTLED);
        return true;
    }
    builder->capture->outcome = OUTCOME_ANSWERED;
    builder->capture->text = g_strstrip(arena_strdup(builder->arena, prose->text->str));
    return true;
}
