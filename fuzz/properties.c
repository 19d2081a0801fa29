#include "properties.h"

#include "base/json/tree.h"
#include "base/markup/markdown.h"
#include "base/text.h"
#include "model/review.h"
#include "suggest/labeller.h"
#include "workflow/capture/filing.h"

void expect_no_error(const Problems *problems) {
    for (size_t i = 0; problems_errors(problems) && i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        g_printerr("%s: %s\n", problem->place.pointer ? problem->place.pointer : "", problem->what);
    }
    g_assert_cmpuint(problems_errors(problems), ==, 0);
}

void expect_explained(const Trial *trial, bool accepted, size_t errors_before) {
    g_assert_cmpint(accepted, ==, problems_errors(trial->problems) == errors_before);
}

void expect_round_trip(const Shape *shape, const void *record, Arena *arena) {
    g_autoptr(GString) line = g_string_new("");
    shape_write_line(line, shape, record);
    g_assert_true(g_utf8_validate_len(line->str, line->len, NULL));
    g_assert_cmpstr(strpbrk(line->str, "\r\n"), ==, "\n");

    g_autoptr(Problems) problems = problems_new();
    Check check = {problems, .arena = arena};
    const void *read = shape_read_file(shape, line->str, line->len, &check);
    expect_no_error(problems);
    g_autoptr(GString) again = g_string_new("");
    shape_write_line(again, shape, shape_copy(shape, read, arena));
    if (g_string_equal(again, line))
        return;
    /* A service's own members may come back with 2.0 spelt as 2. */
    size_t place;
    g_autoptr(json_t) before = json_tree_parse(line->str, line->len, &place);
    g_autoptr(json_t) after = json_tree_parse(again->str, again->len, &place);
    g_assert_true(json_equal(before, after));
}

static void expect_within(Span span, const char *text, size_t length) {
    g_assert_cmpuint(span.start, <=, span.end);
    g_assert_cmpuint(span.end, <=, length);
    g_assert_cmphex(text[span.start] & 0xC0, !=, 0x80);
    g_assert_cmphex(text[span.end] & 0xC0, !=, 0x80);
}

static void expect_spans(Spans spans, const Markdown *markdown) {
    FOR_EACH (span, spans)
        expect_within(*span, markdown->text, markdown->length);
}

static void expect_structure(const Markdown *markdown) {
    g_assert_cmpuint(strlen(markdown->text), ==, markdown->length);
    size_t reached = 0;
    FOR_EACH (block, markdown->blocks) {
        expect_within(block->span, markdown->text, markdown->length);
        g_assert_cmpuint(block->span.start, >=, reached);
        reached = block->span.end;
    }
    reached = 0;
    FOR_EACH (run, markdown->runs) {
        expect_within(run->span, markdown->text, markdown->length);
        g_assert_cmpuint(run->span.start, >=, reached);
        reached = run->span.start;
    }
}

Suggestions expect_labels(const Trial *trial, const char *text, TextList source_urls) {
    static const Labeller *labeller;
    if (!labeller)
        labeller = labeller_new(trial->roster);
    Answer answer = {text, trial->length % 2 ? "fr" : "en", source_urls};
    Suggestions suggestions = labeller_suggest(labeller, &answer, trial->arena);
    Markdown markdown = markdown_parse(text ? text : "", trial->arena);
    expect_structure(&markdown);
    FOR_EACH (labels, suggestions.subjects) {
        g_assert_cmpint(labels->mentioned, ==, labels->mentions.count > 0);
        g_assert_true(labels->mentioned || (!labels->recommended && !labels->subject_position));
        g_assert_cmpint(labels->subject_position, <=, labels->list_length);
        expect_spans(labels->mentions, &markdown);
        expect_spans(labels->recommendations, &markdown);
        expect_spans(labels->order_cues, &markdown);
        FOR_EACH (claim, labels->claims)
            g_assert_true(text && **claim && strstr(text, *claim));
    }
    return suggestions;
}

static void expect_observation(const Trial *trial, const Capture *capture, const Tracked *tracked,
                               const Suggestion *labels) {
    Observation observation = review_start(capture, tracked, trial->panel, trial->arena);
    if (observation.status == STATUS_VALID) {
        Review review = review_of_suggestion(labels);
        review_apply(&review, &observation, trial->arena);
        observation.reviewed_by = "Fuzzer";
        observation.reviewed_at = capture->observed_at;
    }
    g_autoptr(Problems) problems = problems_new();
    observation_check(&observation, trial->panel, &(Check){problems, .arena = trial->arena});
    expect_no_error(problems);
    expect_round_trip(observation_shape(trial->panel), &observation, trial->arena);
}

void expect_reviewable(const Trial *trial, Capture capture) {
    capture.prompt_id = trial->panel->prompts.items[0].id;
    if (!capture.conditions.surface)
        capture.conditions.surface = SURFACE_CHATGPT;
    if (!capture.observed_at.text)
        capture.observed_at = moment_from(trial->job->now, trial->arena);
    g_assert_cmpstr(filing_find_flaw(&capture, trial->panel, trial->arena), ==, NULL);

    capture.id = capture.session_id = "1";
    capture.evidence_refs = (TextList){(const char *[]){"evidence/1"}, 1};
    capture.conditions.method =
        surface_is_api(capture.conditions.surface) ? METHOD_API : METHOD_PUBLIC_INTERFACE;
    expect_round_trip(&CAPTURE_SHAPE, &capture, trial->arena);
    Suggestions suggestions =
        expect_labels(trial, capture.text, capture_cited_urls(&capture, trial->arena));
    size_t subject = trial->length % suggestions.subjects.count;
    expect_observation(trial, &capture, &trial->roster->subjects.items[subject],
                       &suggestions.subjects.items[subject]);
}
