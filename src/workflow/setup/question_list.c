#include "workflow/setup/question_list.h"

#include "base/fold.h"
#include "base/table/sheet.h"
#include "base/text.h"
#include "model/panel.h"

enum { TITLE_WORDS_MAX = 4 };
enum { QUESTION, ID, FIRST_TRAIT, PERSONA = FIRST_TRAIT + TRAITS, FUNNEL_STAGE, TAGS };

static const SheetColumn COLUMNS[] = {
    {"question",
     "|question|questions|question text|questiontext|prompt|prompts|prompt text|prompttext|query|"
     "queries|query text|querytext|search query|top queries|requete|requetes|texte de la question|"
     "frage|fragen|suchanfrage|pregunta|preguntas|consulta|domanda|pergunta|vraag|text|texte|"
     "libelle|"
     "intitule|keyword|keywords|search term|mot cle|mots cles|palabra clave|"
     "* question|* questions|* prompt|* prompts|* query|* queries|* keyword|"},
    {"id",
     "|id|prompt id|promptid|question id|questionid|query id|queryid|identifiant|ref|reference|"},
    {"cohort",
     "|cohort|cohorte|topic|topics|topic name|theme|thematique|thema|tema|category|categorie|"
     "kategorie|categoria|segment|group|groupe|cluster|cluster name|"},
    {"intent",
     "|intent|intents|intention|intent type|search intent|keyword intent|keyword intents|"
     "query intent|intention de recherche|suchintention|intencion|intencion busqueda|* intent|"},
    {"language", "|language|langue|lang|locale|sprache|idioma|"},
    {"market", "|market|marche|country|country code|pays|region|regions|land|markt|pais|"},
    {"kind", "|kind|subjectkind|subject kind|company type|type de sujet|type d entreprise|"},
    {"persona", "|persona|personas|buyer persona|audience|cible|public|zielgruppe|"},
    {"funnel stage",
     "|funnel stage|funnelstage|funnel|stage|journey stage|buyer stage|buying stage|etape|phase|"},
    {"tags", "|tags|tag|labels|etiquettes|etiquetas|"},
};

#define SAID(field, name, help) \
    MEMBER(Question, field, name, &TEXT_OR_NULL_SHAPE, help, .optional = true)
static const Member MEMBERS[] = {
    MEMBER(Question, text, "question", &TEXT_SHAPE, "its wording"),
    SAID(id, "id", "its id"),
    SAID(traits[TRAIT_COHORT], "topic", "what it is about"),
    SAID(traits[TRAIT_INTENT], "intent", "commercial, informational or identity"),
    SAID(traits[TRAIT_LANGUAGE], "language", "a language's code"),
    SAID(traits[TRAIT_MARKET], "market", "the buyers' country"),
    SAID(traits[TRAIT_KIND], "kind", "the kind of company that it asks for"),
    SAID(persona, "persona", "who asks it"),
    SAID(funnel_stage, "funnelStage", "how near they are to buying"),
    MEMBER(Question, tags, "tags", &TEXTS_SHAPE, "its tags", .optional = true),
};
const Shape QUESTION_SHAPE = {OBJECT_OF(Question, MEMBERS)};

const char *question_list_titles(const char *name) {
    const SheetColumn *column = COLUMNS;
    while (!text_equal(column->name, name))
        column++;
    return column->words;
}

static bool has_letter(const char *text) {
    while (*text)
        if (g_unichar_isalpha(text_next(&text)))
            return true;
    return false;
}

static bool ends_as_question(const char *text) {
    return g_str_has_suffix(text, "?") || g_str_has_suffix(text, "？");
}

/* Markdown's bold, italics or code around all of it. */
static const char *without_emphasis(const char *text, Arena *arena) {
    size_t marks = strspn(text, "*`"), inside = strcspn(text + marks, "*`");
    const char *end = text + marks + inside;
    return marks && inside && strlen(end) == marks && strspn(end, "*`") == marks
               ? arena_strndup(arena, text + marks, inside)
               : text;
}

/* A Markdown link gives its words. */
static const char *without_links(const char *text, Arena *arena) {
    if (!strstr(text, "](http"))
        return text;
    g_autoptr(GRegex) link =
        g_regex_new("\\[([^][]{1,200})\\]\\(https?://[^\\s()]{1,2000}\\)", G_REGEX_RAW, 0, NULL);
    char *plain = g_regex_replace(link, text, -1, 0, "\\1", 0, NULL);
    return plain ? arena_take(arena, plain) : text;
}

static void add_question(QuestionList *list, Question question, Check *check) {
    check->place.line = question.line;
    if (strchr(question.text, '\n'))
        check_report(check, RULE_LIKELY_SLIP, NULL,
                     "%s spans several lines, and is read as one question.\n"
                     "If it is several, give each a row, and remove any stray double quote.",
                     QUOTE(question.text));
    const char *plain = without_links(without_emphasis(question.text, check->arena), check->arena);
    question.text = question_normalize(plain, check->arena);
    for (const char *at = question.text; *at;)
        if (g_unichar_iscntrl(text_next(&at))) {
            check_report(check, RULE_SHEET_VALUE, NULL,
                         "%s holds a control character.\nType the question again.",
                         QUOTE(question.text));
            return;
        }
    *LIST_ADD(check->arena, list->questions) = question;
}

static void note_passed_over(const char *text, size_t line, const char *reason, Check *check) {
    check->place.line = line;
    check_report(check, RULE_LIKELY_SLIP, NULL,
                 "%s %s, and is left out.\nIf it is a question, write it like the others.",
                 QUOTE(text), reason);
}

/* A category beside a topic, say. */
static bool is_further_topic(const Sheet *sheet, size_t position) {
    return sheet->positions[FIRST_TRAIT + TRAIT_COHORT] != (ptrdiff_t)position &&
           sheet_title_fits(sheet, position, FIRST_TRAIT + TRAIT_COHORT);
}

static void note_unread(const Sheet *sheet, Check *check) {
    FOR_EACH (row, sheet->above)
        FOR_EACH (cell, row->cells)
            if (ends_as_question(*cell))
                note_passed_over(*cell, row->line, "is above the header", check);
    check->place.line = sheet->header->line;
    FOR_EACH (title, sheet->header->cells) {
        bool read = false;
        for (size_t i = 0; i < G_N_ELEMENTS(COLUMNS); i++)
            read |= sheet->positions[i] == title - sheet->header->cells.items;
        read |= is_further_topic(sheet, (size_t)(title - sheet->header->cells.items));
        if (!read && has_letter(*title))
            check_report(check, RULE_MEMBER_UNKNOWN, NULL,
                         "The column %s is passed over.\nTo use it, name it id, topic, intent, "
                         "language, market, kind, persona, funnel stage or tags.",
                         QUOTE(*title));
    }
}

/* "Agencies" and "agencies" must not become two cohorts: the first spelling stands for both. */
static const char *first_spelling(GHashTable *seen, int column, const char *value, Arena *arena) {
    g_autofree char *plain = text_normalize(value, G_NORMALIZE_NFKC);
    g_autofree char *lower =
        g_utf8_casefold(plain, (gssize)strlen(plain) - g_str_has_suffix(plain, "."));
    char *key = arena_printf(arena, "%d %s", column, lower);
    if (!g_hash_table_contains(seen, key))
        g_hash_table_insert(seen, key, (char *)value);
    return g_hash_table_lookup(seen, key);
}

typedef struct {
    const Sheet *sheet;
    GHashTable *spellings;
    Check *check;
} TableReader;

static void add_tags(const TableReader *reader, TextList tags, Question *question) {
    Arena *arena = reader->check->arena;
    FOR_EACH (tag, tags)
        *LIST_ADD(arena, question->tags) = first_spelling(reader->spellings, TAGS, *tag, arena);
}

/* The first of the cell's values. The others become tags. */
static const char *read_first(const TableReader *reader, const CsvRow *row, int column,
                              Question *question) {
    Arena *arena = reader->check->arena;
    TextList values = trait_split(sheet_cell(reader->sheet, row, (size_t)column), ";|\n", arena);
    if (!values.count)
        return NULL;
    add_tags(reader, (TextList){values.items + 1, values.count - 1}, question);
    return first_spelling(reader->spellings, column, values.items[0], arena);
}

static void read_sorting(const TableReader *reader, const CsvRow *row, Question *question) {
    const Sheet *sheet = reader->sheet;
    Arena *arena = reader->check->arena;
    const char *topic = read_first(reader, row, FIRST_TRAIT + TRAIT_COHORT, question);
    question->persona = read_first(reader, row, PERSONA, question);
    question->funnel_stage = read_first(reader, row, FUNNEL_STAGE, question);
    question->traits[TRAIT_COHORT] =
        sheet->positions[FIRST_TRAIT + TRAIT_COHORT] < 0 ? question->persona : topic;
    for (size_t i = 0; i < MIN(row->cells.count, sheet->header->cells.count); i++)
        if (is_further_topic(sheet, i))
            add_tags(reader, trait_split(row->cells.items[i], ";|\n", arena), question);
    add_tags(reader, trait_split(sheet_cell(sheet, row, TAGS), ",;|\n", arena), question);
}

/* Each tool has intents of its own. A slip in one of ours is still refused. */
static bool keep_other_intent(const TableReader *reader, const char *cell, Question *question) {
    Check *check = reader->check;
    if (text_nearest(cell, text_list_from(INTENT_NAMES)))
        return false;
    guint known = g_hash_table_size(reader->spellings);
    first_spelling(reader->spellings, FIRST_TRAIT + TRAIT_INTENT, cell, check->arena);
    check->place.line = question->line;
    if (g_hash_table_size(reader->spellings) > known)
        check_report(check, RULE_LIKELY_SLIP, NULL,
                     "The intent %s is not known. It is kept as a tag, and its questions get the "
                     "usual intent.\n%s",
                     QUOTE(cell), trait_remedy(TRAIT_INTENT));
    add_tags(reader, trait_split(cell, ",;|\n", check->arena), question);
    return true;
}

static void read_traits(const TableReader *reader, const CsvRow *row, Question *question) {
    Arena *arena = reader->check->arena;
    for (Trait trait = TRAIT_INTENT; trait < TRAITS; trait++) {
        const char *cell = sheet_cell(reader->sheet, row, FIRST_TRAIT + trait);
        if (!*cell || text_equal(cell, "-") || sheet_find_word("|n a|", cell))
            continue;
        const char *value = trait_parse(trait, cell, arena);
        if (value)
            question->traits[trait] =
                first_spelling(reader->spellings, FIRST_TRAIT + (int)trait, value, arena);
        else if (trait != TRAIT_INTENT || !keep_other_intent(reader, cell, question))
            sheet_refuse_cell(reader->sheet, row, FIRST_TRAIT + trait,
                              arena_printf(arena, "which is unclear.\n%s", trait_remedy(trait)),
                              reader->check);
    }
}

static void read_table(const Sheet *sheet, QuestionList *list, Check *check) {
    g_autoptr(GHashTable) spellings = g_hash_table_new(g_str_hash, g_str_equal);
    TableReader reader = {sheet, spellings, check};
    FOR_EACH (row, sheet->rows) {
        const char *id = sheet_cell(sheet, row, ID);
        Question question = {sheet_cell(sheet, row, QUESTION), *id ? id : NULL, .line = row->line};
        if (row->cells.count == 1 && sheet->positions[QUESTION] > 0) {
            note_passed_over(row->cells.items[0], row->line, "stands outside the table's columns",
                             check);
        } else if (!has_letter(question.text) || question.text[0] == '=' ||
                   sheet_find_word("|name|nom|ref|n a|value|valeur|error|", question.text)) {
            sheet_refuse_cell(sheet, row, QUESTION,
                              "which is no question.\nWrite the question, or delete the row.",
                              check);
        } else {
            read_sorting(&reader, row, &question);
            read_traits(&reader, row, &question);
            if (question.tags.count || sheet->positions[TAGS] >= 0)
                question.tags = text_list_distinct(question.tags, check->arena);
            add_question(list, question, check);
        }
    }
}

/* A bullet, a tick box or a number such as "3.", "(3)" or "Q3:". */
static GRegex *compile_marker(void) {
    return g_regex_new("^(?:[-*+]\\s+(?:\\[[ xX]\\]\\s+)?|[•◦▪‣·●○■–—\\x{F0B7}]\\s*|"
                       "(?:\\(?\\d{1,4}[.)]|Q\\d{1,4}\\s?[.):]|\\d{1,4}\\s[-–])\\s+|\\d{1,4}\\t|"
                       "\\d{1,3}[.)](?=\\p{Lu}))",
                       0, 0, NULL);
}

static const char *skip_marker(const GRegex *marker, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    if (g_regex_match(marker, text, 0, &match))
        g_match_info_fetch_pos(match, 0, NULL, &end);
    return text + end;
}

/* A row's one cell of words. Other cells may hold its number or bullet. */
static const char *only_text(const CsvRow *row, const GRegex *marker, Check *check) {
    const char *text = NULL;
    FOR_EACH (cell, row->cells) {
        if (!has_letter(*cell))
            continue;
        const char *words = skip_marker(marker, *cell);
        if (text || strchr(words, '\t') || strstr(words, "?,") || strstr(words, "?;")) {
            check->place.line = row->line;
            check_report(check, RULE_SHEET_FORMAT, NULL,
                         "The line that starts %s has several columns, but no header names "
                         "one \"question\".\nWrite that title above the questions, and keep "
                         "each value in a column of its own.",
                         QUOTE(text ? text : *cell));
            return NULL;
        }
        text = *cell;
    }
    return text;
}

/* "Buyer questions", or any few words above lines that all end in a question mark. */
static bool is_title(const char *text, size_t others, size_t asked) {
    g_autofree char *folded = fold_text(text);
    g_auto(GStrv) words = g_strsplit(folded, " ", -1);
    bool names_list = false;
    for (char **word = words; *word; word++)
        names_list |= sheet_find_word("|questions|prompts|queries|keywords|requetes|fragen|"
                                      "preguntas|domande|perguntas|vragen|",
                                      *word) != NULL;
    return others && g_strv_length(words) <= TITLE_WORDS_MAX &&
           (names_list || (asked == others && asked > 2));
}

/* "Pricing:" or "## Pricing". */
static bool is_heading(const char *text, Arena *arena) {
    const char *plain = without_emphasis(text, arena);
    return g_str_has_suffix(plain, ":") || (*text == '#' && text[strspn(text, "#")] == ' ');
}

static void read_lines(const Sheet *sheet, const GRegex *marker, QuestionList *list, Check *check) {
    QuestionList lines = {0};
    size_t marked = 0;
    size_t asked = 0;
    size_t headings = 0;
    FOR_EACH (row, sheet->rows) {
        const char *text = only_text(row, marker, check);
        if (!text)
            continue;
        *LIST_ADD(check->arena, lines.questions) = (Question){text, .line = row->line};
        marked += skip_marker(marker, text) != text;
        asked += ends_as_question(text);
        headings += skip_marker(marker, text) == text && is_heading(text, check->arena);
    }
    FOR_EACH (line, lines.questions) {
        const char *text = skip_marker(marker, line->text);
        bool is_first = line == lines.questions.items;
        bool is_set_apart = is_first && asked > 1 && asked + 1 == lines.questions.count &&
                            line[1].line > line->line + 1;
        bool stands_out = text == line->text &&
                          !ends_as_question(without_emphasis(text, check->arena)) &&
                          (marked * 2 > lines.questions.count - headings || is_set_apart ||
                           (is_first && is_title(text, lines.questions.count - 1, asked)));
        if (stands_out || is_heading(text, check->arena))
            note_passed_over(text, line->line, "looks like a heading", check);
        else
            add_question(list, (Question){text, .line = line->line}, check);
    }
}

/* Bullets under the one word "Questions" are a list with a title. */
static bool is_table(const Sheet *sheet, const GRegex *marker) {
    if (!sheet->header || sheet->header->cells.count > 1)
        return sheet->header != NULL;
    FOR_EACH (row, sheet->rows)
        if (skip_marker(marker, row->cells.items[0]) != row->cells.items[0])
            return false;
    return true;
}

QuestionList *question_list_read(const char *bytes, size_t length, Check *check) {
    size_t errors = check->errors;
    const Sheet *sheet =
        sheet_read(bytes, length, (SheetColumns){COLUMNS, G_N_ELEMENTS(COLUMNS)}, check);
    if (!sheet)
        return NULL;
    if (sheet->rows.count > SHAPE_ITEMS_MAX) {
        check_report(check, RULE_LIMIT, NULL,
                     "The file has %s, and a panel holds at most %s questions.\n"
                     "Check that it is the right file.",
                     COUNTED(sheet->rows.count, "row"), NUMBER(SHAPE_ITEMS_MAX));
        return NULL;
    }
    QuestionList *list = ARENA_NEW(check->arena, QuestionList, 1);
    list->legacy = sheet->legacy;
    g_autoptr(GRegex) marker = compile_marker();
    if (sheet->header)
        note_unread(sheet, check);
    if (is_table(sheet, marker))
        read_table(sheet, list, check);
    else
        read_lines(sheet, marker, list, check);
    check->place.line = 0;
    if (check->errors == errors && !list->questions.count)
        check_report(check, RULE_SHEET_FORMAT, NULL,
                     "The file holds no question.\nWrite one question a line, and save it.");
    return check->errors == errors ? list : NULL;
}

bool question_list_tidy(QuestionList *list, Check *check) {
    size_t errors = check->errors;
    g_autoptr(GHashTable) spellings = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (question, list->questions) {
        check->place.line = question->line;
        question->text = question_normalize(question->text, check->arena);
        if (!has_letter(question->text))
            check_report(check, RULE_SHEET_VALUE, NULL,
                         "%s is no question.\nWrite the question, or leave it out.",
                         QUOTE(question->text));
        for (Trait trait = 0; trait < TRAITS; trait++) {
            const char *typed = question->traits[trait];
            const char *value = typed ? trait_parse(trait, typed, check->arena) : NULL;
            if (value || text_is_blank(typed))
                question->traits[trait] =
                    value ? first_spelling(spellings, (int)trait, value, check->arena) : NULL;
            else
                check_report(check, RULE_SHEET_VALUE, NULL, "The %s %s is unclear.\n%s",
                             TRAIT_NAMES[trait], QUOTE(typed), trait_remedy(trait));
        }
    }
    check->place.line = 0;
    return check->errors == errors;
}
