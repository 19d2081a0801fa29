#include "suggest/gist_words.h"

#include "base/embedded.h"

#include <pthread.h>
#include <stdlib.h>

enum { PHRASE_BYTES_MAX = 32 };

static const char *const SENSE_NAMES[SENSES] = {"currency", "percent", "times",  "number", "period",
                                                "bound",    "not",     "price",  "same",   "idle",
                                                "region",   "label",   "pronoun"};

static GHashTable *phrases;

static void add_line(const char *line, Sense sense) {
    char *rest = NULL;
    long value = strtol(line + strlen(SENSE_NAMES[sense]), &rest, 10);
    g_auto(GStrv) listed = g_strsplit(rest + strlen(": "), ", ", -1);
    for (char **phrase = listed; *phrase; phrase++) {
        Senses *senses = g_hash_table_lookup(phrases, *phrase);
        if (!senses) {
            senses = g_new0(Senses, 1);
            senses->words = strpbrk(*phrase + 1, " $") ? 2 : 1;
            g_hash_table_insert(phrases, g_strdup(*phrase), senses);
        }
        senses->values[sense] = (int32_t)value;
    }
}

static void load(void) {
    phrases = g_hash_table_new(g_str_hash, g_str_equal);
    g_auto(GStrv) lines = g_strsplit(embedded_text("gist-words.txt"), "\n", -1);
    for (char **line = lines; *line; line++)
        for (Sense sense = 0; sense < SENSES; sense++)
            if (g_str_has_prefix(*line, SENSE_NAMES[sense]))
                add_line(*line, sense);
}

const Senses *senses_at(const Word *word, const Word *end) {
    static const Senses NONE = {.words = 1};
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (word >= end || word->length >= PHRASE_BYTES_MAX)
        return &NONE;
    char key[2 * PHRASE_BYTES_MAX + 1] = "";
    memcpy(key, word->folded, word->length);
    const Senses *single = g_hash_table_lookup(phrases, key);
    const Senses *pair = NULL;
    const Word *next = word + 1;
    if (next < end && next->gap <= GAP_SPACE && next->length < PHRASE_BYTES_MAX) {
        key[word->length] = ' ';
        memcpy(key + word->length + (next->start > word->end), next->folded, next->length);
        pair = g_hash_table_lookup(phrases, key);
    }
    return pair && pair->words == 2 ? pair : single ? single : &NONE;
}
