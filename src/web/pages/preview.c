/* Start's preview: what was understood, in tables that can be edited before anything is frozen. */
#include "base/os/digest.h"
#include "base/text.h"
#include "ops/input.h"
#include "web/http/call.h"
#include "web/pages/start.h"
#include "web/parts/held_form.h"
#include "web/parts/plan_form.h"
#include "web/parts/start_table.h"

static bool wants_drafts(const WebRequest *request) {
    return request_text(request, "category") || request_text(request, "audience") ||
           request_text(request, "country");
}

static void add_drafts(WebRequest *request, QuestionList *list) {
    const QuestionList *drafts =
        request_call(request, &OPERATION_PANEL_DRAFT, FORM_NAMES("language", "draftLanguage"));
    if (drafts)
        FOR_EACH (question, drafts->questions)
            *LIST_ADD(request->arena, list->questions) = *question;
}

/* What the first page was given. `remarks`, unless it is NULL, gets the warnings. False after a
 * problem. */
static bool read_lists(WebRequest *request, StartLists *lists, json_t **remarks) {
    OpCall *call = request_prepare_apart(request, &OPERATION_START_READ, NULL);
    if (!op_run(call)) {
        problems_copy(request->problems, call->problems);
        return false;
    }
    *lists = *(const StartLists *)call->result;
    if (wants_drafts(request))
        add_drafts(request, &lists->list);
    if (!lists->list.questions.count && !request_field(request, "rowQuestion") &&
        !problems_errors(request->problems))
        problems_add(
            request->problems, RULE_USAGE, AT_FIELD("questions"),
            "There is no question to ask.\nPaste some, choose a file, or have some drafted.");
    if (problems_errors(request->problems))
        return false;
    if (remarks)
        *remarks = request_describe_problems(call->problems, call->operation);
    return true;
}

/* The plan as the table's form had it, whether it was just sent or is held. */
static json_t *describe_plan(const WebRequest *request) {
    WebRequest sent = *request;
    sent.is_post = true;
    return plan_form_describe(&sent, NULL);
}

static OpCall *call_start(WebRequest *request, const StartTable *table, bool is_dry_run) {
    OpCall *call = request_prepare_apart(
        request, &OPERATION_CLIENT_START,
        FORM_NAMES("surfaces", "surface", "questions", NULL, "rivals", NULL, "dryRun", NULL));
    call->dir = workspace_folder(request->workspace);
    start_table_fill(table, call);
    const Plan *usual = planning_apply(NULL, &(PlanChange){0}, request->job->now, call->arena);
    if (!request_field(request, "sessions"))
        FOR_EACH (surface, usual->surfaces)
            op_set_text(call, "surfaces", *surface);
    else if (!op_given(call, "surfaces"))
        op_refuse(call, "surfaces", "The plan has nowhere to ask.\nTick at least one engine.");
    OP_SET(call, "dryRun", bool) = is_dry_run;
    OP_SET(call, "despiteWarnings", bool) = true;
    op_run(call);
    return call;
}

/* The page carries these, so that Start can tell a warning that was never shown. */
static TextList digests_of(const Problems *problems, Arena *arena) {
    TextList digests = {0};
    for (size_t i = 0; i < problems_count(problems); i++)
        *LIST_ADD(arena, digests) =
            arena_strndup(arena, digest_of_text(problems_get(problems, i)->what).hex, 12);
    return digests;
}

static void get(WebRequest *request) {
    if (!workspace_folder(request->workspace))
        return;
    bool has_table = request->is_post || held_form_restore(request, STEP_TABLE);
    bool has_lists = held_form_restore(request, STEP_LISTS);
    if (!has_lists && !has_table) {
        request_redirect(request, "/start", TR("That preview is no longer held. Start here."));
        return;
    }
    StartLists lists = {0};
    json_t *remarks = NULL;
    bool reads = has_lists && !problems_errors(request->problems);
    if (reads && !read_lists(request, &lists, &remarks)) {
        start_show(request);
        return;
    }
    /* A table that does not say what it was made from stands as it is. */
    bool follows = reads && (!has_table || request_field(request, "questionsRead"));
    StartTable table = (follows ? start_table_follow : start_table_make)(request, &lists);
    const OpCall *call = call_start(request, &table, true);
    const StartedRun *found = call->result;
    const char *made = found && found->existed
                           ? arena_printf(request->arena, "%s/",
                                          workspace_add(request->workspace, found->dir)->base)
                           : start_find_made(request);
    g_autofree char *seen = text_list_join(digests_of(call->problems, request->arena), " ");
    json_t *values = made ? json_object() : start_table_describe(request, &table, call);
    json_object_update_new(values,
                           json_pack("{s:s, s:o?, s:b, s:s, s:s?, s:o}", "action",
                                     held_form_address(request, "preview"), "remarks", remarks,
                                     "hasRemarks", json_array_size(remarks) > 0, "seen", seen,
                                     "made", made, "plan", describe_plan(request)));
    request_show(request, "preview", TR("Check what was understood"), values);
}

static bool has_unseen_problems(const WebRequest *request, const Problems *problems) {
    const char *seen = request_text(request, "seen");
    TextList digests = digests_of(problems, request->arena);
    FOR_EACH (digest, digests)
        if (!seen || !strstr(seen, *digest))
            return true;
    return problems_errors(problems) > 0;
}

static void start_client(WebRequest *request) {
    const char *made = start_find_made(request);
    if (made) {
        request_redirect(request, made, TR("This client was started already. Here it is."));
        return;
    }
    held_form_restore(request, STEP_LISTS);
    /* A list that is too long to edit is read again from what the first page was given. */
    StartLists lists = {0};
    if (!request_field(request, "rowQuestion") && !read_lists(request, &lists, NULL))
        return;
    StartTable table = start_table_make(request, &lists);
    if (has_unseen_problems(request, call_start(request, &table, true)->problems)) {
        request_redirect(request, held_form_address(request, "preview"), NULL);
        return;
    }
    const OpCall *call = call_start(request, &table, false);
    if (call->result)
        start_conclude(request, call);
    else
        problems_copy(request->problems, call->problems);
}

static void post(WebRequest *request) {
    if (!workspace_folder(request->workspace))
        return;
    held_form_keep(request, STEP_TABLE, request->fields);
    const char *step = request_text(request, "do");
    if (text_equal(step, "start"))
        start_client(request);
    else if (text_equal(step, "keep"))
        request_send(request, 204, "text/plain", "", 0);
    else
        request_redirect(request,
                         held_form_address(request, text_equal(step, "back") ? "start" : "preview"),
                         NULL);
}

const Route ROUTE_PREVIEW = {"preview", .role = ROLE_OWNER, .get = get, .post = post};
