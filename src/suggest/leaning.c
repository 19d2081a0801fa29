#include "suggest/leaning.h"

enum { NEGATION_REACH = 4 };

bool word_is_negated(const Word *word, const Word *first) {
    for (int i = 0; i < NEGATION_REACH && word > first && word->gap <= GAP_SPACE; i++) {
        word--;
        if (word->cues & (CUE(BUT) | CUE(AND)))
            return false;
        if (word->cues & CUE(NOT))
            return true;
    }
    return false;
}

/* French puts the negation after the verb. */
static bool is_denied(const Word *word, Words within) {
    return word_is_negated(word, within.first) ||
           ((word->cues & CUE(OFFER)) && word[1].gap == GAP_SPACE && (word[1].cues & CUE(NOT)));
}

Leaning leaning_of(Words words) {
    Leaning leaning = {0};
    FOR_WORDS (word, words) {
        if (!(word->cues & (FAVOUR | CUE(REJECT) | CUE(FAULT))))
            continue;
        bool denied = is_denied(word, words);
        if (word->cues & CUE(REJECT))
            leaning.rejects |= !denied;
        else if (word->cues & CUE(FAULT))
            leaning.faults |= !denied;
        else if (denied)
            leaning.faults = true;
        else
            leaning.favours = true;
    }
    return leaning;
}
