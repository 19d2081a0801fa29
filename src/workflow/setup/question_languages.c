#include "workflow/setup/question_languages.h"

#include "base/language_guess.h"
#include "base/text.h"

/* CLD2 is at times sure of a rare language on a few words, so one that so few questions have is in
 * doubt. */
enum { RARE_ONE_IN = 10, SHORT_BYTES = 50, LINES_NAMED = 12 };

typedef struct {
    const char *tag;
    size_t count;
} LanguageCount;

typedef LIST_OF(LanguageCount) LanguageCounts;

/* "en" finds "en-US". */
static LanguageCount *find_language(LanguageCounts counts, const char *tag) {
    size_t length = tag ? strcspn(tag, "-") : 0;
    FOR_EACH (count, counts)
        if (tag && strcspn(count->tag, "-") == length && strncmp(count->tag, tag, length) == 0)
            return count;
    return NULL;
}

static void count_language(LanguageCounts *counts, const char *tag, Arena *arena) {
    LanguageCount *count = find_language(*counts, tag);
    if (count)
        count->count++;
    else if (tag)
        *LIST_ADD(arena, *counts) = (LanguageCount){tag, 1};
}

static const char *language_of_all(const QuestionList *list) {
    g_autoptr(GString) all = g_string_new("");
    FOR_EACH (question, list->questions)
        g_string_append_printf(all, "%s\n", question->text);
    const char *code = language_guess(all->str).code;
    return code ? code : "en";
}

/* The languages that the list is known to have, the commonest first. There is at least one. */
static LanguageCounts count_known(const QuestionList *list, const LanguageGuess *guesses,
                                  const char *usual, Arena *arena) {
    LanguageCounts known = {0};
    count_language(&known, usual, arena);
    FOR_EACH (question, list->questions)
        count_language(&known, question->traits[TRAIT_LANGUAGE], arena);
    for (size_t i = 0; i < list->questions.count; i++)
        count_language(&known, guesses[i].is_sure ? guesses[i].code : NULL, arena);
    if (!known.count)
        *LIST_ADD(arena, known) = (LanguageCount){language_of_all(list), list->questions.count};
    FOR_EACH (count, known)
        if (count->count > known.items->count) {
            LanguageCount first = *known.items;
            *known.items = *count;
            *count = first;
        }
    return known;
}

static void warn_unsure(TextList lines, Check *check) {
    size_t named = MIN(lines.count, LINES_NAMED);
    g_autofree char *numbers = text_list_join((TextList){lines.items, named}, ", ");
    check->place.line = 0;
    check_report(
        check, RULE_LIKELY_SLIP, NULL,
        "The language is unsure for %s, on %s %s%s.\nCheck %s. To set it, give " NAME_FIELD(
            "language") ", or add a column \"language\".",
        COUNTED(lines.count, "question"), lines.count > 1 ? "lines" : "line", numbers,
        named < lines.count ? " and more" : "", lines.count > 1 ? "them" : "it");
}

static const char *describe(LanguageCounts told, Arena *arena) {
    TextList parts = {0};
    FOR_EACH (count, told)
        *LIST_ADD(arena, parts) = arena_printf(arena, "%zu %s", count->count, count->tag);
    return told.count ? arena_printf(arena, "The language is told from the wording: %s.",
                                     arena_take(arena, text_list_join(parts, ", ")))
                      : NULL;
}

const char *question_languages_settle(QuestionList *list, const char *usual, Check *check) {
    Arena *arena = check->arena;
    LanguageGuess *guesses = ARENA_NEW(arena, LanguageGuess, list->questions.count);
    FOR_EACH (question, list->questions)
        if (!question->traits[TRAIT_LANGUAGE])
            guesses[question - list->questions.items] = language_guess(question->text);
    LanguageCounts known = count_known(list, guesses, usual, arena), told = {0};
    TextList unsure = {0};
    FOR_EACH (question, list->questions) {
        if (question->traits[TRAIT_LANGUAGE])
            continue;
        LanguageGuess guess = guesses[question - list->questions.items];
        const LanguageCount *own = find_language(known, guess.code);
        bool is_rare =
            own && own != known.items && own->count * RARE_ONE_IN < list->questions.count;
        bool is_keyword = strlen(question->text) < SHORT_BYTES && !strchr(question->text, '?');
        bool is_outweighed = own && own->count * 2 < known.items->count;
        if (guess.is_sure ? is_rare && is_keyword : is_outweighed)
            own = NULL;
        question->traits[TRAIT_LANGUAGE] = (own ? own : known.items)->tag;
        count_language(&told, question->traits[TRAIT_LANGUAGE], arena);
        if (!own || (is_rare && strlen(question->text) < SHORT_BYTES) ||
            (!guess.is_sure && known.count > 1 && own != known.items))
            *LIST_ADD(arena, unsure) = arena_printf(arena, "%zu", question->line);
    }
    if (unsure.count)
        warn_unsure(unsure, check);
    return describe(told, arena);
}
