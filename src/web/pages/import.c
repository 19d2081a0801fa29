/* Another tracker's export, as a new client or into the run's. The upload is held, and the page
 * shows its dry run, with a control for each thing that the file leaves open. */
#include "base/text.h"
#include "ops/input.h"
#include "web/http/call.h"
#include "web/parts/held_form.h"
#include "web/parts/import_view.h"

#define STEP_IMPORT "import"

static bool is_offered(const WebRequest *request) {
    return request->handle || workspace_folder(request->workspace);
}

static const OpCall *call_import(WebRequest *request, bool is_dry_run) {
    OpCall *call = request_prepare_apart(request, &OPERATION_HISTORY_UPLOAD,
                                         FORM_NAMES("subjects", NULL, "dryRun", NULL));
    if (!request->handle)
        call->dir = workspace_folder(request->workspace);
    OP_SET(call, "dryRun", bool) = is_dry_run;
    op_run(call);
    return call;
}

static void get(WebRequest *request) {
    if (!is_offered(request))
        return;
    held_form_restore(request, STEP_IMPORT);
    json_t *files = held_form_describe_files(request);
    json_t *values = json_pack("{s:s, s:o, s:b}", "action", held_form_address(request, "import"),
                               "files", files, "isNew", !request->handle);
    if (json_is_string(files))
        json_object_update_new(values, import_view_describe(request, call_import(request, true)));
    else if (request_field(request, "sent"))
        problems_add(request->problems, RULE_USAGE, AT_FIELD("files"),
                     "There is no file to read, or it is empty.\nChoose the export.");
    request_show(request, "import", TR("Bring in another tracker’s export"), values);
}

static void bring_in(WebRequest *request) {
    held_form_restore(request, STEP_IMPORT);
    const OpCall *call = call_import(request, false);
    if (problems_errors(call->problems)) {
        problems_copy(request->problems, call->problems);
        return;
    }
    const ImportResult *result = call->result;
    const char *client =
        workspace_client_address(request->workspace, result->client_dir, request->arena);
    size_t filed = (size_t)result->filed;
    request_redirect(request, client ? client : request_address(request, "%s", ""),
                     filed
                         ? arena_strdup(request->arena, TR_COUNT(filed, "%s answer was brought in.",
                                                                 "%s answers were brought in."))
                         : TR("The client had all of those answers already."));
}

static void post(WebRequest *request) {
    if (!is_offered(request))
        return;
    bool is_changed = held_form_keep(request, STEP_IMPORT, request->fields);
    bool is_asked = text_equal(request_text(request, "do"), "import");
    if (is_asked && !is_changed)
        bring_in(request);
    else
        request_redirect(request, held_form_address(request, "import"),
                         is_asked ? TR("Nothing is brought in yet. Check what your changes give.")
                                  : NULL);
}

const Route ROUTE_IMPORT = {"import", .role = ROLE_OWNER, .is_long = route_always, .get = get,
                            .post = post};
