/* What a language model made of one answer: a line of judgements.jsonl. It is never a review. */
#pragma once

#include "base/json/shape.h"
#include "model/tone.h"

/* Of one subject. A label is unknown where the judge gave none that could be kept. Each quote is an
 * exact extract of the answer. Only a "no" may be without one, since absence has no extract. */
typedef struct {
    const char *subject_id;
    Maybe mentioned;
    const char *mention_quote;
    Maybe recommended;
    const char *recommendation_quote;
    const char *tone; /* one of TONE_NAMES, or NULL */
    const char *tone_quote;
    Reasons reasons;
    TextList claims;
} Opinion;

typedef LIST_OF(Opinion) Opinions;

typedef struct {
    const char *capture_id;
    Moment judged_at;
    const char *model;
    int64_t prompt_version;
    TextList subject_ids; /* that the judge was asked about */
    Opinions opinions;
    int64_t dropped;           /* labels, reasons, claims and subjects that could not be kept */
    const char *unusable;      /* why nothing at all could be read from the reply, or NULL */
    const char *answer_digest; /* of its question's id and its text, or NULL */
} Judgement;

extern const Shape JUDGEMENT_SHAPE;

Tone opinion_tone(const Opinion *opinion);

/* Holds a well-shaped judgement against the rules that concern it alone. */
void judgement_check(const Judgement *judgement, Check *check);
/* Holds its quotes against the text of its answer. */
void judgement_check_quotes(const Judgement *judgement, const char *answer, Check *check);
/* Whether `quote` says something, and stands in `answer` byte for byte. Either may be NULL. */
bool is_extract(const char *quote, const char *answer);

/* All the lines of a journal, by answer. It owns copies of them. */
typedef struct Judgements Judgements;
typedef LIST_OF(const Judgement *) JudgementList;

Judgements *judgements_new(void);
void judgements_free(Judgements *judgements);
void judgements_add(Judgements *judgements, const Judgement *judgement);

size_t judgements_count(const Judgements *judgements);
/* Changes with each line. It is 0 with none. */
uint64_t judgements_digest(const Judgements *judgements);
/* By a capture's id or an answer's digest, the oldest first. */
JudgementList judgements_of(const Judgements *judgements, const char *key);
/* The latest opinion of a subject, and in `from`, unless that is NULL, the line that holds it. NULL
 * when there is none. */
const Opinion *judgement_list_find(JudgementList list, const char *subject_id,
                                   const Judgement **from);
