/* The workbench's own texts, which are in po/workbench/CODE.po. A language may have reports and no
 * workbench. TR finds these texts too; those of templates and scripts are kept apart from the
 * code's, since they have other placeholders. */
#pragma once

#include "base/language.h"
#include "base/list.h"

#include <jansson.h>

bool language_has_workbench(Language language);

/* In this thread's language, the text between a template's [[ and ]]. NULL where English stands. */
const char *language_translate_fragment(const char *english, size_t length);

/* In this thread's language, an object from each English text of the scripts to its translation. */
json_t *language_script_texts(void);

typedef struct {
    const char *english;
    const char *own;
} Translation;
typedef LIST_OF(const Translation) Translations;

/* In this thread's language, the formats that base/phrase.h looks among. None for English. */
Translations language_formats(void);
