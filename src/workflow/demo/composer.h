/* Writes text from the templates in data/demo/.
 *
 * In a template, {a|b} is one of its alternatives, and {name} is the template of that name in the
 * first scope that has it. Where that is a list, one entry is drawn. An object is a template, as
 * its "text", with notes on it. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* In the order in which they are searched. */
typedef enum { WORDS_BRAND, WORDS_TOPIC, WORDS_ENGINE, WORDS_COMMON, WORDS_SCOPES } WordsScope;

typedef struct {
    const json_t *scopes[WORDS_SCOPES]; /* any may be NULL */
    GRand *rng;
    GString *text;
    /* Writes a name that no scope has. */
    void (*write_other)(const char *name, void *context);
    /* Told of each template with notes, once it is written from `start` to the end of the text. */
    void (*take_notes)(const json_t *notes, size_t start, void *context);
    void *context;
} Composer;

/* Appends what {name} stands for. */
void composer_write(Composer *composer, const char *name);
/* A text itself, or one entry of a list of texts. */
const char *composer_draw(const json_t *texts, GRand *rng);
