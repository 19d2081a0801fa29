/* Tells the language of a text, with CLD2 behind a C interface. Homebrew has no CLD2, and a build
 * without it is unsure of every text. */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const char *code; /* like "de", for the life of the program; NULL when there is no telling */
    bool is_sure;     /* false for a best effort on too little text */
} LanguageGuess;

LanguageGuess language_guess(const char *text);

#ifdef __cplusplus
}
#endif
