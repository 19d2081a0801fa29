#include "workflow/setup/start.h"

#include "base/embedded.h"
#include "base/text.h"
#include "workflow/action/carry.h"

typedef struct {
    const Panel *panel;
    const Roster *roster;
    Settings settings;
    const char *actions;  /* lines */
    const char *previous; /* a folder, or NULL */
} Contents;

static bool add_text(NewFolder *folder, const char *name, const char *text, Problems *problems) {
    return new_folder_add(folder, name, text, strlen(text), problems);
}

static bool add_template(NewFolder *folder, const char *name, const char *banner,
                         Problems *problems) {
    g_autofree char *source = g_strconcat("templates/", name, NULL);
    g_autofree char *text = g_strconcat(banner, embedded_text(source), NULL);
    return add_text(folder, name, text, problems);
}

static bool add_journals(NewFolder *folder, const Contents *contents, Problems *problems) {
    FOR_EACH (file, RUN_FILES) {
        const char *lines = text_equal(file->name, RUN_ACTIONS) ? contents->actions : "";
        if (file->at_start && !add_text(folder, file->name, lines, problems))
            return false;
    }
    return true;
}

static bool make(const char *dir, const Contents *contents, const Job *job) {
    Problems *problems = job->problems;
    const char *banner =
        contents->panel->sample
            ? "> **Sample data.** This run is invented, and is not a measurement.\n\n"
            : "";
    g_autoptr(GString) roster = g_string_new("");
    g_autoptr(GString) settings = g_string_new("");
    JsonWriter writer = json_writer(roster, JSON_INDENTED);
    roster_write(contents->roster, &writer, NULL);
    settings_write(&contents->settings, settings);
    g_autoptr(Roster) sound_roster = roster_parse(roster->str, roster->len, NULL, problems);
    g_autoptr(Settings) sound_settings =
        settings_parse(settings->str, settings->len, NULL, problems);
    if (!sound_roster || !sound_settings)
        return false;
    g_autofree char *previous =
        contents->previous ? fs_relative_path(contents->previous, dir) : NULL;
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_PRIVATE, problems);
    return folder && add_template(folder, "monthly-decision-memo.md", banner, problems) &&
           add_template(folder, "attribution-ledger.csv", "", problems) &&
           add_text(folder, RUN_SUBJECTS, roster->str, problems) &&
           add_text(folder, RUN_SETTINGS, settings->str, problems) &&
           add_journals(folder, contents, problems) &&
           run_lay_out(folder, contents->panel, job->now, previous, problems) &&
           new_folder_commit(folder, problems);
}

bool start_run(const char *dir, const Panel *panel, const Job *job) {
    g_autoptr(Roster) roster = roster_of_panel(panel);
    return start_planned_run(dir, panel, roster, NULL, job);
}

bool start_planned_run(const char *dir, const Panel *panel, const Roster *roster, Plan *plan,
                       const Job *job) {
    return make(dir, &(Contents){panel, roster, {plan}, .actions = ""}, job);
}

/* The old subjects, with the brand as the new panel has it. */
static Roster follow_panel(const Roster *old, const Roster *brand, Arena *arena) {
    Roster roster = {0};
    if (brand->subjects.count && !roster_find(old, brand->subjects.items[0].subject.id))
        *LIST_ADD(arena, roster.subjects) = brand->subjects.items[0];
    FOR_EACH (tracked, old->subjects) {
        const Tracked *own = roster_find(brand, tracked->subject.id);
        Tracked *kept = LIST_ADD(arena, roster.subjects);
        *kept = *tracked;
        if (own) {
            kept->subject.domain = own->subject.domain;
            kept->subject.kind = own->subject.kind;
        }
    }
    return roster;
}

bool start_next_run(const char *dir, const OpenRun *previous, const Panel *panel, size_t *carried) {
    const Job *job = previous->job;
    if (text_equal(panel->version, previous->panel->version) &&
        !panel_check_same(panel, previous->panel, run_path(previous->run, RUN_PANEL),
                          job->problems))
        return false;
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) actions = g_string_new("");
    if (!actions_carry(previous->run, panel, actions, carried, job))
        return false;
    g_autoptr(Roster) brand = roster_of_panel(panel);
    Roster roster = follow_panel(previous->roster, brand, arena);
    Contents contents = {panel, &roster, *previous->settings, actions->str, previous->run->dir};
    if (contents.settings.plan) {
        contents.settings.plan = ARENA_NEW(arena, Plan, 1);
        *contents.settings.plan = *previous->settings->plan;
        contents.settings.plan->start = arena_strdup(arena, DAY_TEXT(time_day(job->now)));
    }
    return make(dir, &contents, job);
}

char *start_name_run(const char *stem, Micros now) {
    g_autofree char *path = g_strdup_printf("%s%.7s", stem, DAY_TEXT(time_day(now)));
    return fs_free_path(path, "");
}

char *start_name_next_run(const Run *run, Micros now) {
    g_autofree char *real = fs_real_path(run->dir);
    g_autoptr(GRegex) month = g_regex_new("\\d{4}-\\d\\d(-\\d+)*$", G_REGEX_RAW, 0, NULL);
    g_autofree char *stem = g_regex_match(month, real, 0, NULL)
                                ? g_regex_replace_literal(month, real, -1, 0, "", 0, NULL)
                                : g_strconcat(real, "-", NULL);
    return start_name_run(stem, now);
}

char *start_find_next_run(const Run *run) {
    g_autofree char *real = fs_real_path(run->dir);
    g_autofree char *parent = g_path_get_dirname(real);
    g_autoptr(Problems) unheard = problems_new();
    g_autoptr(GDir) folder = g_dir_open(parent, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *dir = g_build_filename(parent, name, NULL);
        g_autoptr(Run) other = name[0] != '.' && run_is_at(dir) ? run_open(dir, unheard) : NULL;
        g_autofree char *previous = other && other->previous ? fs_real_path(other->previous) : NULL;
        if (text_equal(previous, real))
            return g_steal_pointer(&dir);
    }
    return NULL;
}
