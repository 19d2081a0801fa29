/* The next cycle: its name is asked for, with a caution where it seems too soon. */
#include "web/pages/next_cycle.h"

#include "base/text.h"
#include "ops/client/client.h"
#include "web/http/call.h"
#include "workflow/review/audit.h"
#include "workflow/review/review.h"
#include "workflow/setup/next_step.h"
#include "workflow/setup/start.h"

enum { MONTH_LENGTH = sizeof "2026-09" - 1 };

/* The month, or the day where the month is taken, or else the month with a number. */
static const char *suggest_name(const WebRequest *request, const History *history) {
    Micros now = request->job->now;
    g_autofree char *path = history->client ? start_name_cycle(history->client_dir, now)
                                            : start_name_next_run(request->open_run->run, now);
    char *name = arena_take(request->arena, g_path_get_basename(path));
    TimeText today = time_format_day(time_day(now));
    const char *month = g_strrstr(name, arena_strndup(request->arena, today.text, MONTH_LENGTH));
    if (!month || !month[MONTH_LENGTH])
        return name;
    const char *by_day =
        arena_printf(request->arena, "%.*s%s", (int)(month - name), name, today.text);
    g_autofree char *folder = g_path_get_dirname(path);
    return fs_exists(arena_printf(request->arena, "%s/%s", folder, by_day)) ? name : by_day;
}

static json_t *describe_later(const WebRequest *request, const History *history) {
    const Cycle *later = history_first_later(history);
    if (!later)
        return json_null();
    return json_pack("{s:o, s:s}", "name", template_text(later->name), "address",
                     workspace_add(request->workspace, later->dir)->base);
}

static json_t *describe_cautions(const WebRequest *request) {
    const OpenRun *open_run = request->open_run;
    Progress progress = next_step_progress(open_run, request->arena);
    size_t unasked = progress.due.count + progress.later.count;
    size_t drawn = audit_count_pending(open_run);
    TimeText began = time_format_day(time_day(open_run_began(open_run)));
    bool is_same_month =
        strncmp(began.text, DAY_TEXT(time_day(request->job->now)), MONTH_LENGTH) == 0;
    if (!unasked && !drawn && !is_same_month)
        return json_null();
    return json_pack(
        "{s:s?, s:s?, s:s?}", "began", is_same_month ? began.text : NULL, "unasked",
        unasked ? TR_COUNT(unasked, "This cycle is unfinished: %s planned answer is not collected.",
                           "This cycle is unfinished: %s planned answers are not collected.")
                : NULL,
        "drawn",
        drawn ? TR_COUNT(drawn, "%s answer of the random sample awaits review.",
                         "%s answers of the random sample await review.")
              : NULL);
}

static bool is_revised(const WebRequest *request) {
    return fs_exists(run_path(request->open_run->run, RUN_NEXT_PANEL));
}

static void get(WebRequest *request) {
    g_autoptr(History) history = history_of_run(request->open_run->run, request->job);
    const char *name =
        request->is_post ? request_text(request, "name") : suggest_name(request, history);
    request_show(request, "next_cycle", TR("Start the next cycle"),
                 json_pack("{s:o, s:b, s:o, s:o}", "name", template_text(name), "revised",
                           is_revised(request), "later", describe_later(request, history),
                           "cautions", describe_cautions(request)));
}

void next_cycle_start(WebRequest *request) {
    const StartedRun *next = request_call(request, &OPERATION_RUN_NEXT, NULL);
    if (!next)
        return;
    size_t actions = (size_t)next->carried_actions;
    const char *notice =
        next->existed
            ? TR("The next cycle had already been started. This is it.")
            : arena_printf(
                  request->arena, "%s %s",
                  is_revised(request)
                      ? TR("The next cycle has started, with the revised questions.")
                      : TR("The next cycle has started, with the same questions, brands and plan."),
                  actions ? TR_COUNT(actions, "%s open action came with it.",
                                     "%s open actions came with it.")
                          : "");
    const RunHandle *handle = workspace_add(request->workspace, next->dir);
    request_redirect(request, arena_printf(request->arena, "%s/", handle->base), notice);
}

const Route ROUTE_NEXT_CYCLE = {"next", .role = ROLE_OWNER, .get = get, .post = next_cycle_start};
