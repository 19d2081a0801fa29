/* The questions as a table to edit: the cycle's own, or those that wait for the next. */
#include "base/text.h"
#include "ops/input.h"
#include "web/pages/settings.h"
#include "web/parts/start_table.h"
#include "workflow/setup/revision.h"

/* `call` is the one that was refused, or NULL. Its problems go beside their rows. */
static void show(WebRequest *request, StartTable *typed, const OpCall *call) {
    const OpenRun *open_run = request->open_run;
    g_autoptr(Problems) found = problems_new();
    g_autoptr(Panel) waiting = NULL;
    FrozenBy frozen = FROZEN_BY_NOTHING;
    if (!revision_read_waiting(open_run->run, &waiting, request->problems) ||
        !revision_find_frozen(open_run, &frozen))
        return;
    const Panel *panel = waiting ? waiting : open_run->panel;
    StartLists lists = start_lists_of_panel(panel, request->arena);
    StartTable table = typed ? *typed : start_table_make(request, &lists);
    json_t *values = start_table_describe(
        request, &table,
        &(OpCall){&OPERATION_PANEL_REVISE, .problems = call ? call->problems : found});
    /* Whoever is told of another's change may overrule it by sending the form again. */
    bool is_told = !call || problems_has_rule(call->problems, RULE_REVIEW_CONFLICT);
    const Subject *brand = panel->identity_subject;
    const Subject *called = roster_present_subject(open_run->roster, brand);
    json_object_update_new(
        values,
        json_pack("{s:o, s:b, s:b, s:b, s:o, s:o}", "basedOn",
                  template_text(is_told ? panel->sha256 : request_text(request, "basedOn")),
                  "frozen", waiting || frozen != FROZEN_BY_NOTHING, "byActions",
                  frozen == FROZEN_BY_ACTIONS, "waits", waiting != NULL, "brand",
                  template_text(called ? called->name : NULL), "site",
                  template_text(call || !brand ? request_text(request, "domain") : brand->domain)));
    request_show(request, "settings_questions", TR("Revise the questions"), values);
}

void settings_questions_get(WebRequest *request) {
    show(request, NULL, NULL);
}

static const char *notice_of(const Revised *revised) {
    if (revised->waits)
        return TR("The revised questions wait for the next cycle.");
    return revised->changed ? TR("The questions are saved.")
                            : TR("The questions are as they were.");
}

void settings_questions_post(WebRequest *request) {
    StartTable table = start_table_make(request, &(StartLists){0});
    OpCall *call = request_prepare_apart(request, &OPERATION_PANEL_REVISE, NULL);
    /* The call's own problems are those of the work on the open run too. */
    request->open_run->job = call->job;
    if (!op_given(call, "questions"))
        start_table_fill(&table, call);
    bool is_saved = op_run(call);
    request->open_run->job = request->job;
    if (!is_saved) {
        show(request, &table, call);
        return;
    }
    const Revised *revised = call->result;
    problems_copy(request->problems, call->problems);
    if (revised->waits && text_equal(request_text(request, "when"), "now"))
        request_redirect(request, request_address(request, "next"), notice_of(revised));
    else
        settings_return(request, notice_of(revised));
}
