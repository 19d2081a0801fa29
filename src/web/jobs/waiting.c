#include "web/jobs/waiting.h"

#include "base/phrase.h"
#include "base/text.h"
#include "web/http/caller.h"
#include "web/jobs/page_job.h"

#include <string.h>

/* A ticket counts only for the one who was given it, and only while their access is the same. */
static const char *name_of(const WebRequest *request, const char *ticket) {
    return arena_printf(request->arena, "ticket %s\n%s", ticket, caller_stamp(request));
}

static void send_to_ticket(WebRequest *request, const ServerJob *job, const char *ticket) {
    const char *address = page_job_address(job);
    request_redirect(request,
                     arena_printf(request->arena, "%s%c" TICKET_FIELD "=%s", address,
                                  strchr(address, '?') ? '&' : '?', ticket),
                     NULL);
}

/* The reader of journals names its task by the file's path. */
static const char *task_text(const char *task, Arena *arena) {
    const char *slash = strrchr(task, '/');
    return slash ? arena_printf(arena, TR("Reading %s"), slash + 1) : phrase_translate(task, arena);
}

/* `percent` is null while nothing can be counted. */
static json_t *describe_progress(ServerJob *job, Arena *arena) {
    JobState state = server_job_state(job);
    bool busy = state.done < state.total;
    bool counted = busy && state.done > 0;
    return json_pack("{s:b, s:b, s:o, s:o}", "running", !state.ended, "download",
                     state.ended && page_job_gave_download(job), "task",
                     template_text(busy ? task_text(state.task, arena) : TR("Working")), "percent",
                     counted ? json_integer((json_int_t)(state.done * 100 / state.total))
                             : json_null());
}

static void show_progress(WebRequest *request, ServerJob *job) {
    json_t *values = describe_progress(job, request->arena);
    json_object_update_new(values,
                           json_pack("{s:s, s:b}", "ticket", request->ticket, "refresh", true));
    /* A message that waits in a cookie is for the page that is being made. */
    request->cookies = (Fields){0};
    request_show(request, "job", TR("Working"), values);
    request->status = 202;
}

/* False when the request has no ticket that still counts. */
static bool serve_ticket(WebRequest *request) {
    if (request->is_post || !request->ticket)
        return false;
    const char *name = name_of(request, request->ticket);
    g_autoptr(ServerJob) job = jobs_find(request->jobs, name);
    if (!job)
        return false;
    if (server_job_wait(job, MIN(request->timeout, 0))) {
        page_job_respond(job, request);
        jobs_forget(request->jobs, name);
    } else {
        show_progress(request, job);
    }
    return true;
}

static bool give_ticket(WebRequest *request, ServerJob *job) {
    g_autofree char *ticket = g_uuid_string_random();
    if (!jobs_keep(request->jobs, name_of(request, ticket), job))
        return false;
    send_to_ticket(request, job, ticket);
    return true;
}

void waiting_serve(WebRequest *request) {
    if (serve_ticket(request))
        return;
    g_autoptr(ServerJob) job = page_job_start(request);
    if (!job || (!server_job_wait(job, request->timeout) && give_ticket(request, job)))
        return;
    server_job_wait(job, -1);
    page_job_respond(job, request);
}

/* What the progress page's script asks for. */
static void get(WebRequest *request) {
    g_autoptr(ServerJob) job = jobs_find(request->jobs, name_of(request, request->rest));
    request_send_json(request, job ? describe_progress(job, request->arena)
                                   : json_pack("{s:b}", "running", false));
}

/* Stop. */
static void post(WebRequest *request) {
    g_autoptr(ServerJob) job = jobs_find(request->jobs, name_of(request, request->rest));
    if (!job) {
        request_redirect(request, "/", TR("That work had already ended."));
        return;
    }
    server_job_stop(job);
    server_job_wait(job, request->timeout);
    send_to_ticket(request, job, request->rest);
}

const Route ROUTE_JOB = {"job",      .role = ROLE_VIEWER, .takes_rest = true, .is_instant = true,
                         .get = get, .post = post};
