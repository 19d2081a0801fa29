/* What to do next: the first of the client's next steps. */
#include "render/brief/parts.h"
#include "render/report/step_words.h"

enum { CLAIM_WORDS_MAX = 14, PAGE_WORDS_MAX = 7 };

static const char *page_words(const Brief *brief, const char *name) {
    return brief_clip(brief, view_url(brief->view, name), PAGE_WORDS_MAX);
}

/* A public copy quotes no answer. */
static RankedStep shortened(const Brief *brief, RankedStep step) {
    if (step.kind == STEP_CORRECT_CLAIM)
        step.about = brief->view->presentation.is_public
                         ? NULL
                         : brief_clip(brief, step.about, CLAIM_WORDS_MAX);
    else if (step.kind == STEP_ANSWER_TOPIC)
        step.about = brief_clip(brief, step.about, NAME_WORDS_MAX);
    else
        step.about = page_words(brief, step.about);
    step.question = step.question ? brief_clip(brief, step.question, CLAIM_WORDS_MAX) : NULL;
    step.source = step.source ? page_words(brief, step.source) : NULL;
    TextList names = {0};
    FOR_EACH (name, step.names)
        *LIST_ADD(brief->arena, names) = brief_clip(brief, *name, NAME_WORDS_MAX);
    step.names = names;
    return step;
}

static Cell step_cell(const Brief *brief, RankedStep step) {
    Arena *arena = brief->arena;
    Cell cell = {step_title(&step, brief->name, arena), step_reason(&step, brief->name, arena)};
    /* The title may hold the same digits, so the link takes the words that follow them too. */
    const char *count = step.answers.count ? strstr(cell.note, NUMBER(step.answers.count)) : NULL;
    if (count) {
        size_t length = strlen(NUMBER(step.answers.count)) + 1;
        cell_link(&cell, arena_strndup(arena, count, length + strcspn(count + length, " .,")),
                  brief_link_answers(brief, cell.text, step.answers), arena);
    }
    if (step.action_ref)
        cell.note =
            arena_printf(arena, "%s %s", cell.note,
                         arena_printf(arena, TR("The action %s is open for it."), step.action_ref));
    return cell;
}

void brief_put_steps(const Brief *brief) {
    RankedSteps steps = steps_standing(brief->view->results->steps, brief->scope, brief->arena);
    Cells cells = {0};
    for (size_t i = 0; i < MIN(steps.count, brief->room.steps); i++)
        *LIST_ADD(brief->arena, cells) = step_cell(brief, shortened(brief, steps.items[i]));
    if (cells.count)
        page_subheading(brief->view->page, TR("What to do next"));
    page_steps(brief->view->page, cells);
}
