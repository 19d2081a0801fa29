#include "model/tone.h"

const char *const TONE_NAMES[] = {"positive", "neutral", "mixed", "negative", NULL};

const char *const REASON_TOPIC_NAMES[] = {
    "price", "ease",       "support",      "features", "quality", "speed",
    "trust", "reputation", "availability", "fit",      "other",   NULL,
};
