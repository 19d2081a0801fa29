#include "base/os/folder_lock.h"
#include "ops/agency/agency.h"

static bool run(OpCall *call, const void *input G_GNUC_UNUSED, void *result) {
    const char *folder = op_agency_folder(call);
    g_autoptr(FolderLock) lock = folder ? folder_lock_exclusive(folder, call->problems) : NULL;
    return lock && agency_remove(folder, call->problems) &&
           agency_result_fill(call, folder, result);
}

const Operation OPERATION_AGENCY_CLEAR = {
    "agency.clear",
    "Take the agency off reports",
    "Reports that are already saved stay as they are. The agency of a folder further up, if there "
    "is one, then counts.",
    .result = &AGENCY_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .writes = true,
    .run = run,
};
