#include "base/os/env_file.h"

#include "base/encoding.h"
#include "base/text.h"

static const char *skip_blanks(const char *at) {
    return at + strspn(at, " \t");
}

static const char *skip_keyword(const char *at) {
    static const char *const KEYWORDS[] = {"export ", "export\t", "set ", "$env:"};
    for (size_t i = 0; i < G_N_ELEMENTS(KEYWORDS); i++)
        if (g_ascii_strncasecmp(at, KEYWORDS[i], strlen(KEYWORDS[i])) == 0)
            return skip_blanks(at + strlen(KEYWORDS[i]));
    return at;
}

/* Moves `*at` to the value's last line: one in quotes may span several. */
static char *read_value(const char **at) {
    /* A word processor turns straight quotes into curly ones. */
    static const char *const QUOTES[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    const char *start = skip_blanks(*at);
    for (size_t i = 0; i < G_N_ELEMENTS(QUOTES); i++) {
        size_t size = strlen(QUOTES[i][0]);
        if (strncmp(start, QUOTES[i][0], size) != 0)
            continue;
        const char *end = strstr(start + size, QUOTES[i][1]);
        while (i == 0 && end && end[-1] == '\\')
            end = strchr(end + 1, '"');
        *at = end ? end : start;
        return end ? g_strndup(start + size, (size_t)(end - start) - size) : NULL;
    }
    const char *end = start;
    while (*end && *end != '\n' && !(*end == '#' && g_ascii_isspace(end[-1])))
        end++;
    return g_strchomp(g_strndup(start, (size_t)(end - start)));
}

static bool read_variable(const char **at, GHashTable *variables) {
    const char *name = skip_keyword(*at);
    size_t length = strspn(name, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.-");
    const char *sign = skip_blanks(name + length);
    if (!length || *sign != '=')
        return false;
    *at = sign + 1;
    char *value = read_value(at);
    if (value)
        g_hash_table_insert(variables, g_strndup(name, length), value);
    return value != NULL;
}

static size_t line_of(const char *text, const char *at) {
    size_t line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

size_t env_file_parse(const char *bytes, size_t length, GHashTable *variables) {
    g_autoptr(GString) text = encoding_decode(bytes, length);
    if (!strchr(text->str, '\n'))
        g_strdelimit(text->str, "\r", '\n');
    for (const char *at = text->str; *(at += strspn(at, " \t\r\n")); at += strcspn(at, "\n"))
        if (*at != '#' && !read_variable(&at, variables))
            return line_of(text->str, at);
    return 0;
}
