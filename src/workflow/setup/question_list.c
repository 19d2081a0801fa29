#include "workflow/setup/question_list.h"

#include "base/json/shape.h"
#include "base/table/sheet.h"
#include "base/text.h"

const char *const TRAIT_NAMES[] = {"cohort", "intent", "language", "market", "kind"};

enum { QUESTION, ID, FIRST_TRAIT };
static const SheetColumn COLUMNS[] = {
    {"question", "|question|questions|question text|prompt|prompts|prompt text|prompttext|query|"
                 "queries|search query|requete|requetes|texte de la question|text|texte|libelle|"
                 "intitule|keyword|keywords|mot cle|mots cles|"},
    {"id", "|id|prompt id|promptid|question id|identifiant|ref|reference|"},
    {"cohort", "|cohort|cohorte|persona|audience|cible|public|segment|group|groupe|topic|theme|"
               "thematique|category|categorie|"},
    {"intent", "|intent|intention|search intent|intention de recherche|"},
    {"language", "|language|langue|lang|locale|"},
    {"market", "|market|marche|country|pays|region|"},
    {"kind", "|kind|subjectkind|subject kind|company type|type de sujet|type d entreprise|"},
};

typedef struct {
    const char *value;
    const char *words;
} TraitSpelling;

static const TraitSpelling INTENTS[] = {
    {"commercial", "|commercial|commerciale|transactional|transactionnel|transactionnelle|buying|"
                   "purchase|achat|comparison|comparaison|commercial investigation|"},
    {"informational", "|informational|informative|information|info|informatif|informationnel|"
                      "informationnelle|"},
    {"identity", "|identity|identity control|identite|brand|branded|marque|control|controle|"},
    {NULL},
};
static const TraitSpelling LANGUAGES[] = {
    {"en", "|english|anglais|eng|"},
    {"fr", "|french|francais|fra|fre|"},
    {"de", "|german|allemand|deutsch|"},
    {"es", "|spanish|espagnol|espanol|"},
    {"it", "|italian|italien|italiano|"},
    {"nl", "|dutch|neerlandais|nederlands|"},
    {"pt", "|portuguese|portugais|portugues|"},
    {NULL},
};
static const TraitSpelling MARKETS[] = {
    {"US", "|usa|u s|u s a|united states|etats unis|"},
    {"GB", "|uk|united kingdom|great britain|royaume uni|"},
    {"FR", "|france|"},
    {"BE", "|belgium|belgique|"},
    {"CH", "|switzerland|suisse|"},
    {"CA", "|canada|"},
    {"DE", "|germany|allemagne|"},
    {"ES", "|spain|espagne|"},
    {"IT", "|italy|italie|"},
    {"AU", "|australia|australie|"},
    {NULL},
};

static const char *find_spelling(const TraitSpelling *spellings, const char *text) {
    while (spellings->value && !sheet_find_word(spellings->words, text))
        spellings++;
    return spellings->value;
}

static size_t count_letters(const char *text) {
    size_t count = 0;
    while (g_ascii_isalpha(text[count]))
        count++;
    return count;
}

/* A tag such as fr, fr-CA or zh-Hant. */
static const char *parse_language_tag(const char *text, Arena *arena) {
    size_t first = count_letters(text);
    size_t second = text[first] == '-' || text[first] == '_' ? count_letters(text + first + 1) : 0;
    if (first < 2 || first > 3 || text[second ? first + 1 + second : first] || second > 4)
        return NULL;
    char *tag = arena_take(arena, g_ascii_strdown(text, -1));
    if (second)
        tag[first] = '-';
    for (size_t i = 1; i <= (second == 2 ? 2 : MIN(second, 1)); i++)
        tag[first + i] = g_ascii_toupper(tag[first + i]);
    return tag;
}

/* One line in composed form, with single spaces. No-break spaces are part of the wording. */
static const char *normalize_line(const char *text, Arena *arena) {
    g_autoptr(GString) out = g_string_new("");
    for (; *text; text++)
        if (!g_ascii_isspace(*text))
            g_string_append_c(out, *text);
        else if (out->len && text[1] && !g_ascii_isspace(text[1]))
            g_string_append_c(out, ' ');
    return arena_take(arena, text_normalize(out->str, G_NORMALIZE_NFC));
}

const char *trait_parse(Trait trait, const char *text, Arena *arena) {
    text = normalize_line(text, arena);
    if (text_is_blank(text))
        return NULL;
    if (trait == TRAIT_INTENT)
        return find_spelling(INTENTS, text);
    if (trait == TRAIT_LANGUAGE) {
        const char *named = find_spelling(LANGUAGES, text);
        g_autofree char *plain = text_normalize(text, G_NORMALIZE_NFKC);
        if (g_str_has_suffix(plain, "."))
            plain[strlen(plain) - 1] = '\0';
        return named ? named : parse_language_tag(plain, arena);
    }
    const char *country = trait == TRAIT_MARKET ? find_spelling(MARKETS, text) : NULL;
    if (!country && trait == TRAIT_MARKET && count_letters(text) == 2 && !text[2])
        return arena_take(arena, g_ascii_strup(text, -1));
    return country ? country : text;
}

const char *trait_remedy(Trait trait) {
    if (trait == TRAIT_INTENT)
        return "Write commercial, informational, or identity for a question about the brand.";
    return trait == TRAIT_LANGUAGE ? "Write a language's code, like en, fr or pt-BR."
                                   : "Write a word or two.";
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

static void add_question(QuestionList *list, Question question, Check *check) {
    check->place.line = question.line;
    if (strchr(question.text, '\n'))
        check_report(check, RULE_LIKELY_SLIP, NULL,
                     "%s spans several lines, and is read as one question.\n"
                     "If it is several, give each a row, and remove any stray double quote.",
                     QUOTE(question.text));
    question.text = normalize_line(question.text, check->arena);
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
        if (!read && has_letter(*title))
            check_report(check, RULE_MEMBER_UNKNOWN, NULL,
                         "The column %s is passed over.\nTo use it, name it id, cohort, intent, "
                         "language, market or kind.",
                         QUOTE(*title));
    }
}

/* "Agencies" and "agencies" must not become two cohorts: the first spelling stands for both. */
static const char *first_spelling(GHashTable *seen, Trait trait, const char *value, Arena *arena) {
    g_autofree char *plain = text_normalize(value, G_NORMALIZE_NFKC);
    g_autofree char *lower =
        g_utf8_casefold(plain, (gssize)strlen(plain) - g_str_has_suffix(plain, "."));
    char *key = arena_printf(arena, "%d%s", trait, lower);
    if (!g_hash_table_contains(seen, key))
        g_hash_table_insert(seen, key, (char *)value);
    return g_hash_table_lookup(seen, key);
}

static void read_table(const Sheet *sheet, QuestionList *list, Check *check) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    note_unread(sheet, check);
    FOR_EACH (row, sheet->rows) {
        const char *id = sheet_cell(sheet, row, ID);
        Question question = {sheet_cell(sheet, row, QUESTION), *id ? id : NULL, .line = row->line};
        if (!has_letter(question.text) || question.text[0] == '=' ||
            sheet_find_word("|name|nom|ref|n a|value|valeur|error|", question.text)) {
            sheet_refuse_cell(sheet, row, QUESTION,
                              "which is no question.\nWrite the question, or delete the row.",
                              check);
            continue;
        }
        for (Trait trait = 0; trait < TRAITS; trait++) {
            const char *cell = sheet_cell(sheet, row, FIRST_TRAIT + trait);
            const char *value = trait_parse(trait, cell, check->arena);
            if (value)
                question.traits[trait] = first_spelling(seen, trait, value, check->arena);
            else if (*cell)
                sheet_refuse_cell(
                    sheet, row, FIRST_TRAIT + trait,
                    arena_printf(check->arena, "which is unclear.\n%s", trait_remedy(trait)),
                    check);
        }
        add_question(list, question, check);
    }
}

/* What follows a bullet, a tick box or a number such as "3.", "(3)" or "Q3:". */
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

static void read_lines(const Sheet *sheet, QuestionList *list, Check *check) {
    g_autoptr(GRegex) marker =
        g_regex_new("^(?:[-*+]\\s+(?:\\[[ xX]\\]\\s+)?|[•◦▪‣·●○■–—\\x{F0B7}]\\s*|"
                    "(?:\\(?\\d{1,4}[.)]|Q\\d{1,4}\\s?[.):]|\\d{1,4}\\s[-–])\\s+|\\d{1,4}\\t|"
                    "\\d{1,3}[.)](?=\\p{Lu}))",
                    0, 0, NULL);
    QuestionList lines = {0};
    size_t marked = 0;
    size_t asked = 0;
    FOR_EACH (row, sheet->rows) {
        const char *text = only_text(row, marker, check);
        if (!text)
            continue;
        *LIST_ADD(check->arena, lines.questions) = (Question){text, .line = row->line};
        marked += skip_marker(marker, text) != text;
        asked += ends_as_question(text);
    }
    FOR_EACH (line, lines.questions) {
        const char *text = skip_marker(marker, line->text);
        bool stands_out = text == line->text && !ends_as_question(text) &&
                          (marked * 2 > lines.questions.count ||
                           (line == lines.questions.items && asked > 1 &&
                            asked + 1 == lines.questions.count && line[1].line > line->line + 1));
        if (stands_out || g_str_has_suffix(text, ":") ||
            (*text == '#' && text[strspn(text, "#")] == ' '))
            note_passed_over(text, line->line, "looks like a heading", check);
        else
            add_question(list, (Question){text, .line = line->line}, check);
    }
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
    if (sheet->header)
        read_table(sheet, list, check);
    else
        read_lines(sheet, list, check);
    check->place.line = 0;
    if (check->errors == errors && !list->questions.count)
        check_report(check, RULE_SHEET_FORMAT, NULL,
                     "The file holds no question.\nWrite one question a line, and save it.");
    return check->errors == errors ? list : NULL;
}
