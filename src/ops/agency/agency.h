/* What the operations on the agency share: the folder that they mean, and their result. */
#pragma once

#include "ops/operation.h"
#include "store/agency.h"

typedef struct {
    const char *dir; /* NULL where no agency is set */
    Agency agency;
    bool has_logo;
} AgencyResult;
extern const Shape AGENCY_RESULT_SHAPE;

/* The named folder, or the working one. A client, or a run, stands for the folder whose agency it
 * already has. NULL after a problem. */
const char *op_agency_folder(OpCall *call);

/* With the agency that counts for `folder`. */
bool agency_result_fill(OpCall *call, const char *folder, AgencyResult *result);
