/* A second opinion: choosing the judge, and asking it. */
#include "ops/collect/judge.h"
#include "base/text.h"
#include "sources/llm/judge.h"
#include "web/http/buttons.h"
#include "web/http/call.h"
#include "web/parts/engine_form.h"
#include "workflow/judge/judging.h"

static json_t *describe_services(const WebRequest *request) {
    json_t *services = json_array();
    for (const char *const *name = JUDGE_ADAPTER_NAMES; *name; name++)
        json_array_append_new(services,
                              json_pack("{s:s, s:s, s:b}", "id", *name, "title",
                                        engine_form_service_title(*name), "chosen",
                                        text_equal(*name, request_text(request, "service"))));
    return services;
}

static json_t *describe_work(const WebRequest *request, const Judging *judging) {
    size_t due = judging->cases.due.count, unusable = judging->cases.unusable;
    const MonthlyUse *use = request_budget_use(judging->collection->budget, request->arena);
    return json_pack(
        "{s:s?, s:s?, s:s?, s:s?, s:b}", "due",
        due ? TR_COUNT(due, "%s answer waits for the judge", "%s answers wait for the judge")
            : NULL,
        "unusable",
        unusable ? TR_COUNT(unusable, "The reply for %s answer was unusable",
                            "The replies for %s answers were unusable")
                 : NULL,
        "requests", use ? TR_COUNT((size_t)use->requests, "%s request", "%s requests") : NULL,
        "cap", use && use->cap ? NUMBER((size_t)use->cap) : NULL, "isCapped",
        use && !monthly_use_left(use));
}

static json_t *describe_judge(WebRequest *request) {
    const Engine *judge = request->open_run->settings->judge;
    if (!judge)
        return json_null();
    /* A refused form has left its problems, and they must not stop the count. */
    const Job *job = request->open_run->job;
    g_autoptr(Problems) found = problems_new();
    Job apart = job_with_problems(job, found);
    request->open_run->job = &apart;
    g_autoptr(Judging) judging = judging_new(request->open_run, (CaseSelection){0});
    request->open_run->job = job;
    g_autoptr(Keys) keys = judging ? keys_load_private(request->keys_file, found) : NULL;
    if (!problems_count(request->problems))
        problems_copy(request->problems, found);
    return json_pack("{s:b, s:o, s:o, s:o, s:o, s:o}", "lacksKey",
                     keys && judge_lacks_key(judge, keys), "service", template_text(judge->adapter),
                     "title", template_text(engine_form_service_title(judge->adapter)), "model",
                     template_text(judge->model), "address",
                     template_text(request->owns_server ? judge->base_url : NULL), "work",
                     judging ? describe_work(request, judging) : json_null());
}

static void get(WebRequest *request) {
    if (!open_run_refresh(request->open_run))
        return;
    request_show(request, "judge", TR("A second opinion"),
                 json_pack("{s:o, s:o}", "judge", describe_judge(request), "services",
                           describe_services(request)));
}

static void go_back(WebRequest *request, const char *notice) {
    request_redirect(request, request_address(request, "judge"), notice);
}

/* It redirects after a failure too, since a part may be filed, and loading it again be billed. */
static void ask(WebRequest *request) {
    OpCall *call = request_prepare(request, &OPERATION_JUDGE, NULL);
    op_run(call);
    const JudgeResult *result = call->result;
    size_t judged = result ? (size_t)result->judged : 0;
    const char *notice =
        arena_strdup(request->arena, TR_COUNT(judged, "The judge has read %s answer.",
                                              "The judge has read %s answers."));
    if (!problems_has_rule(request->problems, RULE_USAGE))
        go_back(request, judged ? notice : NULL);
}

static void switch_off(WebRequest *request) {
    if (request_call(request, &OPERATION_JUDGE_OFF, NULL))
        go_back(request, TR("The judge is off. What it has said so far still counts."));
}

static void switch_on(WebRequest *request) {
    if (request_call(request, &OPERATION_JUDGE_ON, NULL))
        go_back(request, TR("The judge is saved."));
}

static void post(WebRequest *request) {
    static const Button BUTTONS[] = {{"ask", ask}, {"off", switch_off}, {"on", switch_on}, {NULL}};
    buttons_press(request, BUTTONS);
}

static bool is_long(const WebRequest *request) {
    return request->is_post && text_equal(request_text(request, "do"), "ask");
}

const Route ROUTE_JUDGE = {"judge", .role = ROLE_OWNER, .is_long = is_long, .get = get,
                           .post = post};
