#include "sources/chatgpt_export/turn.h"

#include "base/json/writer.h"
#include "base/text.h"
#include "sources/chatgpt_export/references.h"
#include "sources/common/markers.h"

static bool is_absent_or(const json_t *message, const char *path, const char *expected) {
    const char *value = json_text_at(message, path);
    return !value || text_equal(value, expected);
}

bool chatgpt_message_shows(const json_t *message, const char *role) {
    const char *type = json_text_at(message, "content.content_type");
    return text_equal(json_text_at(message, "author.role"), role) &&
           (text_equal(type, "text") || text_equal(type, "multimodal_text")) &&
           is_absent_or(message, "recipient", "all") && is_absent_or(message, "channel", "final") &&
           !json_is_true(json_at(message, "metadata.is_visually_hidden_from_conversation")) &&
           !json_is_true(json_at(message, "metadata.is_user_system_message"));
}

char *chatgpt_message_text(const json_t *message) {
    GString *text = g_string_new("");
    size_t position;
    const json_t *part;
    json_array_foreach (json_at(message, "content.parts"), position, part) {
        bool spoken = text_equal(json_text_at(part, "content_type"), "audio_transcription");
        const char *piece = spoken ? json_text_at(part, "text") : json_string_value(part);
        if (piece)
            g_string_append(g_string_append(text, text->len ? "\n" : ""), piece);
    }
    return g_string_free(text, false);
}

const json_t *chatgpt_turn_answer(const Turn *turn) {
    for (size_t i = turn->reply_count; i-- > 0;)
        if (chatgpt_message_shows(turn->replies[i], "assistant"))
            return turn->replies[i];
    return NULL;
}

static void read_queries(const json_t *message, Builder *builder) {
    size_t position;
    const json_t *query;
    json_array_foreach (json_at(message, "metadata.search_model_queries.queries"), position, query)
        if (json_is_string(query))
            *LIST_ADD(builder->arena, builder->capture->search_queries) =
                arena_strdup(builder->arena, json_string_value(query));
}

static void read_search(const json_t *message, Builder *builder) {
    static const char *const TOOLS[] = {"web", "web.run", "web.search", "browser", NULL};
    const char *recipient = json_text_at(message, "recipient");
    read_queries(message, builder);
    chatgpt_read_retrieved(message, builder);
    if ((recipient && g_strv_contains(TOOLS, recipient)) || builder->capture->sources.count ||
        builder->capture->search_queries.count)
        builder->capture->searched = MAYBE_YES;
}

static bool is_unfinished(const json_t *answer) {
    const char *finish = json_text_at(answer, "metadata.finish_details.type");
    return !is_absent_or(answer, "status", "finished_successfully") ||
           json_is_false(json_at(answer, "end_turn")) || text_equal(finish, "max_tokens") ||
           text_equal(finish, "interrupted");
}

static void judge_outcome(const Turn *turn, Capture *capture) {
    const json_t *answer = chatgpt_turn_answer(turn);
    capture->outcome = OUTCOME_ANSWERED;
    if (answer ? is_unfinished(answer) : turn->reply_count > 0) {
        capture->outcome = OUTCOME_TRUNCATED;
        capture->reason = "The export shows that the answer was not finished.";
    } else if (!capture->text) {
        capture->outcome = OUTCOME_EMPTY;
        capture->reason = "The export holds the question, and no text in answer.";
    }
}

static void read_text(const Turn *turn, Builder *builder) {
    g_autoptr(GString) text = g_string_new("");
    Prose prose = {builder, text};
    for (size_t i = 0; i < turn->reply_count; i++) {
        if (!chatgpt_message_shows(turn->replies[i], "assistant"))
            continue;
        g_autofree char *raw = chatgpt_message_text(turn->replies[i]);
        chatgpt_write_answer(&prose, raw, turn->replies[i]);
        g_string_append(text, "\n\n");
    }
    markers_drop_directives(text);
    if (!text_is_blank(text->str))
        builder->capture->text = g_strstrip(arena_strdup(builder->arena, text->str));
}

void chatgpt_turn_read(const Turn *turn, Builder *builder) {
    Capture *capture = builder->capture;
    read_text(turn, builder);
    for (size_t i = 0; i < turn->reply_count; i++)
        read_search(turn->replies[i], builder);
    if (capture->search_queries.count)
        capture->search_queries = text_list_distinct(capture->search_queries, builder->arena);
    if (capture->searched != MAYBE_YES)
        builder_add_limitation(builder, "The export shows no web search for this answer.");
    judge_outcome(turn, capture);
    const char *model = json_text_at(chatgpt_turn_answer(turn), "metadata.model_slug");
    if (text_is_blank(model) || text_equal(model, "auto"))
        model = json_text_at(chatgpt_turn_answer(turn), "metadata.resolved_model_slug");
    if (!text_is_blank(model) && !text_equal(model, "auto"))
        capture->conditions.model = arena_strdup(builder->arena, model);
}

static void put_message(JsonWriter *writer, const char *key, const json_t *message) {
    const json_t *time = json_at(message, "create_time");
    g_autofree char *text = chatgpt_message_text(message);
    json_open_object(writer, key);
    json_put_text(writer, "id", json_text_at(message, "id"));
    if (json_is_number(time))
        json_put_number(writer, "create_time", json_number_value(time));
    json_put_text(writer, "text", text);
    if (chatgpt_message_shows(message, "assistant")) {
        json_put_text(writer, "status", json_text_at(message, "status"));
        json_put_text(writer, "finish", json_text_at(message, "metadata.finish_details.type"));
        json_put_text(writer, "model_slug", json_text_at(message, "metadata.model_slug"));
        chatgpt_put_references(writer, message);
    }
    json_close_object(writer);
}

const char *chatgpt_turn_evidence(const Turn *turn, Arena *arena) {
    g_autoptr(GString) out = g_string_new("");
    JsonWriter writer = json_writer(out, JSON_INDENTED);
    json_open_object(&writer, NULL);
    put_message(&writer, "question", turn->question);
    json_open_list(&writer, "answer");
    for (size_t i = 0; i < turn->reply_count; i++)
        if (chatgpt_message_shows(turn->replies[i], "assistant"))
            put_message(&writer, NULL, turn->replies[i]);
    json_close_list(&writer);
    json_close_object(&writer);
    return arena_printf(arena, "%s\n", g_strchomp(out->str));
}
