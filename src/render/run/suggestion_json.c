#include "render/run/suggestion_json.h"

static void put_spans(JsonWriter *writer, const char *key, Spans spans, const char *visible,
                      Arena *arena) {
    json_open_list(writer, key);
    FOR_EACH (span, spans) {
        json_open_object(writer, NULL);
        json_put_int(writer, "start", (int64_t)span->start);
        json_put_int(writer, "end", (int64_t)span->end);
        json_put_text(writer, "text",
                      arena_strndup(arena, visible + span->start, span->end - span->start));
        json_close_object(writer);
    }
    json_close_list(writer);
}

void suggestion_write_members(JsonWriter *writer, const Suggestion *suggestion, const char *visible,
                              Arena *arena) {
    json_put_bool(writer, "mentioned", suggestion->mentioned);
    json_put_bool(writer, "recommended", suggestion->recommended);
    json_put_texts(writer, "citationUrls", suggestion->citation_urls);
    json_put_bool(writer, "explicitlyOrdered", suggestion->explicitly_ordered);
    json_put_count(writer, "subjectPosition", suggestion->subject_position);
    json_put_count(writer, "listLength", suggestion->list_length);
    json_put_bool(writer, "sure", suggestion->sure);
    json_open_object(writer, "spans");
    put_spans(writer, "mentions", suggestion->mentions, visible, arena);
    put_spans(writer, "recommendations", suggestion->recommendations, visible, arena);
    put_spans(writer, "order", suggestion->order_cues, visible, arena);
    json_close_object(writer);
    json_put_texts(writer, "claims", suggestion->claims);
}
