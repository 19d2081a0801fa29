#include "web/parts/task_list.h"

#include "base/text.h"
#include "ops/table.h"
#include "web/http/call.h"
#include "web/http/routes.h"

typedef struct {
    const char *title;
    const char *page;       /* that does these tasks, with "/" before one outside a run; or NULL */
    const char *operations; /* their names, or a family's as "claim.", with spaces between */
} TaskGroup;

/* An operation is in the first group that names it, and else in the last. */
static const TaskGroup GROUPS[] = {
    {TR_LATER("Reports and files"), NULL, "report compare trend memo export digest"},
    {TR_LATER("Questions and answers"), NULL,
     "panel.draft panel.diff plan capture collect judge review.export review.import"},
    {TR_LATER("Checks"), NULL, "verify site.robots repair"},
    {TR_LATER("Brief"), "brief", "figures."},
    {TR_LATER("Next steps"), "steps", "step."},
    {TR_LATER("Claims"), "claims", "claim."},
    {TR_LATER("Site"), "own-site", "site."},
    {TR_LATER("Traffic"), "traffic", "traffic."},
    {TR_LATER("Overview"), "", "status"},
    {TR_LATER("Upload answers"), "upload", "chatgpt.import replies.import"},
    {TR_LATER("Review"), "review", "review.sample"},
    {TR_LATER("Answers"), "answers", "answer. amend void"},
    {TR_LATER("Actions"), "actions",
     "action.add action.implement action.retest action.close action.amend action.list"},
    {TR_LATER("Hand over"), "handover", "bundle"},
    {TR_LATER("Engines"), "engines", "engine. judging."},
    {TR_LATER("Settings"), "settings",
     "subject. panel.revise panel.withdraw client.show client.rename client.rename-cycle "
     "client.archive client.restore client.cadence"},
    {TR_LATER("Digests and alerts"), "/digests", "channel."},
    {TR_LATER("Your agency"), "/agency", "agency."},
    {TR_LATER("People"), "/people", "person."},
    {TR_LATER("Tokens"), "/tokens", "token."},
    {TR_LATER("Advanced"), NULL, ""},
};

bool task_is_allowed(const WebRequest *request, const Operation *operation) {
    return request->role >= role_required(operation->role) &&
           (request->owns_server || !operation->is_for_server_owner);
}

static bool may_open(const WebRequest *request, const char *page) {
    if (*page == '/')
        return request->owns_server && workspace_folder(request->workspace);
    for (const Route *const *route = RUN_ROUTES; *route; route++)
        if (text_equal((*route)->path, page))
            return request_may_open(request, *route);
    return false;
}

static bool lists(const TaskGroup *group, const char *name) {
    g_auto(GStrv) listed = g_strsplit(group->operations, " ", -1);
    for (char **each = listed; *each; each++)
        if (g_str_has_suffix(*each, ".") ? g_str_has_prefix(name, *each) : text_equal(name, *each))
            return true;
    return false;
}

static const TaskGroup *group_of(const WebRequest *request, const Operation *operation) {
    const TaskGroup *group = GROUPS, *last = &GROUPS[G_N_ELEMENTS(GROUPS) - 1];
    while (group < last && !lists(group, operation->name))
        group++;
    return !group->page || may_open(request, group->page) ? group : last;
}

static json_t *describe_tasks(const WebRequest *request, const TaskGroup *group) {
    json_t *tasks = json_array();
    for (const Operation *const *each = OPERATIONS; *each; each++)
        if (form_offers_operation(*each) && task_is_allowed(request, *each) &&
            group_of(request, *each) == group)
            json_array_append_new(
                tasks, json_pack("{s:s, s:s}", "name", (*each)->name, "title", TR((*each)->title)));
    return tasks;
}

json_t *task_list_describe(const WebRequest *request) {
    json_t *forms = json_array(), *pages = json_array();
    for (const TaskGroup *group = GROUPS; group < GROUPS + G_N_ELEMENTS(GROUPS); group++) {
        g_autoptr(json_t) tasks = describe_tasks(request, group);
        const char *page = group->page;
        if (json_array_size(tasks))
            json_array_append_new(
                page ? pages : forms,
                json_pack("{s:s, s:s?, s:O}", "group", TR(group->title), "address",
                          page && *page != '/' ? request_address(request, "%s", page) : page,
                          "tasks", tasks));
    }
    return json_pack("{s:o, s:o}", "forms", forms, "pages", pages);
}
