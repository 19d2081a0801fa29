/* The words and phrases that signal something, from data/cues/LANGUAGE.txt, where each kind is a
 * section that says what it is for. */
#pragma once

#include "suggest/words.h"

// clang-format off
#define CUE_KINDS(X)                                                                    \
    X(COMMON) X(DETERMINER) X(AND) X(VERB)                                              \
    X(OFFER) X(TAKE) X(PRAISE) X(OPTION) X(NEED) X(EXAMPLE) X(PROVIDES) X(RENAMED)      \
    X(AVOID) X(REJECT) X(FAULT) X(NOT) X(PARTICLE) X(BUT) X(NEUTRAL)                    \
    X(CONTRAST) X(PLATFORM) X(PREPOSITION) X(OWNER) X(BELONGING) X(REPORTS) X(DETAIL)            \
    X(RANKED) X(TOP) X(UNRANKED) X(STEPS) X(RANK_COLUMN) X(FIRST) X(SECOND) X(THIRD)    \
    X(CLAIM) X(INTERFACE) X(FOOTER) X(QUESTION) X(SOURCES)
// clang-format on

#define CUE_NUMBER(name) CUE_NUMBER_##name,
typedef enum { CUE_KINDS(CUE_NUMBER) CUE_COUNT } Cue;
#define CUE(name) ((CueSet)1 << CUE_NUMBER_##name)

typedef struct Cues Cues;

/* Built at the first call, and kept for the life of the process. Any thread may read them. */
const Cues *cues_shared(void);

/* Gives each word the cues of the longest phrase that it belongs to, in the language that the words
 * seem to be in. `stated` settles a doubt, and may be NULL. False when no file suits them. */
bool cues_mark(const Cues *cues, Words words, const char *stated);
/* The cues that these words have as one phrase, in any language. */
CueSet cues_of_phrase(const Cues *cues, Words words);
