#include "sources/common/unknown_sources.h"

#include "base/markup/markdown.h"
#include "sources/common/capture_builder.h"

/* "[1]", "[^2]", "[1, 2]", "[^1_3]" and "[web:4]". A year in brackets is too long to be one. */
#define MARKER "\\[(?:\\^|web:)?[1-9]\\d{0,2}(?:(?:, ?|_)\\d{1,3}){0,40}\\]"

/* A marker that led to a source has become a link by now, and code holds no markers. */
static bool has_unlinked_marker(const char *text) {
    g_autoptr(Arena) scratch = arena_new();
    Markdown markdown = markdown_parse(text, scratch);
    char *prose = arena_strndup(scratch, markdown.text, markdown.length);
    FOR_EACH (block, markdown.blocks)
        if (block->kind == MARKDOWN_PREFORMATTED)
            memset(prose + block->span.start, ' ', block->span.end - block->span.start);
    FOR_EACH (run, markdown.runs)
        if (run->url || run->kind == MARKDOWN_CODE)
            memset(prose + run->span.start, ' ', run->span.end - run->span.start);
    return g_regex_match_simple(MARKER, prose, G_REGEX_RAW, 0);
}

void unknown_sources_judge_paste(Capture *capture, bool keeps_links, Arena *arena) {
    if (capture->outcome != OUTCOME_ANSWERED || capture->sources_known != MAYBE_UNKNOWN)
        return;
    g_auto(Builder) builder = builder_start(capture, arena);
    if (text_list_has(capture->limitations, LIMITATION_LOST_CITATION))
        capture->sources_known = MAYBE_NO;
    else if (has_unlinked_marker(capture->text))
        builder_note_sources_unknown(&builder,
                                     "Markers such as [1] lead nowhere, so sources are missing.");
    else if (!keeps_links && !capture_cites_any(capture) &&
             !surface_is_api(capture->conditions.surface))
        builder_note_sources_unknown(
            &builder, capture->sources.count
                          ? "The paste lists pages, and no marker says which of them are cited."
                          : "The paste has no link, and nobody said that the answer showed none.");
}

void unknown_sources_note_none_shown(Capture *capture, Arena *arena) {
    if (capture->outcome != OUTCOME_ANSWERED || capture_cites_any(capture))
        return;
    g_auto(Builder) builder = builder_start(capture, arena);
    capture->sources_known = MAYBE_YES;
    builder_add_limitation(&builder, "The person who filed it saw no source with the answer.");
}

void unknown_sources_settle(Capture *capture) {
    bool all_lost = capture->sources_known != MAYBE_YES && !capture_cites_any(capture) &&
                    text_list_has(capture->limitations, LIMITATION_LOST_CITATION);
    bool is_unknown =
        capture->outcome == OUTCOME_ANSWERED && (all_lost || capture->sources_known == MAYBE_NO);
    capture->sources_known = is_unknown ? MAYBE_NO : MAYBE_UNKNOWN;
}
