#include "render/report/tone_words.h"

#include "base/language.h"

const char *tone_title(Tone tone) {
    static const char *const TITLES[] = {
        [TONE_POSITIVE] = TR_LATER("Positive"),
        [TONE_NEUTRAL] = TR_LATER("Neutral"),
        [TONE_MIXED] = TR_LATER("Mixed"),
        [TONE_NEGATIVE] = TR_LATER("Negative"),
    };
    return TR(TITLES[tone]);
}

const char *reason_title(ReasonTopic topic) {
    static const char *const TITLES[REASON_TOPIC_COUNT] = {
        [REASON_PRICE] = TR_LATER("Price"),
        [REASON_EASE] = TR_LATER("Ease of use"),
        [REASON_SUPPORT] = TR_LATER("Support"),
        [REASON_FEATURES] = TR_LATER("Features"),
        [REASON_QUALITY] = TR_LATER("Quality"),
        [REASON_SPEED] = TR_LATER("Speed"),
        [REASON_TRUST] = TR_LATER("Trust"),
        [REASON_REPUTATION] = TR_LATER("Reputation"),
        [REASON_AVAILABILITY] = TR_LATER("Availability"),
        [REASON_FIT] = TR_LATER("Fit for the need"),
        [REASON_OTHER] = TR_LATER("Other reasons"),
    };
    return TR(TITLES[topic]);
}
