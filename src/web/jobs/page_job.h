/* A page as a job. The job answers a copy of the request, so it can outlive the connection.
 *
 * A run's ordinary pages share its open run, and so take turns. A long page opens the run for
 * itself, and holds up no other. A correction gives up its turn while it is being prepared. */
#pragma once

#include "web/http/request.h"
#include "web/jobs/jobs.h"

/* How many long pages of one run work at once. */
enum { LONG_PAGES_AT_ONCE = 4 };

/* Starts the request's page, or joins the same work. NULL after a problem. */
ServerJob *page_job_start(const WebRequest *request);
/* Where the page is, with its query. It lives as long as the job. */
const char *page_job_address(const ServerJob *job);
/* Gives `request` the response of a job that has ended. */
void page_job_respond(const ServerJob *job, WebRequest *request);
/* For a job that has ended. */
bool page_job_gave_download(const ServerJob *job);
/* Gives `request` the response that a job left in `answered`. It has none after a problem. */
void response_copy(const WebRequest *answered, WebRequest *request);
