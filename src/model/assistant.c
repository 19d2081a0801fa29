#include "model/assistant.h"

#include "base/embedded.h"
#include "base/text.h"

#include <pthread.h>

static Arena *table_arena;
static LIST_OF(Assistant) table;

static void read_line(char *line) {
    char *name = strchr(line, ' ');
    char *spellings = strchr(line, ':');
    *name++ = *spellings++ = '\0';
    Assistant *assistant = LIST_ADD(table_arena, table);
    *assistant = (Assistant){line, name};
    for (char *rest = NULL, *each = strtok_r(spellings, ",", &rest); each;
         each = strtok_r(NULL, ",", &rest))
        *LIST_ADD(table_arena, assistant->spellings) = g_strstrip(each);
}

static void read_table(void) {
    table_arena = arena_new();
    char *text = arena_strdup(table_arena, embedded_text("services/assistants.txt"));
    for (char *rest = NULL, *line = strtok_r(text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest))
        if (*line != '#')
            read_line(line);
}

Assistants assistants_all(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_table);
    return (Assistants){table.items, table.count};
}

static bool is_spelt(const char *source, size_t length, const char *spelling) {
    size_t own = strlen(spelling);
    if (length < own || g_ascii_strncasecmp(source + length - own, spelling, own) != 0)
        return false;
    return length == own || (source[length - own - 1] == '.' && strchr(spelling, '.'));
}

const Assistant *assistant_of_source(const char *source, size_t length) {
    Assistants all = assistants_all();
    FOR_EACH (assistant, all)
        FOR_EACH (spelling, assistant->spellings)
            if (is_spelt(source, length, *spelling))
                return assistant;
    return NULL;
}

const char *assistant_name(const char *id) {
    Assistants all = assistants_all();
    FOR_EACH (assistant, all)
        if (text_equal(assistant->id, id))
            return assistant->name;
    return id;
}
