#include "web/jobs/page_job.h"

#include "base/text.h"
#include "web/http/caller.h"
#include "workflow/report/results_cache.h"
#include "workflow/run/preparation.h"

#include <fcntl.h>
#include <string.h>

typedef struct {
    const char *address;
    bool is_long;
    WebRequest *request;
    Language language;
    const char *caller_stamp; /* when the page was asked for */
    WebRequest *answered;     /* `request`, or the latest copy of it */
} PageJob;

static void page_job_free(void *data) {
    PageJob *page = data;
    if (page->answered != page->request)
        request_free(page->answered);
    request_free(page->request);
}

static Fields copy_fields(Fields fields, Arena *arena) {
    Fields copies = {0};
    FOR_EACH (field, fields)
        *LIST_ADD(arena, copies) =
            (Field){arena_strdup(arena, field->name),
                    memcpy(arena_alloc(arena, field->length + 1), field->value, field->length + 1),
                    field->length, arena_strdup(arena, field->file_name)};
    return copies;
}

static WebRequest *copy_request(const WebRequest *request) {
    WebRequest *copy = request_new(request->workspace, request->jobs, request->keys_file);
    copy->route = request->route;
    copy->handle = request->handle;
    copy->team = request->team;
    copy->is_post = request->is_post;
    copy->timeout = request->timeout;
    copy->rest = arena_strdup(copy->arena, request->rest);
    copy->fields = copy_fields(request->fields, copy->arena);
    copy->cookies = copy_fields(request->cookies, copy->arena);
    return copy;
}

static void digest_fields(GChecksum *digest, Fields fields) {
    g_checksum_update(digest, (const guchar *)&fields.count, sizeof fields.count);
    FOR_EACH (field, fields) {
        g_checksum_update(digest, (const guchar *)field->name, (gssize)strlen(field->name) + 1);
        g_checksum_update(digest, (const guchar *)&field->length, sizeof field->length);
        g_checksum_update(digest, (const guchar *)field->value, (gssize)field->length);
    }
}

/* The cookies count, since they say who asks, and a page shows what they hold. */
static const char *key_of(const WebRequest *request, const char *address) {
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_fields(digest, request->fields);
    digest_fields(digest, request->cookies);
    g_checksum_update(digest, (const guchar *)caller_stamp(request), -1);
    g_checksum_update(digest, (const guchar *)LANGUAGE_NAMES[language_in_use()], -1);
    return arena_printf(request->arena, "%s %s %s", request->is_post ? "POST" : "GET", address,
                        g_checksum_get_string(digest));
}

static bool open_handle(WebRequest *request) {
    if (request->route->is_client_view)
        return job_may_go_on(request->job) &&
               run_handle_is_there(request->handle, request->problems);
    bool open = job_may_go_on(request->job) &&
                (!request->handle || run_handle_open(request->handle, request->job));
    request->open_run = open && request->handle ? request->handle->open_run : NULL;
    return open;
}

static void lend_preparation(const WebRequest *request, Preparation *preparation) {
    if (request->open_run && request->handle->open_run)
        request->handle->open_run->preparation = preparation;
}

static void call_route(const PageJob *page, Job *job, Preparation *preparation) {
    WebRequest *request = page->answered;
    const Route *route = request->route;
    /* Their access may have ended while the page waited for its turn. */
    if (!caller_identify(request) || !text_equal(caller_stamp(request), page->caller_stamp) ||
        !request_may_open(request, route)) {
        caller_refuse(request);
        return;
    }
    if (!open_handle(request))
        return;
    if (request->is_post) {
        /* A short change may be several writes, and Stop must not fall between them. */
        if (!page->is_long)
            job->stop = NULL;
        lend_preparation(request, preparation);
        route->post(request);
        lend_preparation(request, NULL);
        request->post_failed = problems_worst(request->problems) == GRAVITY_FAILURE;
    }
    if (preparation && preparation_is_wanted(preparation))
        return;
    /* A write that failed may have left the open run ahead of its journals. */
    if (!request->status && route->get && (!request->is_post || open_handle(request)))
        route->get(request);
}

/* A stopped POST keeps the page that it got, which gives back what was typed. */
static void finish_response(const PageJob *page) {
    WebRequest *request = page->answered;
    if (!request->is_post && problems_has_rule(request->problems, RULE_INTERRUPTED)) {
        problems_free(request->problems);
        request->problems = problems_new();
        request_show(request, "job_stopped", "Stopped", json_pack("{s:s}", "again", page->address));
        request->status = 409;
    }
    request_ensure_response(request);
}

/* `preparation` may be NULL. Where it is then wanted, the response is worthless. */
static void answer(const PageJob *page, Job *job, Preparation *preparation) {
    WebRequest *request = page->answered;
    RunHandle own = {0};
    if (page->is_long && request->handle) {
        own = run_handle_unopened(request->handle);
        request->handle = &own;
    }
    job->problems = request->problems;
    request->job = job;
    call_route(page, job, preparation);
    finish_response(page);
    /* They borrow the open run, which is the next page's from here on. */
    g_ptr_array_set_size(request->calls, 0);
    g_clear_pointer(&request->lent, results_cache_return);
    run_handle_close(&own);
    request->handle = NULL;
    request->open_run = NULL;
    request->job = NULL;
}

/* Each attempt answers a copy of the request. Corrections of one run are prepared one at a time,
 * since each that is committed spoils what the others have prepared. */
static void answer_correction(PageJob *page, Job *job) {
    pthread_mutex_t *correcting = &page->request->handle->correcting;
    const atomic_bool *stop = job->stop;
    Preparation *preparation = preparation_new();
    bool is_correcting = false;
    for (;;) {
        page->answered = copy_request(page->request);
        answer(page, job, preparation);
        jobs_step_aside(job);
        if (!preparation_is_wanted(preparation))
            break;
        if (!is_correcting)
            pthread_mutex_lock(correcting);
        is_correcting = true;
        job->stop = stop;
        preparation_make(preparation, job);
        request_free(page->answered);
        jobs_queue_again(job);
    }
    preparation_free(preparation);
    if (is_correcting)
        pthread_mutex_unlock(correcting);
}

static void work(void *data, Job *job) {
    PageJob *page = data;
    const WebRequest *request = page->request;
    language_use(page->language);
    if (request->is_post && request->route->corrects && request->handle && !page->is_long)
        answer_correction(page, job);
    else
        answer(page, job, NULL);
    language_use(LANGUAGE_ENGLISH);
}

/* Two changes of one kind could pick the same name for what they make, be it a run or a report. */
static const char *queue_of(const WebRequest *request, bool is_long) {
    if (is_long && request->is_post)
        return request_address(request, "%s/%s", request->route->path, request->rest);
    if (!request->handle && !request->is_post && !is_long)
        return NULL;
    return arena_printf(request->arena, "%s %s", is_long ? "long" : "ordinary",
                        request->handle ? request->handle->base : "");
}

ServerJob *page_job_start(const WebRequest *request) {
    const Route *route = request->route;
    bool is_long = route->is_client_view || (route->is_long && route->is_long(request));
    WebRequest *copy = copy_request(request);
    PageJob *page = ARENA_NEW(copy->arena, PageJob, 1);
    *page = (PageJob){
        request_own_address(copy, request->query),        is_long, copy, language_in_use(),
        arena_strdup(copy->arena, caller_stamp(request)), copy};
    JobOrder order = {work,
                      page,
                      page_job_free,
                      .key = is_long || !request->is_post ? key_of(request, page->address) : NULL,
                      .queue = queue_of(request, is_long),
                      .at_once = is_long && !request->is_post ? LONG_PAGES_AT_ONCE : 1,
                      .writes = request->is_post};
    return jobs_start(request->jobs, order, request->problems);
}

const char *page_job_address(const ServerJob *job) {
    return ((const PageJob *)server_job_data(job))->address;
}

bool page_job_gave_download(const ServerJob *job) {
    return ((const PageJob *)server_job_data(job))->answered->is_download;
}

void page_job_respond(const ServerJob *job, WebRequest *request) {
    response_copy(((const PageJob *)server_job_data(job))->answered, request);
}

void response_copy(const WebRequest *answered, WebRequest *request) {
    bool has_file = answered->is_download && answered->file >= 0;
    request->file = has_file ? fcntl(answered->file, F_DUPFD_CLOEXEC, 0) : -1;
    if (has_file && request->file < 0) {
        fs_fail(request->problems, "open", "the download");
        return;
    }
    request_send(request, answered->status, arena_strdup(request->arena, answered->type),
                 answered->body->str, answered->body->len);
    request->is_foreign = answered->is_foreign;
    request->has_own_policy = answered->has_own_policy;
    FOR_EACH (text, answered->headers)
        *LIST_ADD(request->arena, request->headers) = arena_strdup(request->arena, *text);
}
