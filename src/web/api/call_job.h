/* One call of an operation through the API, as a job. */
#pragma once

#include "web/http/request.h"
#include "web/jobs/jobs.h"

typedef struct {
    const Operation *operation;
    const char *token;
    json_t *input;
    bool wants_file; /* in place of saving it in the run */
} CallOrder;

/* It takes over the input. NULL after a problem. */
ServerJob *call_job_start(Jobs *jobs, const WebRequest *request, CallOrder order);
const Operation *call_job_operation(const ServerJob *job);
/* Once the job has ended. */
void call_job_respond(const ServerJob *job, WebRequest *request);
