/* Start: a brand, its rivals and its questions, as they are pasted, uploaded or to be drafted. The
 * form leads to the preview. One that does not ask for that starts the client in one step. */
#include "web/pages/start.h"

#include "base/os/digest.h"
#include "base/text.h"
#include "ops/input.h"
#include "web/http/call.h"
#include "web/parts/held_form.h"
#include "web/parts/plan_form.h"

/* Warnings are shown before the panel is frozen. This names the text that they were about. */
static const char *digest_of_lists(const WebRequest *request) {
    g_autofree char *lists =
        g_strjoin("\n", request_text(request, "brand"), request_text(request, "domain"),
                  request_text(request, "questions"), request_text(request, "rivals"), NULL);
    return arena_strdup(request->arena, digest_of_text(lists).hex);
}

static const char *step_of_making(const WebRequest *request) {
    const char *site = request_text(request, "domain");
    return arena_printf(request->arena, "made %s", site ? site : "");
}

const char *start_find_made(WebRequest *request) {
    return held_form_text(request, step_of_making(request), "address");
}

void start_show(WebRequest *request) {
    bool warned = request->is_post && problems_count(request->problems) &&
                  !problems_errors(request->problems);
    const char *drafted_in = request_text(request, "draftLanguage");
    json_t *values = json_pack(
        "{s:s, s:o, s:s?, s:b, s:b, s:o, s:s?}", "action", held_form_address(request, "start"),
        "file", held_form_describe_files(request), "made", start_find_made(request), "edited",
        held_form_text(request, STEP_TABLE, "brand") != NULL, "inFrench",
        text_equal(drafted_in ? drafted_in : LANGUAGE_NAMES[language_in_use()], "fr"), "plan",
        request->is_post ? plan_form_describe(request, NULL) : json_null(), "warned",
        warned ? digest_of_lists(request) : NULL);
    request_show(request, "start", TR("Start a client"), values);
}

/* Both pages have these, and the one that was sent last has the say. */
static const char *const BRAND_FIELDS[] = {"brand", "domain", "aliases", NULL};

static void take_brand_from_table(WebRequest *request) {
    for (const char *const *name = BRAND_FIELDS; *name; name++) {
        const char *value = held_form_text(request, STEP_TABLE, *name);
        if (value)
            *LIST_ADD(request->arena, request->fields) = (Field){*name, value, strlen(value)};
    }
}

static void give_brand_to_table(const WebRequest *request) {
    WebRequest table = *request;
    table.fields = (Fields){0};
    FOR_EACH (field, request->fields)
        if (text_equal(field->name, "draft") || g_strv_contains(BRAND_FIELDS, field->name))
            *LIST_ADD(request->arena, table.fields) = *field;
    if (held_form_restore(&table, STEP_TABLE))
        held_form_keep(&table, STEP_TABLE, table.fields);
}

static void get(WebRequest *request) {
    if (!workspace_folder(request->workspace))
        return;
    if (!request->is_post) {
        take_brand_from_table(request);
        held_form_restore(request, STEP_LISTS);
    }
    start_show(request);
}

static const char *describe_panel(const Panel *panel, Arena *arena) {
    size_t controls = 0;
    FOR_EACH (prompt, panel->prompts)
        controls += prompt_is_control(prompt);
    return arena_printf(arena, "%s %s",
                        TR_COUNT(panel->prompts.count,
                                 "The first cycle has started, with %s question.",
                                 "The first cycle has started, with %s questions."),
                        controls ? TR_COUNT(controls, "%s names the brand, and is counted apart.",
                                            "%s name the brand, and are counted apart.")
                                 : "");
}

void start_conclude(WebRequest *request, const OpCall *call) {
    const StartedRun *started = call->result;
    const RunHandle *handle = workspace_add(request->workspace, started->dir);
    const char *address = arena_printf(request->arena, "%s/", handle->base);
    held_form_keep(request, step_of_making(request),
                   (Fields){&(Field){"address", address, strlen(address)}, 1});
    request_redirect(request, address,
                     started->existed
                         ? TR("This client was started already, with the same site and questions. "
                              "Here it is, with its rivals and plan as they were.")
                         : describe_panel(call->panel, request->arena));
}

static void start_in_one_step(WebRequest *request) {
    OpCall *call =
        request_prepare(request, &OPERATION_CLIENT_START,
                        FORM_NAMES("surfaces", "surface", "despiteWarnings", NULL, "dryRun", NULL));
    call->dir = workspace_folder(request->workspace);
    OP_SET(call, "despiteWarnings", bool) =
        text_equal(request_text(request, "warned"), digest_of_lists(request));
    if (op_run(call))
        start_conclude(request, call);
}

static void post(WebRequest *request) {
    if (!workspace_folder(request->workspace))
        return;
    if (!text_equal(request_text(request, "do"), "preview")) {
        start_in_one_step(request);
        return;
    }
    held_form_keep(request, STEP_LISTS, request->fields);
    give_brand_to_table(request);
    request_redirect(request, held_form_address(request, "preview"), NULL);
}

const Route ROUTE_START = {"start", .role = ROLE_OWNER, .get = get, .post = post};
