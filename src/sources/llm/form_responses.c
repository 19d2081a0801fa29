#include "sources/llm/form_responses.h"

#include "base/text.h"
#include "sources/llm/citations.h"

bool responses_has_form(const json_t *reply) {
    return json_is_array(json_at(reply, "output")) ||
           text_equal(json_text_at(reply, "object"), "response");
}

static void read_queries(ModelAnswer *answer, const json_t *holder) {
    const json_t *queries = json_at(holder, "queries");
    size_t i;
    const json_t *query;
    json_array_foreach (queries, i, query)
        answer_add_query(answer, json_string_value(query));
    if (!json_array_size(queries))
        answer_add_query(answer, json_text_at(holder, "query"));
}

static void read_search(ModelAnswer *answer, const json_t *call) {
    const json_t *action = json_at(call, "action");
    const char *arguments = json_text_at(call, "arguments");
    size_t line;
    g_autoptr(json_t) older =
        arguments ? json_tree_parse(arguments, strlen(arguments), &line) : NULL;
    answer->capture->searched = MAYBE_YES;
    read_queries(answer, json_is_object(action) ? action : older);
    answer_add_retrieved(answer, json_at(action, "sources"));
    builder_add_source(&answer->builder, answer_page(action));
    if (text_equal(json_text_at(call, "status"), "failed"))
        answer_note_failed_search(answer);
}

static void read_message(ModelAnswer *answer, const json_t *message) {
    size_t i;
    const json_t *part;
    bool opened = false;
    json_array_foreach (json_at(message, "content"), i, part) {
        const char *text = item_is(part, "output_text") ? json_text_at(part, "text") : NULL;
        if (item_is(part, "refusal"))
            answer_end(answer, OUTCOME_REFUSED, "The model refused", json_text_at(part, "refusal"));
        else if (!text)
            answer_note_unknown_part(answer, part);
        if (!text)
            continue;
        if (!opened)
            answer_break_paragraph(answer);
        opened = true;
        g_string_append(answer->text, text);
        const json_t *annotations = json_at(part, "annotations");
        if (!citations_read_annotations(answer, text, annotations) && json_array_size(annotations))
            answer->may_hide_citations = true;
    }
}

static void read_item(ModelAnswer *answer, const json_t *item) {
    if (item_is(item, "web_search_call") || item_is(item, "x_search_call")) {
        read_search(answer, item);
    } else if (item_is(item, "search_results") || item_is(item, "people_search_results")) {
        answer->capture->searched = MAYBE_YES;
        read_queries(answer, item);
        answer_add_retrieved(answer, json_at(item, "results"));
    } else if (item_is(item, "fetch_url_results")) {
        answer_add_retrieved(answer, json_at(item, "contents"));
    } else if (item_is(item, "message") && !text_equal(json_text_at(item, "phase"), "commentary")) {
        read_message(answer, item);
    } else {
        answer_note_unknown_part(answer, item);
    }
}

static void read_status(ModelAnswer *answer, const json_t *reply) {
    const char *status = json_text_at(reply, "status");
    const char *cause = json_text_at(reply, "incomplete_details.reason");
    answer->stop = arena_strdup(answer->arena, cause ? cause : status);
    if (text_equal(cause, "content_filter")) {
        answer_end(answer, OUTCOME_REFUSED, "The service withheld the answer", cause);
    } else if (text_equal(status, "incomplete")) {
        answer_end(answer, OUTCOME_TRUNCATED, "The answer was cut short", cause);
    } else if (status && !text_equal(status, "completed")) {
        answer_end(answer, OUTCOME_FAILED, "The answer was never completed", status);
        answer->verdict.advice = ADVICE_RETRY;
    }
}

void responses_read(ModelAnswer *answer, const json_t *reply) {
    size_t i;
    const json_t *item;
    answer_expect_searches(answer);
    json_array_foreach (json_at(reply, "output"), i, item)
        read_item(answer, item);
    read_status(answer, reply);
    answer_add_tokens(answer, json_at(reply, "usage.input_tokens"),
                      json_at(reply, "usage.output_tokens"));
}
