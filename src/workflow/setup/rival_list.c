#include "workflow/setup/rival_list.h"

#include "base/link.h"
#include "base/table/sheet.h"
#include "base/text.h"
#include "suggest/name_forms.h"

#include <stdlib.h>

#define BULLET "^(?:[-*+]\\s+|[•◦▪‣·●○■–—]\\s*|#\\d{1,3}\\s+|\\(?\\d{1,3}[.):](?:\\s+|(?=\\p{Lu})))"
#define BETWEEN_CELLS \
    "[\\t,;|()\\[\\]<>\"*]|\\s[-–—/=→]+\\s|:(?:\\s|$|(?=[^\\s,;/]+\\.\\p{L}|https?:))"

#define ALIAS_TITLES "|alias|aliases|other names|also known as|autres noms|"
#define TITLES                                                                                    \
    "|name|names|nom|noms|brand|brands|brand name|marque|marques|company|companies|company name|" \
    "entreprise|societe|rival|rivals|competitor|competitors|competitor name|concurrent|"          \
    "concurrents|site|sites|website|websites|web site|site web|url|urls|domain|domains|domaine|"  \
    "link|lien|no|n|rank|rang|notes" ALIAS_TITLES
#define JOINING_WORDS "|and|or|et|ou|also|"

static const Member MEMBERS[] = {
    MEMBER(ListedRival, name, "name", &TEXT_SHAPE, "the rival's name"),
    MEMBER(ListedRival, sites, "sites", &TEXTS_SHAPE, "its site, then others", .optional = true),
    MEMBER(ListedRival, aliases, "aliases", &TEXTS_SHAPE, "its other names", .optional = true),
};
const Shape LISTED_RIVAL_SHAPE = {OBJECT_OF(ListedRival, MEMBERS)};

typedef struct {
    const char *text;
    const char *host; /* NULL unless it reads as a site */
    bool opens_cell;
} Word;

typedef LIST_OF(Word) Words;

typedef struct {
    ListedRivals rivals;
    size_t first_of_line; /* the position of the first rival that this line gives */
    TextList texts;       /* the cells of words since the last site */
    bool has_alias_column;
    long number; /* that the next line of a numbered list starts with */
    GRegex *bullet, *between_cells;
    Check *check;
} Reader;

static bool holds(const char *text, gboolean (*is_wanted)(gunichar)) {
    while (*text)
        if (is_wanted(text_next(&text)))
            return true;
    return false;
}

static const char *after_scheme(const char *word) {
    return url_parse_web(word, NULL) ? strstr(word, "//") + 2 : word;
}

static const char *host_of(const char *word, Arena *arena) {
    const char *start = after_scheme(word);
    Host host;
    if (!domain_parse(arena_strndup(arena, start, strcspn(start, "/?#")), &host))
        return NULL;
    const char *ending = strrchr(host.name, '.') + 1;
    return g_ascii_isalpha(ending[0]) && ending[1] ? arena_strdup(arena, host.name) : NULL;
}

static Words split_words(const Reader *reader, const char *line) {
    Arena *arena = reader->check->arena;
    g_autofree char *bare = g_regex_replace_literal(reader->bullet, line, -1, 0, "", 0, NULL);
    g_auto(GStrv) cells = g_regex_split(reader->between_cells, bare, 0);
    Words words = {0};
    for (char **cell = cells; *cell; cell++) {
        TextList parts = {0};
        g_auto(GStrv) split = g_strsplit(cell_trim(*cell, strlen(*cell), arena), " ", -1);
        for (char **part = split; *part; part++)
            if (**part && holds(*cell, g_unichar_isalnum))
                *LIST_ADD(arena, parts) = arena_strdup(arena, *part);
        FOR_EACH (part, parts)
            *LIST_ADD(arena, words) = (Word){*part, host_of(*part, arena), part == parts.items};
    }
    return words;
}

/* "Monday.com" is a name where a site follows it. */
static void find_name_like_site(Words words) {
    Word *first = words.items;
    while (first < words.items + words.count && !holds(first->text, g_unichar_isalpha))
        first++;
    for (const Word *later = first + 1; later < words.items + words.count; later++) {
        if (!first->host || !later->host || strchr(first->text, '/'))
            continue;
        if (text_equal(first->host, later->host) || holds(first->text, g_unichar_isupper) ||
            (!first[1].opens_cell && !first[1].host))
            first->host = NULL;
    }
}

static void leave_out(const Reader *reader, const char *text, const char *rival) {
    check_report(reader->check, RULE_LIKELY_SLIP, NULL,
                 "%s, beside %s, is left out.\nIf it is another name of that rival, add it as one.",
                 QUOTE(text), QUOTE(rival));
}

static bool is_lone_number(const char *word) {
    return *word && !holds(word, g_unichar_isalpha) && holds(word, g_unichar_isdigit);
}

/* The 3 of "3 Kestwick" is its place in a list, and that of "3 Suisses" is in its site. */
static void check_number_in_name(const Reader *reader, const ListedRival *rival) {
    g_auto(GStrv) words = g_strsplit(rival->name, " ", -1);
    for (char **word = words; *word; word++)
        if (is_lone_number(*word) && !(rival->sites.count && strstr(rival->sites.items[0], *word)))
            check_report(reader->check, RULE_LIKELY_SLIP, NULL,
                         "The number in %s is taken to be part of the name.\n"
                         "If answers would not write it, remove it.",
                         QUOTE(rival->name));
}

static ListedRival *add_rival(Reader *reader) {
    ListedRival *rival = LIST_ADD(reader->check->arena, reader->rivals);
    rival->line = reader->check->place.line;
    return rival;
}

static ListedRival *rival_of_line(const Reader *reader) {
    return reader->rivals.count > reader->first_of_line
               ? &reader->rivals.items[reader->rivals.count - 1]
               : NULL;
}

/* Gives the rival the cells that wait: its name, unless it has one, and then other names. */
static void take_texts(Reader *reader, ListedRival *rival) {
    bool is_after_site = rival->name != NULL;
    FOR_EACH (text, reader->texts) {
        if (!rival->name) {
            rival->name = *text;
        } else if (is_lone_number(*text) || (is_after_site && !reader->has_alias_column)) {
            leave_out(reader, *text, rival->name);
        } else {
            *LIST_ADD(reader->check->arena, rival->aliases) = *text;
            if (!reader->has_alias_column)
                check_report(reader->check, RULE_LIKELY_SLIP, NULL,
                             "%s is taken to be another name of %s.\n"
                             "If it is another rival, give it a line and a site of its own.",
                             QUOTE(*text), QUOTE(rival->name));
        }
    }
    reader->texts = (TextList){0};
}

static bool share_a_name(const char *host, const char *other) {
    const char *site = host_site(host);
    return strncmp(site, host_site(other), strcspn(site, ".") + 1) == 0;
}

static bool has_name_waiting(const Reader *reader) {
    FOR_EACH (text, reader->texts)
        if (!is_lone_number(*text))
            return true;
    return false;
}

static void take_site(Reader *reader, const Word *word) {
    ListedRival *rival = rival_of_line(reader);
    if (rival && !rival->name)
        take_texts(reader, rival);
    bool is_further = rival && !has_name_waiting(reader) &&
                      (rival->name || share_a_name(rival->sites.items[0], word->host));
    if (!is_further)
        rival = add_rival(reader);
    else if (!share_a_name(rival->sites.items[0], word->host))
        check_report(reader->check, RULE_LIKELY_SLIP, NULL,
                     "%s is taken to be a further site of %s.\n"
                     "If it is another rival's, give that one a line of its own.",
                     word->host, QUOTE(rival->name));
    take_texts(reader, rival);
    if (!text_list_has(rival->sites, word->host))
        *LIST_ADD(reader->check->arena, rival->sites) = word->host;
    const char *path = strchr(after_scheme(word->text), '/');
    if (path && path[1])
        check_report(reader->check, RULE_LIKELY_SLIP, NULL,
                     "%s is one page, and a link to any page of %s would count.\n"
                     "Check that the whole site is that rival's.",
                     QUOTE(word->text), word->host);
}

static void end_cell(Reader *reader, GString *cell) {
    Arena *arena = reader->check->arena;
    const char *text = arena_strdup(arena, cell->str);
    g_string_truncate(cell, 0);
    bool follows_text = reader->texts.count > 0, follows_site = rival_of_line(reader) != NULL;
    bool is_place_in_list = !follows_text && !follows_site && is_lone_number(text) &&
                            strlen(text) <= strlen("#100") && !strchr(text, '%');
    if (!*text || is_place_in_list || (follows_site && sheet_find_word(JOINING_WORDS, text)))
        return;
    /* Answers name a company without its legal form. */
    if (!follows_text || !name_is_legal_form(text, arena))
        *LIST_ADD(arena, reader->texts) = text;
}

static bool is_header(Reader *reader, const char *line) {
    bool has_aliases = false, is_titles = true;
    FOR_EACH (text, reader->texts) {
        is_titles &= sheet_find_word(TITLES, *text) != NULL;
        has_aliases |= sheet_find_word(ALIAS_TITLES, *text) != NULL;
    }
    reader->has_alias_column |= has_aliases;
    if (!is_titles && (g_str_has_suffix(line, ":") || *line == '#'))
        check_report(reader->check, RULE_LIKELY_SLIP, NULL,
                     "%s looks like a heading, and is left out.\n"
                     "If it is a rival, write its site after it.",
                     QUOTE(line));
    return is_titles || g_str_has_suffix(line, ":") || *line == '#';
}

static void name_after_site(const Reader *reader, ListedRival *rival) {
    const char *site = host_site(rival->sites.items[0]);
    char *name = arena_strndup(reader->check->arena, site, strcspn(site, "."));
    *name = g_ascii_toupper(*name);
    rival->name = name;
    check_report(reader->check, RULE_LIKELY_SLIP, NULL,
                 "%s has no name, and is taken to be called %s.\n"
                 "Write the name as answers would spell it.",
                 rival->sites.items[0], QUOTE(name));
}

static void end_line(Reader *reader, const char *line) {
    if (rival_of_line(reader)) {
        take_texts(reader, rival_of_line(reader));
    } else if (!is_header(reader, line)) {
        FOR_EACH (text, reader->texts)
            add_rival(reader)->name = *text;
    }
    for (size_t i = reader->first_of_line; i < reader->rivals.count; i++) {
        ListedRival *rival = &reader->rivals.items[i];
        if (!rival->name)
            name_after_site(reader, rival);
        check_number_in_name(reader, rival);
    }
    if (reader->rivals.count > reader->first_of_line + 1)
        check_report(reader->check, RULE_LIKELY_SLIP, NULL,
                     "%s is taken to list several rivals.\nCheck their names and their sites.",
                     QUOTE(line));
}

/* The number that a line starts with, where a space follows it; or 0. */
static long opening_number(const char *line) {
    char *end = NULL;
    long number = g_ascii_isdigit(*line) ? strtol(line, &end, 10) : 0;
    return number && *end == ' ' ? number : 0;
}

static bool is_numbered(char *const *lines) {
    long next = 1;
    for (; *lines; lines++)
        next += opening_number(*lines) == next;
    return next > 2;
}

static void read_line(Reader *reader, const char *line) {
    if (reader->number && opening_number(line) == reader->number) {
        line = strchr(line, ' ') + 1;
        reader->number++;
    }
    reader->first_of_line = reader->rivals.count;
    reader->texts = (TextList){0};
    Words words = split_words(reader, line);
    if (!words.count)
        return;
    find_name_like_site(words);
    g_autoptr(GString) cell = g_string_new("");
    FOR_EACH (word, words) {
        if (word->opens_cell || word->host)
            end_cell(reader, cell);
        if (word->host)
            take_site(reader, word);
        else
            g_string_append_printf(cell, "%s%s", cell->len ? " " : "", word->text);
    }
    end_cell(reader, cell);
    end_line(reader, line);
}

ListedRivals rival_list_read(const char *text, Check *check) {
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_auto(GStrv) lines = g_strsplit(valid, "\n", -1);
    g_autoptr(GRegex) bullet = g_regex_new(BULLET, 0, 0, NULL);
    g_autoptr(GRegex) between_cells = g_regex_new(BETWEEN_CELLS, 0, 0, NULL);
    Reader reader = {.number = is_numbered(lines),
                     .bullet = bullet,
                     .between_cells = between_cells,
                     .check = check};
    for (size_t i = 0; lines[i]; i++) {
        check->place.line = i + 1;
        read_line(&reader, cell_trim(lines[i], strlen(lines[i]), check->arena));
    }
    check->place.line = 0;
    return reader.rivals;
}

bool listed_rival_check(const ListedRival *rival, Check *check) {
    if (text_is_blank(rival->name))
        return check_report(check, RULE_USAGE, NULL, "This rival has no name.\nWrite its name.");
    return rival->sites.count ||
           check_report(
               check, RULE_USAGE, NULL,
               "%s has no site.\nWrite its site, like ledgerlark.example, or leave it out.",
               QUOTE(rival->name));
}
