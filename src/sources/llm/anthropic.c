/* Anthropic's Messages API, with the basic web search tool: the later ones may drop citations. */
#include "base/text.h"
#include "sources/llm/api.h"

/* Each continuation is billed for all that came before it. */
enum { CONTINUATIONS_MAX = 3 };

static json_t *members(const Engine *engine, const Prompt *prompt) {
    return json_pack("{so* si so s[{ss ss si so*}]}", "model", model_api_text(engine->model),
                     "max_tokens", MODEL_OUTPUT_TOKENS_MAX, "messages", model_api_messages(prompt),
                     "tools", "type", "web_search_20250305", "name", "web_search", "max_uses",
                     MODEL_SEARCHES_MAX, "user_location",
                     model_api_location(engine, prompt, "approximate"));
}

static bool has_form(const json_t *reply) {
    return json_is_array(json_at(reply, "content")) &&
           (item_is(reply, "message") || json_at(reply, "stop_reason"));
}

/* The blocks go back unchanged, so whole numbers must stay whole. */
static json_t *parse_exactly(const Reply *reply) {
    json_t *json = json_loadb(reply->bytes, reply->length, JSON_ALLOW_NUL, NULL);
    return json ? json : service_parse(reply);
}

static bool resume(const Exchange *exchange, json_t *request) {
    if (exchange->replies.count > CONTINUATIONS_MAX)
        return false;
    g_autoptr(json_t) blocks = json_array();
    FOR_EACH (reply, exchange->replies) {
        g_autoptr(json_t) json = parse_exactly(reply);
        if (reply->http_status >= 300 || !has_form(json) ||
            !text_equal(json_text_at(json, "stop_reason"), "pause_turn"))
            return false;
        json_array_extend(blocks, json_at(json, "content"));
    }
    json_array_append_new(json_at(request, "messages"),
                          json_pack("{ss sO}", "role", "assistant", "content", blocks));
    return true;
}

static void read_text(ModelAnswer *answer, const json_t *block, bool follows_text) {
    const char *text = json_text_at(block, "text");
    if (!text)
        return;
    /* Blocks break in mid-sentence, but words on either side of a search must not run together. */
    GString *out = answer->text;
    if (!follows_text && out->len && !g_ascii_isspace(out->str[out->len - 1]) &&
        !g_ascii_isspace(*text))
        answer_break_paragraph(answer);
    g_string_append(out, text);
    bool has_claim = false;
    size_t i;
    const json_t *citation;
    json_array_foreach (json_at(block, "citations"), i, citation) {
        FoundSource found = answer_page(citation);
        found.cited = true;
        const CaptureSource *source = builder_add_source(&answer->builder, found);
        if (source && !has_claim && !text_is_blank(text))
            has_claim = builder_add_claim(&answer->builder, text, strlen(text));
        if (has_claim)
            builder_support_claim(&answer->builder, source);
    }
}

static void read_results(ModelAnswer *answer, const json_t *results) {
    if (answer->capture->searched != MAYBE_YES)
        builder_add_limitation(&answer->builder,
                               "This reply continues a paused one, so its beginning is missing.");
    answer->capture->searched = MAYBE_YES;
    answer_add_retrieved(answer, results);
    if (text_equal(json_text_at(results, "error_code"), "max_uses_exceeded"))
        builder_add_limitation(&answer->builder,
                               "The model wanted more searches than it was allowed.");
    else if (json_is_object(results))
        answer_note_failed_search(answer);
}

static void read_blocks(ModelAnswer *answer, const json_t *blocks) {
    size_t i;
    const json_t *block;
    json_array_foreach (blocks, i, block) {
        if (item_is(block, "text")) {
            read_text(answer, block, i && item_is(json_array_get(blocks, i - 1), "text"));
        } else if (item_is(block, "web_search_tool_result")) {
            read_results(answer, json_at(block, "content"));
        } else if (item_is(block, "server_tool_use") &&
                   text_equal(json_text_at(block, "name"), "web_search")) {
            answer->capture->searched = MAYBE_YES;
            answer_add_query(answer, json_text_at(block, "input.query"));
        } else if (item_is(block, "code_execution_tool_result")) {
            /* Results that the model filtered with code come back with no citation. */
            answer->may_hide_citations = true;
        } else {
            answer_note_unknown_part(answer, block);
        }
    }
}

static void read_reply(ModelAnswer *answer, const json_t *reply) {
    const json_t *usage = json_at(reply, "usage");
    const char *stop = json_text_at(reply, "stop_reason");
    answer_expect_searches(answer);
    read_blocks(answer, json_at(reply, "content"));
    answer_add_tokens(answer, json_at(usage, "input_tokens"), json_at(usage, "output_tokens"));
    answer_add_tokens(answer, json_at(usage, "cache_read_input_tokens"), NULL);
    answer_add_tokens(answer, json_at(usage, "cache_creation_input_tokens"), NULL);
    answer_add_searches(answer, json_at(usage, "server_tool_use.web_search_requests"));
    answer->stop = arena_strdup(answer->arena, stop);
    if (text_equal(stop, "refusal"))
        answer_end(answer, OUTCOME_REFUSED, "The model refused",
                   json_text_at(reply, "stop_details.explanation"));
    else if (!text_equal(stop, "end_turn") && !text_equal(stop, "stop_sequence"))
        answer_end(answer, OUTCOME_TRUNCATED, "The answer was cut short", stop);
}

static bool recognises(const json_t *reply) {
    return has_form(reply) || (item_is(reply, "error") && json_text_at(reply, "error.type"));
}

const ModelApi API_ANTHROPIC = {"anthropic",
                                "/messages",
                                "anthropic-version: 2023-06-01",
                                .extra_header = "anthropic-workspace-id",
                                .members = members,
                                .resume = resume,
                                .has_form = has_form,
                                .read = read_reply};

MODEL_ADAPTER(ADAPTER_ANTHROPIC, API_ANTHROPIC, "anthropic", "https://api.anthropic.com/v1",
              KEY_HEADER, {"ANTHROPIC_API_KEY"}, .follow_ups_max = CONTINUATIONS_MAX,
              .recognises = recognises);
