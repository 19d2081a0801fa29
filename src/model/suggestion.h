/* What the labeller makes of an answer. It is never a review. */
#pragma once

#include "base/span.h"
#include "model/tone.h"

#include <stdint.h>

typedef struct {
    bool mentioned;
    bool recommended;
    TextList citation_urls;
    bool explicitly_ordered;
    int64_t subject_position; /* from 1; 0 for none */
    int64_t list_length;      /* 0 for none */
    bool sure;                /* false where a reviewer should look first */

    Spans mentions;        /* each time the company is named, in order */
    Spans recommendations; /* the passages that offer it */
    Spans order_cues;      /* what says or shows that the list is ranked */
    TextList claims; /* sentences about it that look checkable: exact extracts of the raw text */

    /* Only a judge gives these. */
    Tone tone;
    const char *tone_quote; /* an exact extract of the raw text, or NULL */
    Reasons reasons;
    const char *judge; /* the model that gave its opinion of this subject, or NULL */
    bool disputed;     /* it and the rules disagree */
    bool rules_mentioned, rules_recommended; /* with a judge: what the rules alone suggest */
    bool judge_mentioned, judge_recommended; /* and what it says, or where it is silent the rules */
} Suggestion;

typedef struct {
    const char *visible;          /* what the spans refer to: the `text` of markdown_parse */
    LIST_OF(Suggestion) subjects; /* one for each subject of the roster, in its order */
} Suggestions;
