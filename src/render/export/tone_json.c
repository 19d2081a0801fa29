#include "render/export/tone_json.h"

static void put_answers(JsonWriter *json, const QuotedAnswers *said, bool is_public) {
    json_put_int(json, "answers", (int64_t)said->answers.count);
    json_open_list(json, "observationIds");
    FOR_EACH (attempt, said->answers)
        json_put_text(json, NULL, (*attempt)->id);
    json_close_list(json);
    if (is_public || !said->quotes.count)
        return;
    json_open_object(json, "quote");
    json_put_text(json, "text", said->quotes.items->text);
    json_put_text(json, "observationId", said->quotes.items->attempt->id);
    json_close_object(json);
}

static void put_tones(JsonWriter *json, const BrandTone *brand, bool is_public) {
    if (!brand->toned.count) {
        json_put_null(json, "tones");
        return;
    }
    json_open_object(json, "tones");
    for (Tone tone = TONE_POSITIVE; tone <= TONE_NEGATIVE; tone++) {
        json_open_object(json, TONE_NAMES[tone - TONE_POSITIVE]);
        put_answers(json, &brand->tones[tone], is_public);
        json_close_object(json);
    }
    json_close_object(json);
}

static void put_reasons(JsonWriter *json, const BrandTone *brand, ReasonSide side, bool is_public) {
    const char *name = side == SIDE_FOR ? "reasonsFor" : "reasonsAgainst";
    if (!brand->judged.count) {
        json_put_null(json, name);
        return;
    }
    json_open_list(json, name);
    FOR_EACH (reason, brand->reasons[side]) {
        json_open_object(json, NULL);
        json_put_text(json, "topic", REASON_TOPIC_NAMES[reason->topic]);
        put_answers(json, &reason->said, is_public);
        json_close_object(json);
    }
    json_close_list(json);
}

void json_put_tone(JsonWriter *json, const Results *results, bool is_public) {
    if (!results->toned.count)
        return;
    g_autoptr(Arena) arena = arena_new();
    ToneBoard board = tone_board_of(results->report->attempts, results->toned, (Scope){0},
                                    results->client_id, arena);
    json_open_list(json, "tone");
    FOR_EACH (brand, board) {
        json_open_object(json, NULL);
        json_put_text(json, "subjectId", brand->subject->subject_id);
        json_put_int(json, "mentions", (int64_t)brand->mentions.count);
        json_put_int(json, "reviewed", (int64_t)brand->reviewed.count);
        json_put_int(json, "machine", (int64_t)brand->machine.count);
        put_tones(json, brand, is_public);
        json_put_int(json, "judged", (int64_t)brand->judged.count);
        put_reasons(json, brand, SIDE_FOR, is_public);
        put_reasons(json, brand, SIDE_AGAINST, is_public);
        json_close_object(json);
    }
    json_close_list(json);
}
