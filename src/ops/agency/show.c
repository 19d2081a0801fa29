#include "ops/agency/agency.h"

static bool run(OpCall *call, const void *input G_GNUC_UNUSED, void *result) {
    const char *folder = op_agency_folder(call);
    return folder && agency_result_fill(call, folder, result);
}

const Operation OPERATION_AGENCY_SHOW = {
    "agency.show",
    "Show the agency that reports name",
    "It is that of this folder, or of the nearest one above it that has one.",
    .result = &AGENCY_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .is_for_server_owner = true,
    .run = run,
};
