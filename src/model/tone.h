/* How an answer speaks of a brand, and the reasons that it gives. The rules never judge either. */
#pragma once

#include "base/list.h"

typedef enum { TONE_UNKNOWN, TONE_POSITIVE, TONE_NEUTRAL, TONE_MIXED, TONE_NEGATIVE } Tone;

typedef enum {
    REASON_PRICE,
    REASON_EASE,
    REASON_SUPPORT,
    REASON_FEATURES,
    REASON_QUALITY,
    REASON_SPEED,
    REASON_TRUST,
    REASON_REPUTATION,
    REASON_AVAILABILITY,
    REASON_FIT,
    REASON_OTHER,
    REASON_TOPIC_COUNT,
} ReasonTopic;

/* As journals and JSON spell them, each ending in NULL. TONE_NAMES starts at TONE_POSITIVE. */
extern const char *const TONE_NAMES[];
extern const char *const REASON_TOPIC_NAMES[];

typedef struct {
    ReasonTopic topic;
    bool in_favour;
    const char *quote; /* an exact extract of the answer */
} Reason;

typedef LIST_OF(Reason) Reasons;
