#include "web/api/call_job.h"

#include "base/json/tree.h"
#include "ops/context.h"
#include "ops/json_input.h"
#include "ops/paging.h"
#include "ops/table.h"
#include "web/api/place.h"
#include "web/api/reply.h"
#include "web/http/call.h"
#include "web/jobs/page_job.h"
#include "web/parts/download.h"

enum { READERS_AT_ONCE = 4 };

typedef struct {
    CallOrder order;
    WebRequest *request; /* its own, which holds this */
} CallJob;

static void call_job_free(void *data) {
    CallJob *call = data;
    json_decref(call->order.input);
    request_free(call->request);
}

static void send_file(WebRequest *request, OpCall *call, RunHandle *handle) {
    handle->dir = call->dir;
    if (!call->dir) {
        op_open_run(call);
    } else if (run_handle_open(handle, request->job)) {
        request->open_run = handle->open_run;
        op_lend_run(call, handle->open_run);
        download_output(request, call, call->operation->name);
    }
}

/* Takes that member out of `input`, where it suits. NULL when there is none, or after a problem. */
static const Paging *take_paging(OpCall *call, json_t *input) {
    const json_t *asked =
        paging_suits(call->operation) ? json_object_get(input, PAGING_MEMBER) : NULL;
    if (!asked)
        return NULL;
    g_autofree char *text = json_dumps(asked, JSON_ENCODE_ANY);
    json_object_del(input, PAGING_MEMBER);
    g_autoptr(Problems) ignored = problems_new();
    const Paging *paging =
        shape_read_file(&PAGING_SHAPE, text, strlen(text), &(Check){ignored, NOWHERE, call->arena});
    if (!paging)
        op_refuse(call, NULL,
                  "The paging cannot be read.\nGive an object with a size from 1 to %d, and an "
                  "offset from 0.",
                  PAGING_SIZE_MAX);
    paging_lift_limit(call);
    return paging;
}

static void put_result(JsonWriter *json, const OpCall *call, const Paging *paging) {
    PagedResult result = paging_cut(call, paging);
    if (paging) {
        bool has_more = false;
        json_open_object(json, PAGING_MEMBER);
        json_open_object(json, "totals");
        FOR_EACH (list, result.lists) {
            json_put_int(json, list->name, list->total);
            has_more |= list->has_more;
        }
        json_close_object(json);
        json_put_count(json, "nextOffset", has_more ? paging->offset + paging->size : 0);
        json_close_object(json);
    }
    shape_write_members(json, call->operation->result, result.value);
}

static bool admits_caller(OpCall *call) {
    if (op_admits_caller(call))
        return true;
    if (call->operation == &OPERATION_REPORT && call->role == ROLE_VIEWER)
        problems_add(call->problems, RULE_NOT_ALLOWED, NOWHERE,
                     "A viewer cannot save a report.\nUse " NAME_OPERATION(
                         "report.copy") " for its public edition.");
    return false;
}

static bool set_input(OpCall *call, const json_t *input) {
    const char *besides[] = {PLACE_CLIENT, PLACE_RUN,
                             paging_suits(call->operation) ? PAGING_MEMBER : NULL, NULL};
    return op_set_json(call, input, text_list_from(besides));
}

static void call_operation(WebRequest *request, const CallOrder *order, RunHandle *handle) {
    OpCall *call = request_prepare(request, order->operation, NULL);
    const Paging *paging = take_paging(call, order->input);
    if (place_take(request, call, order->input) && admits_caller(call) &&
        set_input(call, order->input)) {
        if (order->wants_file)
            send_file(request, call, handle);
        else
            op_run(call);
    }
    if (request->status)
        return;
    JsonWriter json = reply_open(request);
    if (call->result)
        put_result(&json, call, paging);
    reply_close(request, &json, call, 0);
}

static void work(void *data, Job *job) {
    CallJob *call = data;
    WebRequest *request = call->request;
    RunHandle handle = {0};
    job->problems = request->problems;
    request->job = job;
    /* The token may have been revoked while the call waited for its turn. */
    if (!reply_identify(request, call->order.token)) {
        reply_refuse_token(request);
    } else if (!job_may_go_on(job)) {
        reply_refuse(request, 0);
    } else {
        /* A short change may be several writes, and a stop must not fall between them. */
        if (call->order.operation->writes && !call->order.operation->is_long)
            job->stop = NULL;
        call_operation(request, &call->order, &handle);
    }
    g_ptr_array_set_size(request->calls, 0);
    run_handle_close(&handle);
    g_clear_pointer(&call->order.input, json_decref);
    request->open_run = NULL;
    request->job = NULL;
}

/* Two changes of one kind in one place could pick the same name for what they make. */
static const char *queue_of(const CallOrder *order, Arena *arena) {
    if (!order->operation->writes)
        return order->operation->is_long ? "reading" : NULL;
    const char *run = json_text_at(order->input, PLACE_RUN);
    const char *place = run ? run : json_text_at(order->input, PLACE_CLIENT);
    return arena_printf(arena, "%s %s", order->operation->name, place ? place : "");
}

ServerJob *call_job_start(Jobs *jobs, const WebRequest *request, CallOrder order) {
    WebRequest *own = request_new(request->workspace, jobs, request->keys_file);
    own->team = request->team;
    order.token = arena_strdup(own->arena, order.token);
    CallJob *call = ARENA_NEW(own->arena, CallJob, 1);
    *call = (CallJob){order, own};
    bool writes = order.operation->writes;
    return jobs_start(jobs,
                      (JobOrder){work, call, call_job_free, .queue = queue_of(&order, own->arena),
                                 .at_once = writes ? 1 : READERS_AT_ONCE, .writes = writes},
                      request->problems);
}

const Operation *call_job_operation(const ServerJob *job) {
    return ((const CallJob *)server_job_data(job))->order.operation;
}

void call_job_respond(const ServerJob *job, WebRequest *request) {
    response_copy(((const CallJob *)server_job_data(job))->request, request);
    if (!request->status)
        reply_refuse(request, 0);
}
