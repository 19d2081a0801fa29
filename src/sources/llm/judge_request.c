#include "base/embedded.h"
#include "base/text.h"
#include "model/captures.h"
#include "sources/llm/api.h"
#include "sources/llm/judge.h"

const char *const JUDGE_ADAPTER_NAMES[] = {"openai", "anthropic", "chat", NULL};

static const char *instructions(void) {
    return embedded_text("judge/instructions.txt");
}

static json_t *schema(void) {
    return json_loads(embedded_text("judge/reply.schema.json"), 0, NULL);
}

static json_t *openai_members(const Engine *engine, const Prompt *prompt) {
    return json_pack("{so* ss so sb s{s{ss ss sb so}}}", "model", model_api_text(engine->model),
                     "instructions", instructions(), "input", model_api_text(prompt->text), "store",
                     false, "text", "format", "type", "json_schema", "name", "judgement", "strict",
                     true, "schema", schema());
}

static json_t *anthropic_members(const Engine *engine, const Prompt *prompt) {
    return json_pack("{so* si ss so s{s{ss so}}}", "model", model_api_text(engine->model),
                     "max_tokens", MODEL_OUTPUT_TOKENS_MAX, "system", instructions(), "messages",
                     model_api_messages(prompt), "output_config", "format", "type", "json_schema",
                     "schema", schema());
}

static json_t *chat_members(const Engine *engine, const Prompt *prompt) {
    json_t *messages = model_api_messages(prompt);
    json_array_insert_new(messages, 0,
                          json_pack("{ss ss}", "role", "system", "content", instructions()));
    return json_pack("{so* so sb s{ss s{ss sb so}}}", "model", model_api_text(engine->model),
                     "messages", messages, "stream", false, "response_format", "type",
                     "json_schema", "json_schema", "name", "judgement", "strict", true, "schema",
                     schema());
}

static bool request(const Exchange *exchange, Request *request, Arena *arena) {
    const char *name = exchange->engine->adapter;
    bool is_openai = text_equal(name, "openai"), is_anthropic = text_equal(name, "anthropic");
    ModelApi api = is_openai ? API_OPENAI : is_anthropic ? API_ANTHROPIC : API_CHAT;
    api.members = is_openai ? openai_members : is_anthropic ? anthropic_members : chat_members;
    api.resume = NULL;
    return model_api_request(&api, exchange, request, arena);
}

static ReplyVerdict read_exchange(const Exchange *exchange, Capture *capture, Arena *arena) {
    ReplyVerdict verdict = adapter_named(exchange->engine->adapter)->read(exchange, capture, arena);
    if (capture->outcome != OUTCOME_ANSWERED || judge_reply_has_form(capture->text))
        return verdict;
    capture->outcome = OUTCOME_FAILED;
    capture->reason = "The reply is not the JSON that was asked for";
    capture->text = NULL;
    *LIST_ADD(arena, capture->limitations) = FAILED_FOR_THE_QUESTION;
    return verdict;
}

Adapter judge_adapter(const Adapter *adapter) {
    Adapter judge = *adapter;
    judge.request = request;
    judge.read = read_exchange;
    return judge;
}

const char *judge_message(const Prompt *prompt, const Roster *roster, TextList subject_ids,
                          const char *answer, Arena *arena) {
    g_autoptr(GString) out = g_string_new("");
    JsonWriter json = json_writer(out, JSON_ONE_LINE);
    json_open_object(&json, NULL);
    json_put_text(&json, "question", prompt->text);
    json_open_list(&json, "brands");
    FOR_EACH (id, subject_ids) {
        const Tracked *tracked = roster_find(roster, *id);
        json_open_object(&json, NULL);
        json_put_text(&json, "id", *id);
        json_put_text(&json, "name", tracked->subject.name);
        json_put_text(&json, "domain", tracked->domain);
        if (tracked->aliases.count)
            json_put_texts(&json, "otherNames", tracked->aliases);
        if (tracked->not_phrases.count)
            json_put_texts(&json, "notThisBrand", tracked->not_phrases);
        json_close_object(&json);
    }
    json_close_list(&json);
    json_put_text(&json, "answer", answer);
    json_close_object(&json);
    return g_strchomp(arena_strdup(arena, out->str));
}
