#include "web/parts/folder_listing.h"

const void *folder_listing(WebRequest *request, const Operation *operation) {
    const Operation *refused = request->operation;
    OpCall *call = request_prepare_apart(request, operation, NULL);
    /* The form's problems are worded by the form's operation. */
    request->operation = refused;
    call->dir = workspace_folder(request->workspace);
    bool is_listed = op_run(call);
    if (!problems_count(request->problems))
        problems_copy(request->problems, call->problems);
    return is_listed ? call->result : NULL;
}
