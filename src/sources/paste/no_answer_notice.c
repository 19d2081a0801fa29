/* A text is a notice when it opens with a sentence that is wholly one, and says little else. An
 * answer about errors has them within its sentences, or goes on to explain them. */
#include "base/markup/markdown.h"
#include "base/text.h"
#include "sources/paste/no_answer.h"
#include "sources/paste/wordings.h"

enum {
    NOTICE_BYTES_MAX = 4000,
    LABEL_BYTES_MAX = 60,
    LABELS_BYTES_MAX = 600,      /* of buttons and titles around a notice */
    EXPLANATION_BYTES_MAX = 100, /* of sentences after it that the wordings lack */
    ENDING_BYTES = 400,
};

static const struct {
    const char *section;
    Outcome outcome;
    const char *reason;
} KINDS[] = {
    {"broken", OUTCOME_FAILED, "It showed an error"},
    {"error", OUTCOME_FAILED, "It showed an error"},
    {"limit", OUTCOME_FAILED, "A usage limit was reached"},
    {"sign-in", OUTCOME_FAILED, "It asked for a sign-in"},
    {"captcha", OUTCOME_FAILED, "It asked for a captcha"},
    {"region", OUTCOME_UNAVAILABLE, "It is not offered here"},
    {"no-results", OUTCOME_EMPTY, "The search had no results"},
    /* These words are hidden on pages that have an Overview too, so they do not prove a miss. */
    {"no-overview", OUTCOME_FAILED, "It could not show an Overview"},
};

typedef struct {
    const char *words; /* without a full stop */
    bool is_statement; /* rather than a label or a question */
} Sentence;

typedef LIST_OF(Sentence) Sentences;

/* Leaves out the sentences of advice, like "Please try again". */
static Sentences split_sentences(const char *text, Arena *arena) {
    g_autoptr(GRegex) advice = wordings_compile_whole("advice");
    g_auto(GStrv) pieces = g_regex_split_simple("(\\n|[.!…]++(?=\\s|\\z)|[。！])", text, 0, 0);
    Sentences sentences = {0};
    for (char **piece = pieces; piece && *piece; piece += piece[1] ? 2 : 1) {
        const char *words = g_strstrip(arena_strdup(arena, *piece));
        size_t length = strlen(words);
        if (text_is_blank(words) || wordings_find(advice, words, length))
            continue;
        bool has_stop = piece[1] && *piece[1] != '\n';
        bool is_label = length <= LABEL_BYTES_MAX && words[length - 1] != ':';
        *LIST_ADD(arena, sentences) =
            (Sentence){words, has_stop || !(is_label || words[length - 1] == '?')};
    }
    return sentences;
}

static Notice notice_of(Outcome outcome, const char *reason, const char *words, Arena *arena) {
    return (Notice){outcome, arena_printf(arena, "%s: %s", reason, QUOTE(words))};
}

/* For each sentence, the notice that it is. */
static Notice *classify(Sentences sentences, Arena *arena) {
    Notice *notices = ARENA_NEW(arena, Notice, sentences.count + 1);
    for (size_t kind = 0; kind < G_N_ELEMENTS(KINDS); kind++) {
        g_autoptr(GRegex) wordings = wordings_compile_whole(KINDS[kind].section);
        for (size_t i = 0; i < sentences.count; i++) {
            const char *words = sentences.items[i].words;
            if (!notices[i].reason && wordings_find(wordings, words, strlen(words)))
                notices[i] = notice_of(KINDS[kind].outcome, KINDS[kind].reason, words, arena);
        }
    }
    return notices;
}

static Notice find_lone_notice(const char *shown, const Prompt *prompt, Arena *arena) {
    /* An echo of the question may have full stops of its own. */
    g_autoptr(GString) text = g_string_new(shown);
    if (strstr(prompt->text, ". "))
        g_string_replace(text, prompt->text, "?", 0);
    Sentences sentences = split_sentences(text->str, arena);
    const Notice *notices = classify(sentences, arena);
    Notice first = {0};
    size_t labels = 0, explanation = 0;
    for (size_t i = 0; i < sentences.count; i++) {
        Sentence sentence = sentences.items[i];
        if (notices[i].reason)
            first = first.reason ? first : notices[i];
        else if (sentence.is_statement && !first.reason)
            return (Notice){0};
        else
            *(sentence.is_statement ? &explanation : &labels) += strlen(sentence.words);
    }
    return labels <= LABELS_BYTES_MAX && explanation <= EXPLANATION_BYTES_MAX ? first : (Notice){0};
}

/* An answer that was being written when the error came ends with it. */
static Notice find_break(const Markdown *markdown, Arena *arena) {
    const MarkdownBlock *last = &markdown->blocks.items[markdown->blocks.count - 1];
    if (last->kind != MARKDOWN_PARAGRAPH || last->quotes)
        return (Notice){0};
    const char *ending = markdown->text;
    if (markdown->length > ENDING_BYTES)
        ending = g_utf8_find_next_char(ending + markdown->length - ENDING_BYTES, NULL);
    Sentences sentences = split_sentences(ending, arena);
    if (sentences.count < 2 || g_str_has_suffix(sentences.items[sentences.count - 2].words, ":"))
        return (Notice){0};
    const char *words = sentences.items[sentences.count - 1].words;
    g_autoptr(GRegex) errors = wordings_compile_whole("broken");
    return wordings_find(errors, words, strlen(words))
               ? notice_of(OUTCOME_TRUNCATED, "The answer broke off", words, arena)
               : (Notice){0};
}

Notice no_answer_find_notice(const char *text, const Prompt *prompt, Arena *arena) {
    g_autoptr(Arena) scratch = arena_new();
    Markdown markdown = markdown_parse(text, scratch);
    Notice notice = {0};
    if (markdown.length <= NOTICE_BYTES_MAX)
        notice = find_lone_notice(markdown.text, prompt, scratch);
    if (!notice.reason && markdown.blocks.count)
        notice = find_break(&markdown, scratch);
    if (notice.reason)
        notice.reason = arena_strdup(arena, notice.reason);
    return notice;
}

bool no_answer_refuse_notice(Notice notice, Check *check) {
    return check_report(
        check, RULE_CAPTURE_UNREADABLE, NULL,
        "This is a notice and not a whole answer, so it must not count as a miss. %s.\n"
        "Use " NAME_FIELD("orFailure") " to record the attempt as %s. If it really is the answer, "
                                       "use " NAME_FIELD("insist") ".",
        notice.reason, OUTCOME_NAMES[notice.outcome]);
}
