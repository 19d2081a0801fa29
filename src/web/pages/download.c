/* download/NAME: a file to hand over, made for this request and not kept. print/NAME: the brief or
 * the report as it stands alone, with the browser's print dialog. */
#include "web/parts/download.h"
#include "base/text.h"
#include "ops/results/results.h"
#include "ops/verify/verify.h"
#include "web/http/call.h"
#include "web/pages/handover.h"
#include "web/parts/previous_cycle.h"
#include "workflow/report/best_basis.h"

typedef struct {
    const char *name;
    const Operation *operation;
    const char *field, *value; /* what makes the operation give just this file; or NULL */
} Download;

static const Download DOWNLOADS[] = {
    {"brief", &OPERATION_REPORT_COPY, "brief", "yes"},
    {"report", &OPERATION_REPORT_COPY},
    {"comparison", &OPERATION_COMPARE, "format", "html"},
    {"trend", &OPERATION_TREND, "format", "html"},
    {"memo", &OPERATION_MEMO},
    {"workbook", &OPERATION_EXPORT, "format", "xlsx"},
    {"bundle", &OPERATION_BUNDLE},
};

static const Download *find_download(const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(DOWNLOADS); i++)
        if (text_equal(DOWNLOADS[i].name, name))
            return &DOWNLOADS[i];
    return NULL;
}

/* One choice serves all the files, and each takes the nearest basis that it has. */
static Basis basis_for(const WebRequest *request, const Operation *operation) {
    int named = request_choice(request, "basis", BASIS_NAMES);
    Basis basis = named < 0 ? best_basis(request->open_run) : (Basis)named;
    const char *const *known = op_field(operation, "basis")->shape->choices;
    return g_strv_contains(known, BASIS_NAMES[basis]) ? basis : BASIS_REVIEWED;
}

static OpCall *prepare(WebRequest *request, const Download *download, Basis basis) {
    const Operation *operation = download->operation;
    OpCall *call = request_prepare(request, operation,
                                   FORM_NAMES("pairUnchanged", "pair", "leaveOutLate", NULL,
                                              "basis", NULL, "format", NULL, "brief", NULL));
    op_set_text(call, "basis", BASIS_NAMES[basis]);
    if (download->field)
        op_set_text(call, download->field, download->value);
    /* As a report does. The page says how many it left out. */
    if (op_field(operation, "leaveOutLate"))
        op_set_text(call, "leaveOutLate", "yes");
    return call;
}

/* Like "report provisional public fr", so that two editions never share a name. */
static const char *describe_file(const Download *download, const OpCall *call, Basis basis,
                                 bool is_public) {
    static const char *const BASES[] = {[BASIS_REVIEWED] = "",
                                        [BASIS_SUGGESTED] = "provisional",
                                        [BASIS_AUDITED] = "audited",
                                        [BASIS_CORRECTED] = "corrected"};
    Language language = op_field(call->operation, "lang")
                            ? ((const ResultsInput *)call->input)->language
                            : LANGUAGE_ENGLISH;
    return arena_printf(call->arena, "%s %s %s %s", download->name, BASES[basis],
                        is_public ? "public" : "", language ? LANGUAGE_NAMES[language] : "");
}

static const ReportCopy *send_copy(WebRequest *request, OpCall *call) {
    const ReportCopy *copy = op_run(call) ? call->result : NULL;
    if (copy)
        request_send(request, 200, "text/html; charset=utf-8", copy->html, strlen(copy->html));
    return copy;
}

static void send_file(WebRequest *request, const Download *download, OpCall *call, Basis basis) {
    if (download->operation == &OPERATION_REPORT_COPY) {
        const ReportCopy *copy = send_copy(request, call);
        if (copy)
            download_name(request, describe_file(download, call, basis, copy->is_public), ".html");
        return;
    }
    bool is_public =
        op_field(call->operation, "public") && ((const ResultsInput *)call->input)->is_public;
    if (download_output(request, call, describe_file(download, call, basis, is_public)) &&
        download->operation == &OPERATION_BUNDLE)
        request_remember(request, HANDOVER_DIGEST_COOKIE,
                         arena_printf(request->arena, "%s %s",
                                      ((const VerifyResult *)call->result)->digest,
                                      request->handle->base));
}

static void finish(WebRequest *request) {
    if (!request->status)
        handover_show(request);
    else if (request_text(request, "lang"))
        request_remember(request, HANDOVER_LANGUAGE_COOKIE, request_text(request, "lang"));
}

static void get_file(WebRequest *request) {
    const Download *download = find_download(request->rest);
    if (!download ||
        (download->operation == &OPERATION_COMPARE && !previous_cycle_of(request).exists))
        return;
    Basis basis = basis_for(request, download->operation);
    send_file(request, download, prepare(request, download, basis), basis);
    finish(request);
}

static void get_for_print(WebRequest *request) {
    const Download *download = find_download(request->rest);
    if (!download || download->operation != &OPERATION_REPORT_COPY)
        return;
    OpCall *call = prepare(request, download, basis_for(request, download->operation));
    ((ResultsInput *)call->input)->script = "/assets/print.js";
    request->has_own_policy = send_copy(request, call) != NULL;
    finish(request);
}

const Route ROUTE_DOWNLOAD = {"download", .role = ROLE_VIEWER, .takes_rest = true,
                              .is_long = route_always, .get = get_file};
const Route ROUTE_PRINT = {"print", .role = ROLE_VIEWER, .takes_rest = true,
                           .is_long = route_always, .get = get_for_print};
