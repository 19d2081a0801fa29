#include "workflow/setup/panel_lint.h"

#include "base/fold.h"
#include "base/text.h"
#include "base/url.h"
#include "suggest/labeller.h"

static const char *spaced_words(const char *text, Arena *arena) {
    return arena_printf(arena, " %s ", arena_take(arena, fold_text(text)));
}

const Maybe *panel_find_brand(const Subject *brand, TextList texts, Arena *arena) {
    Host host;
    Tracked tracked = {*brand, .domain = domain_parse(brand->domain, &host) ? host.name : ""};
    Roster roster = {{&tracked, 1}};
    g_autoptr(Labeller) labeller = labeller_new(&roster);
    g_autoptr(Arena) scratch = arena_new();
    const char *name = spaced_words(brand->name, arena);
    Maybe *named = ARENA_NEW(arena, Maybe, texts.count);
    for (size_t i = 0; i < texts.count; i++) {
        Answer answer = {texts.items[i]};
        if (labeller_suggest(labeller, &answer, scratch).subjects.items[0].mentioned)
            named[i] = MAYBE_YES;
        else if (!strstr(spaced_words(answer.text, scratch), name))
            named[i] = MAYBE_NO;
        arena_reset(scratch);
    }
    return named;
}

typedef struct {
    const Panel *panel;
    const size_t *lines;
    Check *check;
} Lint;

/* Moves the check to a question, and gives the pointer that goes with it. */
static const char *point_at(const Lint *lint, const Prompt *prompt) {
    ptrdiff_t position = prompt - lint->panel->prompts.items;
    lint->check->place.line = lint->lines ? lint->lines[position] : 0;
    return lint->lines ? NULL : POINTER(lint->check, "/prompts/%td/text", position);
}

static const char *name_of(const Lint *lint, const Prompt *prompt) {
    if (!lint->lines)
        return arena_printf(lint->check->arena, "the question %s", QUOTE(prompt->id));
    return arena_printf(lint->check->arena, "line %zu",
                        lint->lines[prompt - lint->panel->prompts.items]);
}

/* The first question that had this key, or NULL when `prompt` is the first. */
static const Prompt *claim(GHashTable *seen, char *key, const Prompt *prompt) {
    const Prompt *first = g_hash_table_lookup(seen, key);
    if (!first)
        g_hash_table_insert(seen, key, (Prompt *)prompt);
    return first;
}

static void find_repeats(const Lint *lint) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    Arena *arena = lint->check->arena;
    FOR_EACH (prompt, lint->panel->prompts) {
        g_autofree char *folded = fold_text(prompt->text);
        const Prompt *same =
            claim(seen, arena_printf(arena, "=%u %s", prompt->segment, prompt->text), prompt);
        const Prompt *like = claim(
            seen,
            arena_printf(arena, "~%s\xFF%s\xFF%s", prompt->market, prompt->subject_kind, folded),
            prompt);
        if (same)
            check_report(lint->check, RULE_QUESTION_DUPLICATE, point_at(lint, prompt),
                         "%s repeats %s, and would count twice.\nDelete one of the two.",
                         QUOTE(prompt->text), name_of(lint, same));
        else if (like)
            check_report(lint->check, RULE_LIKELY_SLIP, point_at(lint, prompt),
                         "%s has the same words and market as %s.\n"
                         "Delete one, unless both are meant to count.",
                         QUOTE(prompt->text), name_of(lint, like));
    }
}

static const Maybe *find_in_questions(const Panel *panel, const Subject *brand, Arena *arena) {
    TextList texts = {0};
    FOR_EACH (prompt, panel->prompts)
        *LIST_ADD(arena, texts) = prompt->text;
    return panel_find_brand(brand, texts, arena);
}

PromptList panel_find_branded(const Panel *panel, const Subject *brand, Arena *arena) {
    const Maybe *named = find_in_questions(panel, brand, arena);
    PromptList branded = {0};
    FOR_EACH (prompt, panel->prompts)
        if (*named++ == MAYBE_YES && !prompt_is_control(prompt))
            *LIST_ADD(arena, branded) = prompt;
    return branded;
}

static void find_branded_questions(const Lint *lint, const Subject *brand) {
    const Maybe *named = find_in_questions(lint->panel, brand, lint->check->arena);
    FOR_EACH (prompt, lint->panel->prompts) {
        bool holds = *named++ != MAYBE_NO;
        if (holds && !prompt_is_control(prompt))
            check_report(lint->check, RULE_QUESTION_BRANDED, point_at(lint, prompt),
                         "%s holds the name %s, but is %s, so an echo would count as a mention.\n"
                         "If it does mean the brand, reword it or give it the intent identity.",
                         QUOTE(prompt->text), QUOTE(brand->name), INTENT_NAMES[prompt->intent]);
        else if (!holds && prompt_is_control(prompt))
            check_report(lint->check, RULE_LIKELY_SLIP, point_at(lint, prompt),
                         "%s is set apart as a question about the brand, but does not name %s.\n"
                         "Name the brand in it, or give it another intent.",
                         QUOTE(prompt->text), QUOTE(brand->name));
    }
}

void panel_lint(const Panel *panel, const Subject *brand, const size_t *lines, Check *check) {
    Lint lint = {panel, lines, check};
    find_repeats(&lint);
    if (brand)
        find_branded_questions(&lint, brand);
    check->place.line = 0;
}
