#include "sources/serp/vendor_text.h"

#include "base/text.h"
#include "sources/common/own_search.h"
#include "sources/common/service.h"
#include "sources/serp/vendor.h"

#define SPOKEN_ONLY "Go to product viewer dialog for this item."

enum { WORD_BYTES_MAX = 200 };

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
static bool pass_over_own_search(Builder *builder, const char *link) {
    if (!link_is_own_search(builder, link))
        return false;
    if (strstr(link, "ibp=oshop"))
        builder_add_limitation(builder,
                               "Some links open Google's product viewer, and hide the seller.");
    return true;
}

void vendor_add_source(Builder *builder, FoundSource found) {
    found.cited = true;
    if (!pass_over_own_search(builder, found.link) && !builder_add_source(builder, found))
        builder_note_lost_citation(builder);
}

static bool leads_out(const Builder *builder, FoundSources sources) {
    FOR_EACH (source, sources)
        if (!link_is_own_search(builder, source->link))
            return true;
    return false;
}

void vendor_cite(Prose *prose, size_t from, FoundSources sources) {
    GString *text = prose->text;
    if (!leads_out(prose->builder, sources) || from >= text->len || text->len > ANSWER_BYTES_MAX ||
        !builder_add_claim(prose->builder, text->str + from, text->len - from))
        return;
    trim_end(text);
    /* A table would take a chip on its last line for a cell too many, and drop it. */
    if (g_str_has_suffix(text->str, "|"))
        vendor_start_block(text);
    prose->chip_end = text->len;
    FOR_EACH (source, sources)
        if (!link_is_own_search(prose->builder, source->link))
            prose_cite(prose, NULL, *source);
}

void vendor_write_card(Prose *prose, Card card, bool is_first) {
    g_autoptr(Arena) scratch = arena_new();
    GString *out = prose->text;
    if (is_first)
        vendor_start_block(out);
    size_t from = g_string_append(out, is_first ? "- " : "\n- ")->len;
    const char *title = vendor_visible(card.title, scratch);
    const char *url = link_resolve(card.link, NULL, scratch).url;
    if (url)
        vendor_add_source(prose->builder, (FoundSource){card.link, title});
    if (url && !link_is_own_search(prose->builder, url))
        prose_append_link(out, title, url);
    else
        prose_append_literal(out, title);
    vendor_guard_line(out, from);
    for (size_t i = 0; i < G_N_ELEMENTS(card.details); i++)
        if (!text_is_blank(card.details[i]))
            prose_append_literal(g_string_append(out, " · "), card.details[i]);
}

/* An address, a token or a picture's data has no space, and is long or has a scheme. */
static bool holds_words(json_t *value) {
    const char *text = json_string_value(value);
    if (text)
        return !text_is_blank(text) &&
               (strchr(text, ' ') || (!strstr(text, "://") && strlen(text) <= WORD_BYTES_MAX));
    size_t i;
    const char *name;
    json_t *part;
    json_array_foreach (value, i, part)
        if (holds_words(part))
            return true;
    json_object_foreach (value, name, part)
        if (holds_words(part))
            return true;
    return false;
}

void vendor_note_unread(Builder *builder, const json_t *part, const char *const *known) {
    const char *name;
    json_t *value;
    json_object_foreach ((json_t *)part, name, value)
        if (!g_strv_contains(known, name) && holds_words(value))
            builder_add_limitation(builder, LIMITATION_UNREAD_PART);
}

void vendor_finish_sources(Builder *builder) {
    if (builder->capture->outcome == OUTCOME_ANSWERED &&
        text_list_has(builder->capture->limitations, LIMITATION_LOST_CITATION))
        builder_note_sources_unknown(builder, LIMITATION_LOST_CITATION);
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
