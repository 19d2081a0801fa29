#include "ops/agency/agency.h"

#include "ops/context.h"
#include "store/client.h"

static const Member MEMBERS[] = {
    MEMBER(AgencyResult, dir, "dir", &TEXT_OR_NULL_SHAPE,
           "the folder whose clients it is for, or null where none is set",
           .label = "For the clients in"),
    MEMBER(AgencyResult, agency.name, "name", &TEXT_OR_NULL_SHAPE, "the agency's name"),
    MEMBER(AgencyResult, agency.colour, "colour", &TEXT_OR_NULL_SHAPE, "its colour"),
    MEMBER(AgencyResult, has_logo, "hasLogo", &BOOL_SHAPE, "whether it has a logo",
           .label = "Logo"),
};
const Shape AGENCY_RESULT_SHAPE = {OBJECT_OF(AgencyResult, MEMBERS)};

const char *op_agency_folder(OpCall *call) {
    const char *named = op_clients_folder(call);
    if (!named)
        return NULL;
    g_autofree char *run = fs_find_above(named, run_is_at);
    if (!run && !client_is_at(named))
        return named;
    const char *base = run ? agency_base_of_run(run, call->arena, call->problems) : named;
    const char *found = base ? agency_locate(base, call->arena) : NULL;
    return found ? found : base;
}

bool agency_result_fill(OpCall *call, const char *folder, AgencyResult *result) {
    const Agency *agency = agency_read(folder, call->arena, call->problems);
    if (agency)
        *result = (AgencyResult){agency_locate(folder, call->arena), *agency, agency->logo != NULL};
    return agency != NULL;
}
