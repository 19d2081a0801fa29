#include "sources/llm/citations.h"

#include "base/markup/markdown.h"
#include "base/text.h"
#include "sources/common/markers.h"

#include <stdlib.h>

enum { MARKER_DIGITS_MAX = 3 };

typedef struct {
    ByteRange range;
    FoundSource source;
} Citation;

json_t *citations_unwrap(json_t *annotation) {
    json_t *nested = json_at(annotation, "url_citation");
    return json_is_object(nested)                ? nested
           : item_is(annotation, "url_citation") ? annotation
                                                 : NULL;
}

static Offsets index_utf16(Offsets points, Arena *arena) {
    uint32_t *bytes = ARENA_NEW(arena, uint32_t, 2 * points.count + 1);
    size_t count = 0;
    for (size_t i = 1; i <= points.count; i++) {
        if (points.bytes[i] - points.bytes[i - 1] == 4)
            bytes[++count] = points.bytes[i];
        bytes[++count] = points.bytes[i];
    }
    return (Offsets){bytes, count};
}

static bool spans_link(const char *text, ByteRange range) {
    const char *start = text + range.start;
    return range.end > range.start && text[range.end - 1] == ')' &&
           (start[0] == '[' || (start[0] == '(' && start[1] == '['));
}

/* No service says whether it counts code points or UTF-16 units. They differ after an emoji, and
 * then the count that fits a link is the right one. */
static bool locate(const char *text, Offsets points, Offsets units, const json_t *annotation,
                   ByteRange *range) {
    double start = json_number_value(json_at(annotation, "start_index"));
    double end = json_number_value(json_at(annotation, "end_index"));
    bool found = offsets_to_bytes(points, start, end, range);
    ByteRange other;
    if ((found && spans_link(text, *range)) || !offsets_to_bytes(units, start, end, &other) ||
        !spans_link(text, other))
        return found;
    *range = other;
    return true;
}

static int compare_citations(const void *a, const void *b) {
    size_t left = ((const Citation *)a)->range.start;
    size_t right = ((const Citation *)b)->range.start;
    return ORDER(left, right);
}

/* A citation spans either the link that follows its claim, or the claim itself. */
static void tie_claims(Builder *builder, const char *text, const Citation *citations,
                       size_t count) {
    g_autoptr(GString) scratch = g_string_new("");
    Prose prose = {builder, scratch};
    size_t done = 0;
    for (const Citation *citation = citations; citation < citations + count; citation++) {
        ByteRange range = citation->range;
        if (range.start >= done) {
            bool spans_claim = range.end > range.start && !spans_link(text, range);
            if (spans_claim)
                g_string_append_c(scratch, '\n');
            size_t from = spans_claim ? range.start : done;
            g_string_append_len(scratch, text + from,
                                (gssize)((spans_claim ? range.end : range.start) - from));
            done = range.end;
        }
        prose_cite(&prose, NULL, citation->source);
    }
}

size_t citations_read_annotations(ModelAnswer *answer, const char *text,
                                  const json_t *annotations) {
    if (!json_array_size(annotations))
        return 0;
    g_autoptr(Arena) scratch = arena_new();
    Offsets points = offsets_index(text, scratch);
    Offsets units = index_utf16(points, scratch);
    LIST_OF(Citation) citations = {0};
    size_t i;
    size_t placed = 0;
    json_t *item;
    json_array_foreach (annotations, i, item) {
        const json_t *annotation = citations_unwrap(item);
        Citation citation = {.source = answer_page(annotation)};
        citation.source.cited = json_number_value(json_at(annotation, "end_index")) > 0;
        if (!builder_add_source(&answer->builder, citation.source) || !citation.source.cited)
            continue;
        placed++;
        if (locate(text, points, units, annotation, &citation.range))
            *LIST_ADD(scratch, citations) = citation;
    }
    if (!citations.count)
        return placed;
    qsort(citations.items, citations.count, sizeof(Citation), compare_citations);
    tie_claims(&answer->builder, text, citations.items, citations.count);
    return placed;
}

typedef struct {
    Builder *builder;
    const json_t *pages;
    FoundSource found;
} Numbering;

static const FoundSource *look_up(const char *number, void *context) {
    Numbering *numbering = context;
    numbering->found = answer_page(json_object_get(numbering->pages, number));
    if (!numbering->found.link && strlen(number) <= MARKER_DIGITS_MAX)
        builder_note_lost_citation(numbering->builder);
    return numbering->found.link ? &numbering->found : NULL;
}

static void drop_private_markers(ModelAnswer *answer) {
    g_autofree char *given = g_strdup(answer->text->str);
    markers_write_private(&(Prose){&answer->builder, g_string_truncate(answer->text, 0)}, given,
                          strlen(given));
    if (!text_equal(given, answer->text->str))
        g_string_truncate(answer->text, strlen(g_strchomp(answer->text->str)));
}

static void read_markers(ModelAnswer *answer, const json_t *pages, MarkerStyle style) {
    static const char *const PATTERNS[] = {
        [MARKERS_IN_BRACKETS] = "\\[web:([\\d, ]{1,120})\\]",
        /* After a sentence, a model may leave the closing caret out. */
        [MARKERS_IN_CARETS] = "(?|\\^(\\d[\\d, ]{0,120})\\^|(?<=[.!?])\\^(\\d+(?:,\\d+){0,40}))",
    };
    g_autoptr(GRegex) marker = g_regex_new(PATTERNS[style], G_REGEX_RAW, 0, NULL);
    g_autofree char *numbered = g_regex_replace(marker, answer->text->str, -1, 0, "[\\1]", 0, NULL);
    g_autoptr(GString) scratch = g_string_new("");
    markers_write_numbered(&(Prose){&answer->builder, scratch},
                           numbered ? numbered : answer->text->str, look_up,
                           &(Numbering){&answer->builder, pages});
}

static bool has_label(const Markdown *markdown, const MarkdownRun *run) {
    return (run->kind == MARKDOWN_LINK || run->kind == MARKDOWN_CHIP) && run->url &&
           strncmp(markdown->text + run->span.start, run->url, strlen(run->url)) != 0;
}

static void read_links(ModelAnswer *answer) {
    const char *text = answer->text->str;
    if (!answer->capture->sources.count || !strstr(text, "]("))
        return;
    g_autoptr(Arena) scratch = arena_new();
    Markdown markdown = markdown_parse(text, scratch);
    FOR_EACH (run, markdown.runs) {
        const char *url =
            has_label(&markdown, run) ? link_resolve(run->url, NULL, scratch).url : NULL;
        g_autofree char *page = url ? link_page(url) : NULL;
        if (page && g_hash_table_contains(answer->builder.positions, page))
            builder_add_source(&answer->builder, (FoundSource){url, .cited = true});
    }
}

void citations_read_text(ModelAnswer *answer, const json_t *pages, MarkerStyle style) {
    answer->may_hide_citations = true;
    drop_private_markers(answer);
    read_markers(answer, pages, style);
    read_links(answer);
}
