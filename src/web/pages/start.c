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
static const char *digest_of_lists(const Visit *visit) {
    g_autofree char *lists =
        g_strjoin("\n", visit_text(visit, "brand"), visit_text(visit, "domain"),
                  visit_text(visit, "questions"), visit_text(visit, "rivals"), NULL);
    return arena_strdup(visit->arena, digest_of_text(lists).hex);
}

static void get(Visit *visit) {
    if (!shelf_folder(visit->shelf))
        return;
    bool warned = problems_count(visit->problems) && !problems_errors(visit->problems);
    visit_show(visit, "start", "Start a run",
               json_pack("{s:o, s:o, s:s?}", "plan", plan_form_describe(visit, NULL), "folder",
                         template_text(shelf_folder(visit->shelf)), "warned",
                         warned ? digest_of_lists(visit) : NULL));
}

static Panel *make_panel(Visit *visit) {
    const Field *questions = visit_field(visit, "questions");
    PanelRequest request = {.file = "Questions",
                            .brand = visit_text(visit, "brand"),
                            .domain = visit_text(visit, "domain")};
    if (!request.brand || !request.domain || !visit_text(visit, "questions")) {
        problems_add(visit->problems, RULE_USAGE, NOWHERE,
                     "A run needs a brand, its site and a question.\nFill in all three.");
        return NULL;
    }
    request.bytes = questions->value;
    request.length = questions->length;
    request.traits[TRAIT_MARKET] = visit_text(visit, "market");
    request.traits[TRAIT_LANGUAGE] = visit_text(visit, "language");
    TextList assumed = {0};
    return panel_make(&request, &assumed, visit->arena, visit->job);
}

static void add_rivals(Visit *visit, const Panel *panel, Roster *roster) {
    const Field *field = visit_field(visit, "rivals");
    g_auto(GStrv) lines = g_strsplit(field && !field->file_name ? field->value : "", "\n", -1);
    g_autoptr(GRegex) rival = g_regex_new(RIVAL, 0, 0, NULL);
    for (size_t i = 0; lines[i]; i++) {
        Check check = {visit->problems, {"Rivals", i + 1}, visit->arena};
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
        SubjectChange change = {.name = arena_take(visit->arena, g_match_info_fetch(match, 1)),
                                .domain = arena_take(visit->arena, g_match_info_fetch(match, 2)),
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

static void post(Visit *visit) {
    const char *folder = shelf_folder(visit->shelf);
    g_autoptr(Panel) panel = folder ? make_panel(visit) : NULL;
    if (!panel)
        return;
    g_autoptr(Roster) brand = roster_of_panel(panel);
    Roster roster = *brand;
    PlanChange change;
    add_rivals(visit, panel, &roster);
    if (!plan_form_read(visit, &change) || problems_errors(visit->problems) ||
        (problems_count(visit->problems) &&
         !text_equal(visit_text(visit, "warned"), digest_of_lists(visit))))
        return;
    g_autofree char *dir = start_name_run(
        arena_printf(visit->arena, "%s/%s/", folder, panel->identity_subject->id), visit->job->now);
    Plan *plan = planning_apply(NULL, &change, visit->job->now, visit->arena);
    if (start_planned_run(dir, panel, &roster, plan, visit->job))
        visit_redirect(visit, arena_printf(visit->arena, "%s/", shelf_add(visit->shelf, dir)->base),
                       describe_panel(panel, visit->arena));
}

const Route ROUTE_START = {"start", .get = get, .post = post};
