#include "workflow/setup/revised_panel.h"

#include "base/text.h"
#include "model/panel_diff.h"

static Panel *freeze(const Panel *draft, Problems *problems) {
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_INDENTED);
    shape_write(&writer, NULL, &PANEL_SHAPE, draft);
    return panel_parse(text->str, text->len, NULL, problems);
}

/* With the questions of both, so that one that is typed again gets its id back. */
static Panel *join(const Panel *shown, const Panel *asked, Arena *arena, Problems *problems) {
    Panel both = *shown;
    TextList ids = {0};
    both.prompts.items = NULL;
    both.prompts.count = 0;
    FOR_EACH (prompt, shown->prompts)
        *LIST_ADD(arena, both.prompts) = *prompt;
    for (size_t i = 0; asked && i < asked->prompts.count; i++)
        if (!panel_find_prompt(shown, asked->prompts.items[i].id)) {
            *LIST_ADD(arena, both.prompts) = asked->prompts.items[i];
            *LIST_ADD(arena, ids) = asked->prompts.items[i].id;
        }
    both.retired_ids = text_list_without(shown->retired_ids, ids, arena);
    return freeze(&both, problems);
}

/* A panel that was written by hand may say "uk", and reading that as "GB" would be a change. */
static void keep_spellings(Question *question, const Prompt *old, Arena *arena) {
    const char *held[TRAITS] = {[TRAIT_COHORT] = old->cohort,
                                [TRAIT_LANGUAGE] = old->language,
                                [TRAIT_MARKET] = old->market};
    for (Trait trait = 0; trait < TRAITS; trait++)
        if (held[trait] &&
            text_equal(question->traits[trait], trait_parse(trait, held[trait], arena)))
            question->traits[trait] = held[trait];
}

/* Other wording is another question, which keeps what the table does not show of the old one. */
static void follow_rows(QuestionList *list, const Panel *known, Arena *arena) {
    FOR_EACH (question, list->questions) {
        const Prompt *old = question->id ? panel_find_prompt(known, question->id) : NULL;
        if (old)
            keep_spellings(question, old, arena);
        if (old && text_equal(question_normalize(old->text, arena), question->text)) {
            question->text = old->text;
            continue;
        }
        question->id = NULL;
        if (!old)
            continue;
        const char **kind = &question->traits[TRAIT_KIND];
        *kind = *kind ? *kind : old->subject_kind;
        question->persona = question->persona ? question->persona : old->persona;
        question->funnel_stage =
            question->funnel_stage ? question->funnel_stage : old->funnel_stage;
        question->tags = question->tags.items ? question->tags : old->tags;
    }
}

Panel *revised_panel_make(const Panel *shown, const Panel *asked, PanelRequest request,
                          const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Panel) known = join(shown, asked, arena, job->problems);
    if (!known)
        return NULL;
    follow_rows(request.list, known, arena);
    TextList assumed = {0};
    request.parent = known;
    g_autoptr(Panel) made = panel_make(&request, &assumed, arena, job);
    if (!made)
        return NULL;
    if (asked && !panel_diff(asked, made, arena).changes.count)
        return panel_parse(asked->bytes, asked->length, NULL, job->problems);
    Panel draft = *made;
    PanelPin pin = {asked ? asked->version : NULL, asked ? asked->sha256 : NULL};
    draft.parent = asked ? &pin : shown->parent;
    if (asked && panel_is_child(shown, asked))
        draft.version = shown->version;
    return freeze(&draft, job->problems);
}
