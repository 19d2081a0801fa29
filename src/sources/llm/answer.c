#include "sources/llm/answer.h"

#include "base/text.h"

#include <math.h>

enum { DETAIL_CHARACTERS_MAX = 400 };

void answer_end(ModelAnswer *answer, Outcome outcome, const char *reason, const char *detail) {

    answer->capture->outcome = outcome;
    answer->capture->reason =
        text_is_blank(detail)
            ? arena_strdup(answer->arena, reason)
            : arena_printf(answer->arena, "%s: %s", reason,
                           text_shorten(detail, DETAIL_CHARACTERS_MAX, answer->arena));
}

void answer_add_tokens(ModelAnswer *answer, const json_t *input, const json_t *output) {
    Usage *usage = &answer->verdict.usage;
    usage->input_tokens += json_is_amount(input) ? (int64_t)json_number_value(input) : 0;
    usage->output_tokens += json_is_amount(output) ? (int64_t)json_number_value(output) : 0;
    usage->has_tokens |= json_is_amount(input) || json_is_amount(output);
}

void answer_add_cost(ModelAnswer *answer, const json_t *amount, double units_a_dollar) {
    if (!json_is_amount(amount))
        return;
    answer->verdict.usage.dollars += json_number_value(amount) / units_a_dollar;
    answer->verdict.usage.has_cost = true;
}

void answer_add_searches(ModelAnswer *answer, const json_t *count) {
    if (!json_is_amount(count))
        return;
    answer->searches = (isnan(answer->searches) ? 0 : answer->searches) + json_number_value(count);
    if (answer->searches > 0)
        answer->capture->searched = MAYBE_YES;
}

void answer_add_query(ModelAnswer *answer, const char *query) {
    if (!text_is_blank(query))
        *LIST_ADD(answer->arena, answer->capture->search_queries) =
            arena_strdup(answer->arena, query);
}

FoundSource answer_page(const json_t *page) {
    if (json_is_string(page))
        return (FoundSource){json_string_value(page)};
    const char *title = json_text_at(page, "title");
    /* xAI puts a citation's number where its title belongs. */
    bool is_number = title && strlen(title) <= 3 && !title[strspn(title, "0123456789")];
    const char *passage = json_text_at(page, "cited_text");
    passage = passage ? passage : json_text_at(page, "snippet");
    return (FoundSource){json_text_at(page, "url"), is_number ? NULL : title,
                         passage ? passage : json_text_at(page, "content")};
}

void answer_add_retrieved(ModelAnswer *answer, const json_t *pages) {
    size_t i;
    const json_t *page;
    json_array_foreach (pages, i, page)
        builder_add_source(&answer->builder, answer_page(page));
}

void answer_expect_searches(ModelAnswer *answer) {
    if (answer->capture->searched == MAYBE_UNKNOWN)
        answer->capture->searched = MAYBE_NO;
}

void answer_note_failed_search(ModelAnswer *answer) {
    builder_add_limitation(&answer->builder, "A web search failed, so the model saw fewer pages.");
}

void answer_note_unknown_part(ModelAnswer *answer, const json_t *part) {
    const char *type = json_text_at(part, "type");
    bool is_thought = type && (strstr(type, "thinking") || strstr(type, "reasoning"));
    if (!is_thought && !text_is_blank(json_text_at(part, "text")))
        builder_add_limitation(&answer->builder, LIMITATION_UNREAD_PART);
}

void answer_break_paragraph(ModelAnswer *answer) {
    if (answer->text->len)
        g_string_append(answer->text, "\n\n");
}
