/* Start: a brand, its rivals and pasted questions become a run with a plan, whole or not at all. */
#include "workflow/setup/start.h"
#include "base/os/digest.h"
#include "base/text.h"
#include "web/parts/plan_form.h"
#include "workflow/setup/panel_making.h"
#include "workflow/setup/subjects.h"

/* The site is the line's last word, however it is set off from the name. */
#define RIVAL                                                                                                \
    "^(?:[-*•]\\s+)?(.*?[^\\s,;:|(–—-])[\\s,;:|(–—-]*[\\s,;|(]([^\\s,;|()]+\\.[^\\s,;|()]+)[\\s,;" \
    ")]*$"

/* Warnings are shown before the panel is frozen. This names the text that they were about. */
static const char *digest_of_lists(const WebRequest *request) {
    g_autofree char *lists =
        g_strjoin("\n", request_text(request, "brand"), request_text(request, "domain"),
                  request_text(request, "questions"), request_text(request, "rivals"), NULL);
    return arena_strdup(request->arena, digest_of_text(lists).hex);
}

static void get(WebRequest *request) {
    if (!workspace_folder(request->workspace))
        return;
    bool warned = problems_count(request->problems) && !problems_errors(request->problems);
    request_show(request, "start", "Start a run",
                 json_pack("{s:o, s:o, s:s?}", "plan", plan_form_describe(request, NULL), "folder",
                           template_text(workspace_folder(request->workspace)), "warned",
                           warned ? digest_of_lists(request) : NULL));
}

static Panel *make_panel(WebRequest *request) {
    const Field *questions = request_field(request, "questions");
    PanelRequest wanted = {.file = "Questions",
                           .brand = request_text(request, "brand"),
                           .domain = request_text(request, "domain")};
    if (!wanted.brand || !wanted.domain || !request_text(request, "questions")) {
        problems_add(request->problems, RULE_USAGE, NOWHERE,
                     "A run needs a brand, its site and a question.\nFill in all three.");
        return NULL;
    }
    wanted.bytes = questions->value;
    wanted.length = questions->length;
    wanted.traits[TRAIT_MARKET] = request_text(request, "market");
    wanted.traits[TRAIT_LANGUAGE] = request_text(request, "language");
    TextList assumed = {0};
    return panel_make(&wanted, &assumed, request->arena, request->job);
}

static void add_rivals(WebRequest *request, const Panel *panel, Roster *roster) {
    const Field *field = request_field(request, "rivals");
    g_auto(GStrv) lines = g_strsplit(field && !field->file_name ? field->value : "", "\n", -1);
    g_autoptr(GRegex) rival = g_regex_new(RIVAL, 0, 0, NULL);
    for (size_t i = 0; lines[i]; i++) {
        Check check = {request->problems, {"Rivals", i + 1}, request->arena};
        g_autoptr(GMatchInfo) match = NULL;
        if (text_is_blank(lines[i]))
            continue;
        if (!g_regex_match(rival, g_strstrip(lines[i]), 0, &match)) {
            check_report(&check, RULE_USAGE, NULL,
                         "%s is not a name and a site.\n"
                         "Write both, like: Ledger Lark, ledgerlark.example",
                         QUOTE(lines[i]));
            continue;
        }
        SubjectChange change = {.name = arena_take(request->arena, g_match_info_fetch(match, 1)),
                                .domain = arena_take(request->arena, g_match_info_fetch(match, 2)),
                                .kind = panel->identity_subject->kind};
        subjects_draft(roster, panel, &change, &check);
    }
}

static const char *describe_panel(const Panel *panel, Arena *arena) {
    size_t controls = 0;
    FOR_EACH (prompt, panel->prompts)
        controls += prompt_is_control(prompt);
    return arena_printf(arena, "The run has started, with %s.%s",
                        COUNTED(panel->prompts.count, "question"),
                        controls ? arena_printf(arena, " Counted apart, for naming the brand: %s.",
                                                COUNTED(controls, "identity control"))
                                 : "");
}

static void post(WebRequest *request) {
    const char *folder = workspace_folder(request->workspace);
    g_autoptr(Panel) panel = folder ? make_panel(request) : NULL;
    if (!panel)
        return;
    g_autoptr(Roster) brand = roster_of_panel(panel);
    Roster roster = *brand;
    PlanChange change;
    add_rivals(request, panel, &roster);
    if (!plan_form_read(request, &change) || problems_errors(request->problems) ||
        (problems_count(request->problems) &&
         !text_equal(request_text(request, "warned"), digest_of_lists(request))))
        return;
    g_autofree char *dir =
        start_name_run(arena_printf(request->arena, "%s/%s/", folder, panel->identity_subject->id),
                       request->job->now);
    Plan *plan = planning_apply(NULL, &change, request->job->now, request->arena);
    if (start_planned_run(dir, panel, &roster, plan, request->job))
        request_redirect(
            request,
            arena_printf(request->arena, "%s/", workspace_add(request->workspace, dir)->base),
            describe_panel(panel, request->arena));
}

const Route ROUTE_START = {"start", .get = get, .post = post};
