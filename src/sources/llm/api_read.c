/* From a model API's replies to a capture: all that does not depend on their form. */
#include "sources/llm/api.h"

#include "base/text.h"
#include "sources/common/prose.h"
#include "sources/common/service.h"

#include <math.h>

enum { UNIQUE_ID_BYTES_MIN = 20 };
#define YEAR_2000 946684800.0
#define YEAR_3000 32503680000.0

static bool holds_error(const json_t *json) {
    return json_object_size(json_at(json, "error")) || json_text_at(json, "error");
}

/* Of several replies, the first one's id stands. */
static void read_identity(const ModelApi *api, ModelAnswer *answer, const json_t *json) {
    Capture *capture = answer->capture;
    const char *model = json_text_at(json, "model");
    if (!text_is_blank(model))
        capture->conditions.model = arena_strdup(answer->arena, model);
    if (json_text_at(json, "previous_response_id") || json_text_at(json, "conversation.id"))
        capture->conditions.context = CONTEXT_API_STATEFUL;
    double seconds = json_number_value(json_at(json, "created_at"));
    seconds = seconds > 0 ? seconds : json_number_value(json_at(json, "created"));
    if (seconds > YEAR_2000 && seconds < YEAR_3000)
        capture->observed_at = moment_from((Micros)seconds * MICROS_A_SECOND, answer->arena);
    const char *id = json_text_at(json, json_at(json, "id") ? "id" : "request_id");
    if (!id || capture->source.request_id)
        return;
    if (api->is_any_server && strlen(id) < UNIQUE_ID_BYTES_MIN)
        answer->loose_id = arena_strdup(answer->arena, id);
    else
        capture->source.request_id = arena_strdup(answer->arena, id);
}

/* Where the error is, in a reply that may have come with the status 200; or NULL. */
static const json_t *find_failure(const Reply *reply, const json_t *json) {
    const json_t *choice = json_array_get(json_at(json, "choices"), 0);
    if (holds_error(json) || (reply->http_status >= 300 && json_is_object(json)))
        return json;
    return holds_error(choice) ? choice : NULL;
}

static void read_reply(const ModelApi *api, ModelAnswer *answer, const Reply *reply) {
    g_autoptr(json_t) json = service_parse(reply);
    const json_t *failure = find_failure(reply, json);
    answer->capture->outcome = OUTCOME_ANSWERED;
    answer->capture->reason = NULL;
    if (!failure && !api->has_form(json)) {
        answer->verdict.advice = service_fail_unreadable(reply, answer->capture, answer->arena);
        return;
    }
    read_identity(api, answer, json);
    if (api->has_form(json))
        api->read(answer, json);
    if (failure) {
        answer->verdict.advice = ADVICE_SETTLED;
        answer_fail(answer, reply, failure);
    }
}

static void settle_text(ModelAnswer *answer) {
    Capture *capture = answer->capture;
    if (answer->text->len > ANSWER_BYTES_MAX)
        answer_end(answer, OUTCOME_FAILED, "The answer is over 2 MB, too long to record", NULL);
    else if (!text_is_blank(answer->text->str))
        capture->text = arena_strdup(answer->arena, answer->text->str);
    else if (capture->outcome == OUTCOME_ANSWERED)
        answer_end(answer, OUTCOME_EMPTY, "The service reported success, and gave no text", NULL);
}

static void settle_searches(Capture *capture, Arena *arena) {
    if (capture->sources.count || capture->search_queries.count)
        capture->searched = MAYBE_YES;
    else if (capture->outcome == OUTCOME_FAILED && capture->searched == MAYBE_NO)
        capture->searched = MAYBE_UNKNOWN;
    if (capture->searched == MAYBE_NO)
        LIST_SET_EMPTY(arena, capture->search_queries);
}

static void settle_sources(ModelAnswer *answer) {
    const Capture *capture = answer->capture;
    if (capture->outcome != OUTCOME_ANSWERED)
        return;
    if (text_list_has(capture->limitations, LIMITATION_LOST_CITATION))
        builder_note_sources_unknown(&answer->builder, LIMITATION_LOST_CITATION);
    else if (answer->may_hide_citations && capture->searched == MAYBE_YES &&
             !capture_cites_any(capture))
        builder_note_sources_unknown(
            &answer->builder,
            "The model searched, but the reply does not say which pages the answer rests on.");
}

static const char *write_provider(const ModelAnswer *answer, const Exchange *exchange, Sent sent) {
    Usage usage = answer->verdict.usage;
    int status = exchange->replies.items[exchange->replies.count - 1].http_status;
    g_autoptr(GString) out = g_string_new("");
    JsonWriter json = json_writer(out, JSON_ONE_LINE);
    json_open_object(&json, NULL);
    json_put_text(&json, "requestedModel", sent.model);
    json_put_text(&json, "requestedCity", sent.city);
    json_put_number(&json, "httpStatus", status ? (double)status : NAN);
    json_put_text(&json, "stopReason", answer->stop);
    if (answer->loose_id)
        json_put_text(&json, "id", answer->loose_id);
    json_open_object(&json, "usage");
    json_put_number(&json, "inputTokens", usage.has_tokens ? (double)usage.input_tokens : NAN);
    json_put_number(&json, "outputTokens", usage.has_tokens ? (double)usage.output_tokens : NAN);
    json_put_number(&json, "searches", answer->searches);
    json_put_number(&json, "dollars", usage.has_cost ? usage.dollars : NAN);
    json_close_object(&json);
    json_close_object(&json);
    return g_strchomp(arena_strdup(answer->arena, out->str));
}

ReplyVerdict model_api_read(const ModelApi *api, const Exchange *exchange, Capture *capture,
                            Arena *arena) {
    g_autoptr(GString) text = g_string_new("");
    ModelAnswer answer = {capture, arena, builder_start(capture, arena), text, .searches = NAN};
    capture->conditions.surface = exchange->surface
                                      ? exchange->surface
                                      : arena_printf(arena, "api/%s/saved-reply", api->name);
    capture->conditions.method = METHOD_API;
    capture->conditions.context = CONTEXT_API_STATELESS;
    FOR_EACH (reply, exchange->replies)
        read_reply(api, &answer, reply);
    settle_text(&answer);
    settle_searches(capture, arena);
    settle_sources(&answer);
    Sent sent = exchange->engine ? model_api_sent(api, exchange->engine, exchange->prompt, arena)
                                 : (Sent){0};
    capture->context.requested = sent.locale;
    if (api->assumes_us && sent.has_tools && !sent.locale.country && !sent.city)
        builder_add_limitation(&answer.builder,
                               "No country was sent, so the service assumed the United States.");
    capture->provider = write_provider(&answer, exchange, sent);
    builder_clear(&answer.builder);
    return answer.verdict;
}

static bool is_cut_off(const Reply *reply, const json_t *json) {
    return !json && reply->bytes[strspn(reply->bytes, " \t\r\n")] == '{';
}

bool model_api_admits(const ModelApi *api, const Reply *reply, Check *check) {
    if (reply->surface && !surface_is_api(reply->surface))
        return check_report(
            check, RULE_METHOD_MISMATCH, NULL,
            "An API's reply is not what people see on %s.\n"
            "Leave " NAME_FIELD("surface") " out, or give one like api/%s/web-search.",
            QUOTE(reply->surface), api->name);
    g_autoptr(json_t) json = service_parse(reply);
    if (reply->http_status >= 300 || (reply->http_status && is_cut_off(reply, json)))
        return true;
    const Adapter *owner = adapter_recognise(reply);
    /* Many services reply in the chat form, so it does not show who sent a reply. */
    bool is_foreign = owner && !text_equal(owner->name, api->name) &&
                      !(api->has_form(json) && (owner == &ADAPTER_CHAT || api->is_any_server));
    if (is_foreign)
        return check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                            "This reply is in the form of %s, not %s.\nFile it with " NAME_FIELD_AS(
                                "from", "%s") ".",
                            owner->name, api->name, owner->name);
    return api->has_form(json) || holds_error(json) ||
           check_report(check, RULE_CAPTURE_UNREADABLE, NULL,
                        "This is not a whole reply of %s%s.\n"
                        "Save the reply's JSON body, without streaming. If the request failed, "
                        "add its " NAME_FIELD("httpStatus") ".",
                        api->name,
                        json                      ? ""
                        : is_cut_off(reply, json) ? ": its JSON is broken or cut off"
                                                  : ": it is not JSON");
}
