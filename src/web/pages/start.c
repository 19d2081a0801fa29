/* Start: a brand, its rivals and pasted questions become a client with its first cycle. */
#include "base/os/digest.h"
#include "base/text.h"
#include "ops/client/client.h"
#include "ops/input.h"
#include "web/http/call.h"
#include "web/parts/plan_form.h"

/* Warnings are shown before the panel is frozen. This names the text that they were about. */
static const char *digest_of_lists(const WebRequest *request) {
    g_autofree char *lists =
        g_strjoin("\n", request_text(request, "brand"), request_text(request, "domain"),
                  request_text(request, "questions"), request_text(request, "rivals"), NULL);
    return arena_strdup(request->arena, digest_of_text(lists).hex);
}

static void get(WebRequest *request) {
    if (!workspace_folder(request->workspace))
        return;
    bool warned = problems_count(request->problems) && !problems_errors(request->problems);
    request_show(request, "start", "Start a run",
                 json_pack("{s:o, s:o, s:o, s:s?}", "joining",
                           template_text(request_text(request, "client")), "plan",
                           plan_form_describe(request, NULL), "folder",
                           template_text(workspace_folder(request->workspace)), "warned",
                           warned ? digest_of_lists(request) : NULL));
}

static const char *describe_panel(const Panel *panel, Arena *arena) {
    size_t controls = 0;
    FOR_EACH (prompt, panel->prompts)
        controls += prompt_is_control(prompt);
    return arena_printf(arena, "The run has started, with %s.%s",
                        COUNTED(panel->prompts.count, "question"),
                        controls ? arena_printf(arena, " Counted apart, for naming the brand: %s.",
                                                COUNTED(controls, "identity control"))
                                 : "");
}

static void post(WebRequest *request) {
    const char *folder = workspace_folder(request->workspace);
    if (!folder)
        return;
    OpCall *call = request_prepare(request, &OPERATION_CLIENT_START,
                                   FORM_NAMES("surfaces", "surface", "despiteWarnings", NULL));
    call->dir = folder;
    OP_SET(call, "despiteWarnings", bool) =
        text_equal(request_text(request, "warned"), digest_of_lists(request));
    if (!op_run(call))
        return;
    const StartedRun *started = call->result;
    const RunHandle *handle = workspace_add(request->workspace, started->dir);
    request_redirect(request, arena_printf(request->arena, "%s/", handle->base),
                     started->existed
                         ? "This client was started already, with the same site and questions. "
                           "Here it is, with its rivals and plan as they were."
                         : describe_panel(call->panel, request->arena));
}

const Route ROUTE_START = {"start", .get = get, .post = post};
