#include "sources/llm/form_completions.h"

#include "base/text.h"
#include "sources/llm/citations.h"

bool completions_has_form(const json_t *reply) {
    const json_t *choices = json_at(reply, "choices");
    return json_is_array(choices) && (json_at(json_array_get(choices, 0), "message") ||
                                      text_equal(json_text_at(reply, "object"), "chat.completion"));
}

static void read_content(ModelAnswer *answer, const json_t *content) {
    size_t i;
    const json_t *part;
    if (json_is_string(content))
        g_string_append(answer->text, json_string_value(content));
    json_array_foreach (content, i, part)
        if (item_is(part, "text") && json_text_at(part, "text"))
            g_string_append(answer->text, json_text_at(part, "text"));
        else
            answer_note_unknown_part(answer, part);
}

/* Some servers leave a model's thinking in front of its answer, where it would pass for one. */
static void drop_thinking(GString *text) {
    if (!g_str_has_prefix(text->str + strspn(text->str, " \r\n"), "<think>"))
        return;
    const char *end = strstr(text->str, "</think>");
    end = end ? end + strlen("</think>") : text->str + text->len;
    g_string_erase(text, 0, end + strspn(end, " \r\n") - text->str);
}

static json_t *number_from_one(const json_t *pages) {
    json_t *numbered = json_object();
    size_t i;
    json_t *page;
    json_array_foreach (pages, i, page) {
        g_autofree char *number = g_strdup_printf("%zu", i + 1);
        json_t *annotation = citations_unwrap(page);
        json_object_set(numbered, number, annotation ? annotation : page);
    }
    return numbered;
}

/* Groq lists the searches that it ran for the model, and the pages that it opened. */
static void read_executed_tools(ModelAnswer *answer, const json_t *tools) {
    size_t i;
    const json_t *tool;
    json_array_foreach (tools, i, tool) {
        const char *written = json_text_at(tool, "arguments");
        size_t line;
        g_autoptr(json_t) arguments =
            written ? json_tree_parse(written, strlen(written), &line) : NULL;
        answer_add_query(answer, json_text_at(arguments, "query"));
        answer_add_retrieved(answer, json_at(tool, "search_results.results"));
        builder_add_source(&answer->builder, (FoundSource){json_text_at(arguments, "url")});
    }
}

static void read_message(ModelAnswer *answer, const json_t *reply, const json_t *message) {
    const json_t *annotations = json_at(message, "annotations");
    const json_t *listed = json_at(reply, "citations");
    const json_t *results = json_at(reply, "search_results");
    const json_t *of_venice = json_at(reply, "venice_parameters.web_search_citations");
    read_content(answer, json_at(message, "content"));
    answer_add_retrieved(answer, results);
    answer_add_retrieved(answer, listed);
    answer_add_retrieved(answer, of_venice);
    read_executed_tools(answer, json_at(message, "executed_tools"));
    size_t placed = citations_read_annotations(answer, answer->text->str, annotations);
    drop_thinking(answer->text);
    answer->may_hide_citations = !placed;
    if (placed || !answer->capture->sources.count)
        return;
    g_autoptr(json_t) pages = number_from_one(json_array_size(listed)      ? listed
                                              : json_array_size(results)   ? results
                                              : json_array_size(of_venice) ? of_venice
                                                                           : annotations);
    citations_read_text(answer, pages, of_venice ? MARKERS_IN_CARETS : MARKERS_IN_BRACKETS);
}

static void read_finish(ModelAnswer *answer, const json_t *choice) {
    const char *finish = json_text_at(choice, "finish_reason");
    const char *refusal = json_text_at(choice, "message.refusal");
    answer->stop = arena_strdup(answer->arena, finish);
    if (refusal) {
        answer_end(answer, OUTCOME_REFUSED, "The model refused", refusal);
    } else if (text_equal(finish, "content_filter")) {
        answer_end(answer, OUTCOME_REFUSED, "The service withheld the answer", finish);
    } else if (text_equal(finish, "length") || text_equal(finish, "tool_calls")) {
        answer_end(answer, OUTCOME_TRUNCATED, "The answer was cut short", finish);
    } else if (text_equal(finish, "error")) {
        answer_end(answer, OUTCOME_FAILED, "The answer was never completed", finish);
        answer->verdict.advice = ADVICE_RETRY;
    }
}

void completions_read(ModelAnswer *answer, const json_t *reply) {
    const json_t *choice = json_array_get(json_at(reply, "choices"), 0);
    read_message(answer, reply, json_at(choice, "message"));
    read_finish(answer, choice);
    answer_add_tokens(answer, json_at(reply, "usage.prompt_tokens"),
                      json_at(reply, "usage.completion_tokens"));
}
