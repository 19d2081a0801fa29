#include "workflow/claims/sources_beside.h"

#include "base/link.h"
#include "base/markup/markdown.h"
#include "base/text.h"

#include <stdlib.h>

static void add_source(TextList *urls, const Capture *capture, const char *id, Arena *arena) {
    FOR_EACH (source, capture->sources)
        if (source->url && text_equal(source->id, id))
            *LIST_ADD(arena, *urls) = source->url;
}

static void add_tied(TextList *urls, const Capture *capture, const char *extract, Arena *arena) {
    FOR_EACH (tied, capture->claims)
        if (!text_is_blank(tied->text) &&
            (strstr(tied->text, extract) || strstr(extract, tied->text)))
            FOR_EACH (id, tied->source_ids)
                add_source(urls, capture, *id, arena);
}

/* The extract with the brackets that follow it on its line, where an answer puts its citations. */
static const char *with_citations(const char *start, size_t length, Arena *arena) {
    const char *end = start + length;
    int depth = 0;
    for (; *end && *end != '\n' && (depth > 0 || strchr(" .,*([", *end)); end++)
        depth += (*end == '(' || *end == '[') - (*end == ')' || *end == ']');
    return arena_strndup(arena, start, (size_t)(end - start));
}

static void add_linked(TextList *urls, const char *passage, Arena *arena) {
    Markdown markdown = markdown_parse(passage, arena);
    FOR_EACH (run, markdown.runs) {
        const char *url = run->url ? link_resolve(run->url, NULL, arena).url : NULL;
        if (url && run->kind != MARKDOWN_IMAGE)
            *LIST_ADD(arena, *urls) = url;
    }
}

/* "[2]" is the answer's second source. */
static void add_numbered(TextList *urls, const Capture *capture, const char *passage,
                         Arena *arena) {
    for (const char *at = passage; (at = strchr(at, '[')); at++) {
        char *end = NULL;
        long number = g_ascii_isdigit(at[1]) ? strtol(at + 1, &end, 10) : 0;
        if (number && *end == ']')
            add_source(urls, capture, arena_printf(arena, "s%ld", number), arena);
    }
}

TextList sources_beside(const Capture *capture, const char *extract, Arena *arena) {
    TextList urls = {0};
    add_tied(&urls, capture, extract, arena);
    const char *start = capture->text ? strstr(capture->text, extract) : NULL;
    const char *passage = start ? with_citations(start, strlen(extract), arena) : "";
    if (!urls.count)
        add_linked(&urls, passage, arena);
    if (!urls.count)
        add_numbered(&urls, capture, passage, arena);
    return text_list_distinct(urls, arena);
}
