/* A judge's reply is trusted for nothing: only what the answer itself bears out is kept. */
#include "base/json/tree.h"
#include "base/text.h"
#include "sources/llm/judge.h"

enum { QUOTE_BYTES_MAX = 2000, SAYINGS_MAX = 20 };

typedef struct {
    const char *answer;
    int64_t dropped;
    Arena *arena;
} Reading;

/* A server that cannot enforce the schema lets its model put the JSON in a fence. */
static json_t *parse(const char *reply) {
    const char *start = reply + strspn(reply, " \t\r\n");
    const char *end = start + strlen(start);
    if (g_str_has_prefix(start, "```")) {
        start += strcspn(start, "\n");
        const char *fence = g_strrstr(start, "```");
        end = fence ? fence : end;
    }
    size_t line;
    return json_tree_parse(start, (size_t)(end - start), &line);
}

bool judge_reply_has_form(const char *reply) {
    g_autoptr(json_t) json = parse(reply);
    return json_text_at(json_array_get(json_at(json, "brands"), 0), "id") != NULL;
}

/* NULL unless it is an extract. */
static const char *read_quote(const Reading *reading, const json_t *value) {
    if (!json_is_string(value) || json_string_length(value) > QUOTE_BYTES_MAX)
        return NULL;
    const char *quote = g_strstrip(arena_strdup(reading->arena, json_string_value(value)));
    return is_extract(quote, reading->answer) ? quote : NULL;
}

static int find_choice(const char *const *names, const char *text) {
    for (int i = 0; text && names[i]; i++)
        if (g_ascii_strcasecmp(names[i], text) == 0)
            return i;
    return -1;
}

/* A "no" may have no quote, but not an invented one. */
static Maybe read_label(Reading *reading, const json_t *label, const json_t *given,
                        const char **quote) {
    *quote = json_is_boolean(label) ? read_quote(reading, given) : NULL;
    if (*quote || (json_is_false(label) && text_is_blank(json_string_value(given))))
        return MAYBE_FROM(json_is_true(label));
    reading->dropped++;
    return MAYBE_UNKNOWN;
}

static void read_tone(Reading *reading, const json_t *brand, Opinion *opinion) {
    int tone = find_choice(TONE_NAMES, json_text_at(brand, "tone"));
    opinion->tone_quote = tone < 0 ? NULL : read_quote(reading, json_at(brand, "toneQuote"));
    opinion->tone = opinion->tone_quote ? TONE_NAMES[tone] : NULL;
    reading->dropped += !opinion->tone;
}

static bool has_reason(Reasons reasons, Reason reason) {
    FOR_EACH (known, reasons)
        if (known->topic == reason.topic && text_equal(known->quote, reason.quote))
            return true;
    return false;
}

static void read_reasons(Reading *reading, const json_t *items, Reasons *reasons) {
    for (size_t i = 0; i < MIN(json_array_size(items), SAYINGS_MAX); i++) {
        const json_t *item = json_array_get(items, i);
        const json_t *in_favour = json_at(item, "inFavour");
        int topic = find_choice(REASON_TOPIC_NAMES, json_text_at(item, "topic"));
        Reason reason = {(ReasonTopic)MAX(topic, 0), json_is_true(in_favour),
                         read_quote(reading, json_at(item, "quote"))};
        if (topic >= 0 && json_is_boolean(in_favour) && reason.quote &&
            !has_reason(*reasons, reason))
            *LIST_ADD(reading->arena, *reasons) = reason;
    }
}

static void read_claims(Reading *reading, const json_t *items, TextList *claims) {
    for (size_t i = 0; i < MIN(json_array_size(items), SAYINGS_MAX); i++) {
        const char *claim = read_quote(reading, json_array_get(items, i));
        if (claim && !text_list_has(*claims, claim))
            *LIST_ADD(reading->arena, *claims) = claim;
    }
}

static Opinion read_opinion(Reading *reading, const json_t *brand, const char *subject_id) {
    const json_t *recommended = json_at(brand, "recommended");
    const json_t *reasons = json_at(brand, "reasons"), *claims = json_at(brand, "claims");
    Opinion opinion = {subject_id};
    opinion.mentioned = read_label(reading, json_at(brand, "mentioned"),
                                   json_at(brand, "mentionQuote"), &opinion.mention_quote);
    if (opinion.mentioned == MAYBE_YES) {
        opinion.recommended =
            read_label(reading, recommended, json_at(brand, "recommendationQuote"),
                       &opinion.recommendation_quote);
        read_tone(reading, brand, &opinion);
        read_reasons(reading, reasons, &opinion.reasons);
        read_claims(reading, claims, &opinion.claims);
    } else {
        opinion.recommended = opinion.mentioned;
        reading->dropped += json_is_true(recommended);
    }
    reading->dropped += (int64_t)(json_array_size(reasons) - opinion.reasons.count +
                                  json_array_size(claims) - opinion.claims.count);
    return opinion;
}

/* NULL for a subject that is there twice, since nothing tells which entry is meant. */
static const json_t *find_only(const json_t *brands, const char *subject_id) {
    const json_t *found = NULL, *brand;
    size_t i;
    json_array_foreach (brands, i, brand) {
        if (!text_equal(json_text_at(brand, "id"), subject_id))
            continue;
        if (found)
            return NULL;
        found = brand;
    }
    return found;
}

void judge_read_reply(const char *reply, const char *answer, Judgement *judgement, Arena *arena) {
    g_autoptr(json_t) json = parse(reply);
    const json_t *brands = json_at(json, "brands");
    Reading reading = {answer, (int64_t)json_array_size(brands), arena};
    FOR_EACH (id, judgement->subject_ids) {
        const json_t *brand = find_only(brands, *id);
        if (!brand)
            continue;
        reading.dropped--;
        Opinion opinion = read_opinion(&reading, brand, *id);
        if (opinion.mentioned != MAYBE_UNKNOWN)
            *LIST_ADD(arena, judgement->opinions) = opinion;
    }
    judgement->dropped = reading.dropped;
}
