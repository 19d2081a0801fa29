#include "base/language.h"

#include "base/embedded.h"
#include "base/workbench_language.h"

#include <pthread.h>
#include <stdint.h>

/* Made by cmake/translations.cmake, from each catalogue's Plural-Forms. */
size_t language_plural_form(Language language, size_t n);

/* Where a .mo file's header holds its number of messages, and the places of its two tables. */
enum { MO_COUNT = 8, MO_ORIGINALS = 12, MO_TRANSLATIONS = 16 };

/* A .mo file puts a message's context, and this byte, before its text. */
#define IN_TEMPLATES "template\4"
#define IN_MESSAGES "message\4"
#define IN_SCRIPTS "script\4"

static _Thread_local Language in_use;
/* For each language, a table from the English text, or its singular, to the translation. That is
 * its plural forms in order, each closed by a NUL; msgfmt has checked that all are there. */
static GPtrArray *catalogues;
/* For each language, an array of Translation. */
static GPtrArray *formats;

static uint32_t number_at(const char *mo, size_t offset) {
    uint32_t number = 0;
    memcpy(&number, mo + offset, sizeof number);
    return GUINT32_FROM_LE(number);
}

/* A row of either table is two numbers: a text's length, then its place. */
static char *text_at(const char *mo, size_t table, size_t row) {
    return (char *)mo + number_at(mo, number_at(mo, table) + row * 8 + 4);
}

static const char *find_catalogue(const char *folder, Language language) {
    g_autofree char *name = g_strdup_printf("languages/%s%s.mo", folder, LANGUAGE_NAMES[language]);
    return embedded_text(name);
}

/* Row 0 is the catalogue's header. */
static void add_texts(GHashTable *catalogue, const char *mo) {
    for (size_t row = 1; mo && row < number_at(mo, MO_COUNT); row++)
        g_hash_table_insert(catalogue, text_at(mo, MO_ORIGINALS, row),
                            text_at(mo, MO_TRANSLATIONS, row));
}

static GArray *formats_in(const char *mo) {
    GArray *found = g_array_new(FALSE, FALSE, sizeof(Translation));
    for (size_t row = 1; mo && row < number_at(mo, MO_COUNT); row++) {
        const char *key = text_at(mo, MO_ORIGINALS, row);
        if (g_str_has_prefix(key, IN_MESSAGES))
            g_array_append_vals(
                found, &(Translation){key + strlen(IN_MESSAGES), text_at(mo, MO_TRANSLATIONS, row)},
                1);
    }
    return found;
}

static void load_catalogues(void) {
    catalogues = g_ptr_array_new();
    formats = g_ptr_array_new();
    for (Language language = 0; LANGUAGE_NAMES[language]; language++) {
        GHashTable *catalogue = g_hash_table_new(g_str_hash, g_str_equal);
        add_texts(catalogue, find_catalogue("workbench/", language));
        add_texts(catalogue, find_catalogue("", language));
        g_ptr_array_add(catalogues, catalogue);
        g_ptr_array_add(formats, formats_in(find_catalogue("workbench/", language)));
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

bool language_has_workbench(Language language) {
    return language == LANGUAGE_ENGLISH || find_catalogue("workbench/", language);
}

/* The catalogue has each run of white space as one space, so a template may wrap its lines. */
const char *language_translate_fragment(const char *english, size_t length) {
    if (in_use == LANGUAGE_ENGLISH)
        return NULL;
    g_autoptr(GString) key = g_string_new(IN_TEMPLATES);
    for (size_t i = 0; i < length; i++)
        if (!g_ascii_isspace(english[i]))
            g_string_append_c(key, english[i]);
        else if (key->str[key->len - 1] != ' ')
            g_string_append_c(key, ' ');
    return look_up(key->str);
}

json_t *language_script_texts(void) {
    json_t *texts = json_object();
    if (in_use == LANGUAGE_ENGLISH)
        return texts;
    GHashTableIter each;
    g_hash_table_iter_init(&each, catalogues->pdata[in_use]);
    for (void *key, *own; g_hash_table_iter_next(&each, &key, &own);)
        if (g_str_has_prefix(key, IN_SCRIPTS))
            json_object_set_new(texts, (char *)key + strlen(IN_SCRIPTS), json_string(own));
    return texts;
}

Translations language_formats(void) {
    if (in_use == LANGUAGE_ENGLISH)
        return (Translations){0};
    const GArray *found = formats->pdata[in_use];
    return (Translations){(const Translation *)(void *)found->data, found->len};
}
