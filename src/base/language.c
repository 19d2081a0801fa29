#include "base/language.h"

#include "base/embedded.h"

#include <pthread.h>
#include <stdint.h>

/* Made by cmake/translations.cmake, from each catalogue's Plural-Forms. */
size_t language_plural_form(Language language, size_t n);

/* Where a .mo file's header holds its number of messages, and the places of its two tables. */
enum { MO_COUNT = 8, MO_ORIGINALS = 12, MO_TRANSLATIONS = 16 };

static _Thread_local Language in_use;
/* For each language, a table from the English text, or its singular, to the translation. That is
 * its plural forms in order, each closed by a NUL; msgfmt has checked that all are there. */
static GPtrArray *catalogues;

static uint32_t number_at(const char *mo, size_t offset) {
    uint32_t number = 0;
    memcpy(&number, mo + offset, sizeof number);
    return GUINT32_FROM_LE(number);
}

/* A row of either table is two numbers: a text's length, then its place. */
static char *text_at(const char *mo, size_t table, size_t row) {
    return (char *)mo + number_at(mo, number_at(mo, table) + row * 8 + 4);
}

static void load_catalogues(void) {
    catalogues = g_ptr_array_new();
    for (const char *const *code = LANGUAGE_NAMES; *code; code++) {
        g_autofree char *name = g_strdup_printf("languages/%s.mo", *code);
        const char *mo = embedded_text(name);
        GHashTable *catalogue = g_hash_table_new(g_str_hash, g_str_equal);
        /* Row 0 is the catalogue's header. */
        for (size_t row = 1; mo && row < number_at(mo, MO_COUNT); row++)
            g_hash_table_insert(catalogue, text_at(mo, MO_ORIGINALS, row),
                                text_at(mo, MO_TRANSLATIONS, row));
        g_ptr_array_add(catalogues, catalogue);
    }
}

Language language_named(const char *code) {
    for (Language language = 0; code && LANGUAGE_NAMES[language]; language++)
        if (strcmp(code, LANGUAGE_NAMES[language]) == 0)
            return language;
    return LANGUAGE_ENGLISH;
}

void language_use(Language language) {
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    if (language != LANGUAGE_ENGLISH)
        pthread_once(&loaded, load_catalogues);
    in_use = language;
}

Language language_in_use(void) {
    return in_use;
}

static const char *look_up(const char *english) {
    return in_use == LANGUAGE_ENGLISH ? NULL
                                      : g_hash_table_lookup(catalogues->pdata[in_use], english);
}

const char *language_translate(const char *english) {
    const char *own = look_up(english);
    return own ? own : english;
}

const char *language_translate_plural(const char *one, const char *many, size_t count) {
    const char *own = look_up(one);
    if (!own)
        return count == 1 ? one : many;
    for (size_t form = language_plural_form(in_use, count); form > 0; form--)
        own += strlen(own) + 1;
    return own;
}
