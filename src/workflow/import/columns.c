#include "workflow/import/columns.h"

#include "base/fold.h"
#include "base/table/sheet_header.h"
#include "base/text.h"
#include "workflow/setup/question_list.h"

enum { TITLES_SHOWN = 20 };

static const struct {
    const char *name;
    const char *panel_column; /* whose titles come before `words` */
    const char *words;
} FIELDS[COLUMNS] = {
    {"question", "question", "|user|user message|input|"},
    {"answer", NULL,
     "|answer|response|answer text|answertext|response text|responsetext|full response|"
     "full answer|ai response|ai answer|llm response|model response|raw response|assistant|reply|"
     "completion|output|reponse|antwort|respuesta|risposta|resposta|content|text|"},
    {"time", NULL,
     "|timestamp|datetime|date time|observed at|observedat|collected at|collectedat|executed at|"
     "run at|run date|created at|createdat|date|created|day|time|horodatage|datum|fecha|"},
    {"engine", NULL,
     "|engine|ai engine|answer engine|platform|ai platform|llm|surface|provider|service|"
     "assistant name|moteur|plateforme|plattform|plataforma|model|ai model|model name|modele|"},
    {"sources", NULL,
     "|sources|source urls|sourceurls|citation urls|cited urls|cited sources|cited pages|"
     "citations|sources found|references|links|urls|quellen|fuentes|"},
    {"model", NULL, "|model version|model name|modelname|model id|model|ai model|modele|modell|"},
    {"topic", "cohort", "|intent|"},
    {"tags", "tags", "|"},
    {"country", "market", "|location|"},
    {"language", "language", "|"},
    {"session", NULL,
     "|session|session number|sessionnumber|run number|run|repeat|repetition|iteration|"},
};

/* Titles that only Profound's and Peec's exports have. */
#define PUBLIC_PAGE_TITLES "|normalized mentions|content in chat|"

/* A title is matched without a closing note in brackets. */
static const char *words_of_title(const char *title, Arena *arena) {
    g_autofree char *bare = g_strndup(title, strcspn(title, "(["));
    g_autofree char *whole = fold_text(title), *start = fold_text(bare);
    return arena_printf(arena, "|%s|%s|", whole, *start ? start : whole);
}

static bool map_field(ColumnRules *rules, const char *pair, Check *check) {
    const char *equals = strchr(pair, '=');
    TextList names = {0};
    for (Column column = 0; column < COLUMNS; column++) {
        const char *name = *LIST_ADD(check->arena, names) = FIELDS[column].name;
        if (!equals || (size_t)(equals - pair) != strlen(name) ||
            g_ascii_strncasecmp(pair, name, strlen(name)) != 0)
            continue;
        rules->mapped[column] = equals + 1;
        rules->columns[column].words = equals[1] ? words_of_title(equals + 1, check->arena) : "|";
        return true;
    }
    g_autofree char *all = text_list_join(names, ", ");
    return problems_add(check->problems, RULE_USAGE, AT_FIELD("map"),
                        "%s is not a field and a column.\nWrite it like " NAME_FIELD_AS(
                            "map", "answer=Reply") ". The fields are %s.",
                        QUOTE(pair), all);
}

bool column_rules_make(ColumnRules *rules, TextList map, Check *check) {
    for (Column column = 0; column < COLUMNS; column++) {
        const char *shared = FIELDS[column].panel_column;
        rules->columns[column] = (SheetColumn){
            FIELDS[column].name,
            arena_printf(check->arena, "%s%s", shared ? question_list_titles(shared) : "",
                         FIELDS[column].words + (shared != NULL))};
    }
    bool is_sound = true;
    FOR_EACH (pair, map)
        is_sound &= map_field(rules, *pair, check);
    return is_sound;
}

static bool is_numbered_source(const char *title) {
    g_autofree char *folded = fold_text(title);
    size_t length = strcspn(folded, "0123456789");
    if (!folded[length] || folded[length + strspn(folded + length, "0123456789")])
        return false;
    folded[length] = '\0';
    return sheet_find_word("|citation|source|citation url|source url|", folded) != NULL;
}

/* A column holds one field, so "model" is the engine only in a table that has no other. */
static ptrdiff_t take_column(const SheetColumn *column, CsvRow *free_titles) {
    ptrdiff_t position = header_find_column(column, free_titles, NULL);
    if (position >= 0)
        free_titles->cells.items[position] = "";
    return position;
}

Layout *layout_find(const ColumnRules *rules, TextList titles, Arena *arena) {
    Layout *layout = ARENA_NEW(arena, Layout, 1);
    layout->titles = titles;
    memcpy(layout->fixed, rules->fixed, sizeof layout->fixed);
    CsvRow all = {titles}, free_titles = row_copy(&all, arena);
    for (Column column = 0; column < COLUMNS; column++) {
        ptrdiff_t position =
            rules->mapped[column] ? header_find_column(&rules->columns[column], &all, NULL) : -1;
        layout->positions[column] = position;
        if (position >= 0 && column != COLUMN_SOURCES)
            free_titles.cells.items[position] = "";
    }
    for (Column column = 0; column < COLUMNS; column++)
        if (!rules->mapped[column])
            layout->positions[column] = take_column(&rules->columns[column], &free_titles);
    for (size_t i = 0; i < titles.count; i++) {
        layout->is_of_public_pages |= sheet_find_word(PUBLIC_PAGE_TITLES, titles.items[i]) != NULL;
        if (!rules->mapped[COLUMN_SOURCES] && is_numbered_source(titles.items[i]))
            *LIST_ADD(arena, layout->numbered_sources) = i;
    }
    if (layout->numbered_sources.count)
        layout->positions[COLUMN_SOURCES] = -1;
    return layout;
}

static const char *list_titles(TextList titles, Arena *arena) {
    TextList shown = {0};
    FOR_EACH (title, titles)
        if (**title && shown.count < TITLES_SHOWN)
            *LIST_ADD(arena, shown) = arena_strdup(arena, QUOTE(text_shorten(*title, 30, arena)));
    return arena_take(arena, text_list_join(shown, ", "));
}

static const char *other_remedy(Column column) {
    if (column == COLUMN_TIME)
        return " If all rows are of one day, give " NAME_FIELD_AS("at", "DAY") ".";
    if (column == COLUMN_ENGINE)
        return " If all rows are of one engine, give " NAME_FIELD_AS("surface", "ENGINE") ".";
    return column == COLUMN_ANSWER ? " An export of scores alone cannot be brought in." : "";
}

bool layout_check(const Layout *layout, const ColumnRules *rules, Check *check) {
    size_t errors = check->errors;
    FOR_EACH (title, layout->titles)
        *LIST_ADD(check->arena, *rules->titles) = arena_strdup(check->arena, *title);
    for (Column column = 0; column < COLUMNS; column++) {
        const char *name = FIELDS[column].name, *mapped = rules->mapped[column];
        if (layout->positions[column] >= 0)
            continue;
        if (mapped && *mapped)
            check_report(check, RULE_SHEET_FORMAT, NULL,
                         "There is no column %s for the %s. The columns are %s.\n%s"
                         "Correct the " NAME_FIELD("map") ".",
                         QUOTE(mapped), name, list_titles(layout->titles, check->arena),
                         DID_YOU_MEAN(mapped, layout->titles));
        else if (column <= COLUMN_ENGINE && !layout->fixed[column])
            check_report(check, RULE_SHEET_FORMAT, NULL,
                         "No column is known to hold the %s, among %s.\n"
                         "Name it with " NAME_FIELD_AS("map", "%s=COLUMN") ".%s",
                         name, list_titles(layout->titles, check->arena), name,
                         other_remedy(column));
    }
    return check->errors == errors;
}

bool layout_reads(const Layout *layout, size_t position) {
    bool reads = false;
    for (Column column = 0; column < COLUMNS; column++)
        reads |= layout->positions[column] == (ptrdiff_t)position;
    FOR_EACH (source, layout->numbered_sources)
        reads |= *source == position;
    return reads;
}
