#include "base/language.h"

#include "base/embedded.h"

#include <jansson.h>
#include <pthread.h>

const char *const LANGUAGE_NAMES[] = {"en", "fr", NULL};

static const struct {
    const char *digit_separator;
    bool zero_is_singular;
    bool noun_leads;
} HABITS[LANGUAGE_COUNT] = {
    [LANGUAGE_ENGLISH] = {","},
    [LANGUAGE_FRENCH] = {"\u202f", true, true},
};

static _Thread_local Language in_use;
static json_t *wordings[LANGUAGE_COUNT];

static void load_wordings(void) {
    for (Language language = LANGUAGE_ENGLISH + 1; language < LANGUAGE_COUNT; language++) {
        g_autofree char *name = g_strdup_printf("languages/%s.json", LANGUAGE_NAMES[language]);
        wordings[language] = json_loads(embedded_text(name), 0, NULL);
    }
}

void language_use(Language language) {
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    if (language != LANGUAGE_ENGLISH)
        pthread_once(&loaded, load_wordings);
    in_use = language;
}

Language language_in_use(void) {
    return in_use;
}

const char *language_translate(const char *english) {
    const char *own = json_string_value(json_object_get(wordings[in_use], english));
    return own ? own : english;
}

const char *language_digit_separator(void) {
    return HABITS[in_use].digit_separator;
}

bool language_is_singular(size_t count) {
    return count == 1 || (count == 0 && HABITS[in_use].zero_is_singular);
}

bool language_noun_leads(void) {
    return HABITS[in_use].noun_leads;
}
