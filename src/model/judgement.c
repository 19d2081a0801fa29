#include "model/judgement.h"

#include "base/interner.h"
#include "base/text.h"

static const Member REASON_MEMBERS[] = {
    MEMBER(Reason, topic, "topic", CHOICE_OF(REASON_TOPIC_NAMES), "what the reason is about"),
    MEMBER(Reason, in_favour, "inFavour", &BOOL_SHAPE, "whether it speaks for the subject"),
    MEMBER(Reason, quote, "quote", &FILLED_TEXT_SHAPE, "an exact extract of the answer"),
};
static const Shape REASON_SHAPE = {OBJECT_OF(Reason, REASON_MEMBERS)};

#define QUOTE_OF(field, name)                                                           \
    MEMBER(Opinion, field, name, &TEXT_OR_NULL_SHAPE, "an exact extract of the answer", \
           .optional = true)
static const Member OPINION_MEMBERS[] = {
    MEMBER(Opinion, subject_id, "subjectId", &FILLED_TEXT_SHAPE, "the id of a subject"),
    MEMBER(Opinion, mentioned, "mentioned", &MAYBE_SHAPE, "true, false or null"),
    QUOTE_OF(mention_quote, "mentionQuote"),
    MEMBER(Opinion, recommended, "recommended", &MAYBE_SHAPE, "true, false or null"),
    QUOTE_OF(recommendation_quote, "recommendationQuote"),
    MEMBER(Opinion, tone, "tone", &TEXT_OR_NULL_SHAPE, "positive, neutral, mixed or negative",
           .optional = true),
    QUOTE_OF(tone_quote, "toneQuote"),
    MEMBER(Opinion, reasons, "reasons", LIST_SHAPE_OF(&REASON_SHAPE),
           "the reasons given for and against it"),
    MEMBER(Opinion, claims, "claims", &TEXTS_SHAPE, "exact extracts that can be checked"),
};
static const Shape OPINION_SHAPE = {OBJECT_OF(Opinion, OPINION_MEMBERS)};

#define FIELD(...) MEMBER(Judgement, __VA_ARGS__)
static const Member MEMBERS[] = {
    FIELD(capture_id, "captureId", &FILLED_TEXT_SHAPE, "the id of a capture"),
    FIELD(judged_at, "judgedAt", &TIME_SHAPE, "the time of the reply"),
    FIELD(model, "model", &FILLED_TEXT_SHAPE, "the model that was asked"),
    FIELD(prompt_version, "promptVersion", &COUNT_SHAPE, "the version of its instructions"),
    FIELD(subject_ids, "subjectIds", &TEXTS_SHAPE, "the subjects that it was asked about"),
    FIELD(opinions, "opinions", LIST_SHAPE_OF(&OPINION_SHAPE), "what it said of each"),
    FIELD(dropped, "dropped", &TALLY_SHAPE, "how much of the reply could not be kept"),
    FIELD(unusable, "unusable", &TEXT_OR_NULL_SHAPE, "why the reply could not be read",
          .optional = true),
    FIELD(answer_digest, "answerSha256", &TEXT_OR_NULL_SHAPE, "the digest of what was judged",
          .optional = true),
};
const Shape JUDGEMENT_SHAPE = {OBJECT_OF(Judgement, MEMBERS)};

Tone opinion_tone(const Opinion *opinion) {
    for (size_t i = 0; TONE_NAMES[i]; i++)
        if (text_equal(TONE_NAMES[i], opinion->tone))
            return (Tone)(TONE_POSITIVE + i);
    return TONE_UNKNOWN;
}

bool is_extract(const char *quote, const char *answer) {
    return answer && !text_is_blank(quote) && strstr(answer, quote);
}

static bool is_coherent(const Opinion *opinion) {
    bool speaks_of_it = opinion->recommended == MAYBE_YES || opinion->tone ||
                        opinion->reasons.count || opinion->claims.count;
    return (opinion->mentioned == MAYBE_YES ? opinion->mention_quote != NULL : !speaks_of_it) &&
           (opinion->recommended != MAYBE_YES || opinion->recommendation_quote) &&
           (!opinion->tone || (opinion_tone(opinion) && opinion->tone_quote));
}

void judgement_check(const Judgement *judgement, Check *check) {
    TextList seen = {0};
    FOR_EACH (opinion, judgement->opinions) {
        if (!is_coherent(opinion) || !text_list_has(judgement->subject_ids, opinion->subject_id) ||
            text_list_has(seen, opinion->subject_id))
            check_report(check, RULE_JUDGEMENT, POINTER(check, "/opinions/%zu", seen.count),
                         "This opinion lacks an extract, contradicts itself, or is not the one "
                         "opinion of a subject that was asked about.\n"
                         "Remove this line, and the answer will be judged again.");
        *LIST_ADD(check->arena, seen) = opinion->subject_id;
    }
}

static void check_quote(const char *quote, const char *answer, Check *check) {
    if (quote && !is_extract(quote, answer))
        check_report(check, RULE_JUDGEMENT, "/opinions",
                     "The answer does not hold the extract %s.\n"
                     "Remove this line, and the answer will be judged again.",
                     QUOTE(quote));
}

void judgement_check_quotes(const Judgement *judgement, const char *answer, Check *check) {
    FOR_EACH (opinion, judgement->opinions) {
        check_quote(opinion->mention_quote, answer, check);
        check_quote(opinion->recommendation_quote, answer, check);
        check_quote(opinion->tone_quote, answer, check);
        FOR_EACH (reason, opinion->reasons)
            check_quote(reason->quote, answer, check);
        FOR_EACH (claim, opinion->claims)
            check_quote(*claim, answer, check);
    }
}

struct Judgements {
    GHashTable *lists; /* a capture's id, or an answer's digest, to its JudgementList */
    size_t count;
    uint64_t digest;
    Arena *arena;
};

Judgements *judgements_new(void) {
    Judgements empty = {g_hash_table_new(g_str_hash, g_str_equal), .arena = arena_new()};
    return g_memdup2(&empty, sizeof empty);
}

void judgements_free(Judgements *judgements) {
    if (!judgements)
        return;
    g_hash_table_unref(judgements->lists);
    arena_free(judgements->arena);
    g_free(judgements);
}

static void list_under(Judgements *judgements, const char *key, const Judgement *judgement) {
    JudgementList *list = g_hash_table_lookup(judgements->lists, key);
    if (!list) {
        list = ARENA_NEW(judgements->arena, JudgementList, 1);
        g_hash_table_insert(judgements->lists, (char *)key, list);
    }
    *LIST_ADD(judgements->arena, *list) = judgement;
}

void judgements_add(Judgements *judgements, const Judgement *judgement) {
    const Judgement *copy = shape_copy(&JUDGEMENT_SHAPE, judgement, judgements->arena);
    list_under(judgements, copy->capture_id, copy);
    if (copy->answer_digest)
        list_under(judgements, copy->answer_digest, copy);
    g_autoptr(GString) line = g_string_new("");
    shape_write_line(line, &JUDGEMENT_SHAPE, copy);
    judgements->digest = hash_bytes(line->str, line->len, judgements->digest);
    judgements->count++;
}

size_t judgements_count(const Judgements *judgements) {
    return judgements->count;
}

uint64_t judgements_digest(const Judgements *judgements) {
    return judgements->digest;
}

JudgementList judgements_of(const Judgements *judgements, const char *key) {
    const JudgementList *list = key ? g_hash_table_lookup(judgements->lists, key) : NULL;
    return list ? *list : (JudgementList){0};
}

const Opinion *judgement_list_find(JudgementList list, const char *subject_id,
                                   const Judgement **from) {
    for (size_t i = list.count; i-- > 0;)
        FOR_EACH (opinion, list.items[i]->opinions)
            if (text_equal(opinion->subject_id, subject_id)) {
                if (from)
                    *from = list.items[i];
                return opinion;
            }
    return NULL;
}
