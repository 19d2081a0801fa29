#include "workflow/setup/start.h"

#include "base/embedded.h"
#include "base/text.h"
#include "model/plan_size.h"
#include "workflow/action/carry.h"
#include "workflow/client/membership.h"
#include "workflow/setup/revision.h"

typedef struct {
    const Panel *panel;
    const Roster *roster;
    Settings settings;
    const char *actions; /* lines */
    const Run *previous; /* or NULL */
    const RunHead *head; /* NULL for a run that begins now */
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

static bool commit(NewFolder *folder, RunPlace place, const Contents *contents, const Job *job) {
    g_autofree char *id = g_uuid_string_random();
    const Run *previous = contents->previous;
    TimeText now = time_format(job->now);
    RunHead head = {place.dir,
                    id,
                    {now.text, job->now},
                    previous ? previous->dir : NULL,
                    previous ? previous->id : NULL};
    if (!place.client_dir)
        return run_lay_out(folder, contents->panel, contents->head ? contents->head : &head,
                           job->problems) &&
               new_folder_commit(folder, job->problems);
    g_autoptr(Membership) membership = membership_open(place.client_dir, NULL, job);
    return membership &&
           client_link_run(new_folder_staging(folder), place.dir, place.client_dir,
                           job->problems) &&
           run_lay_out(folder, contents->panel, &head, job->problems) &&
           membership_commit_run(membership, folder, place.dir, id);
}

/* Refuses subjects or settings that would not be read back. */
static bool write_setup(const Contents *contents, GString *roster, GString *settings,
                        Problems *problems) {
    JsonWriter writer = json_writer(roster, JSON_INDENTED);
    roster_write(contents->roster, &writer, NULL);
    settings_write(&contents->settings, settings);
    g_autoptr(Roster) sound_roster = roster_parse(roster->str, roster->len, NULL, problems);
    g_autoptr(Settings) sound_settings =
        settings_parse(settings->str, settings->len, NULL, problems);
    return sound_roster && sound_settings &&
           plan_check_size(sound_settings->plan, contents->panel, RULE_LIMIT, problems);
}

static bool make(RunPlace place, const Contents *contents, const Job *job) {
    Problems *problems = job->problems;
    const char *banner =
        contents->panel->sample
            ? "> **Sample data.** This run is invented, and is not a measurement.\n\n"
            : "";
    g_autoptr(GString) roster = g_string_new("");
    g_autoptr(GString) settings = g_string_new("");
    if (!write_setup(contents, roster, settings, problems))
        return false;
    g_autoptr(NewFolder) folder = new_folder_begin(place.dir, FOLDER_PRIVATE, problems);
    return folder && add_template(folder, "monthly-decision-memo.md", banner, problems) &&
           add_template(folder, "attribution-ledger.csv", "", problems) &&
           add_text(folder, RUN_SUBJECTS, roster->str, problems) &&
           add_text(folder, RUN_SETTINGS, settings->str, problems) &&
           add_journals(folder, contents, problems) && commit(folder, place, contents, job);
}

bool start_run(RunPlace place, const Panel *panel, const Roster *roster, Plan *plan,
               const Job *job) {
    return make(place, &(Contents){panel, roster, {plan}, .actions = ""}, job);
}

char *start_client(const char *dir, const Panel *panel, const Roster *roster, Plan *plan,
                   const Job *job) {
    /* First, so that a refusal leaves not even a parent folder behind. */
    g_autoptr(GString) subjects = g_string_new("");
    g_autoptr(GString) settings = g_string_new("");
    if (!write_setup(&(Contents){panel, roster, {plan}}, subjects, settings, job->problems))
        return NULL;
    g_autoptr(NewFolder) folder = new_folder_begin(dir, FOLDER_ORDINARY, job->problems);
    if (!folder)
        return NULL;
    const char *staging = new_folder_staging(folder);
    g_autofree char *first = start_name_cycle(staging, job->now);
    g_autofree char *name = g_path_get_basename(first);
    bool made = membership_create_client(staging, roster_client(roster)->subject.name, job) &&
                start_run((RunPlace){first, staging}, panel, roster, plan, job) &&
                new_folder_commit(folder, job->problems);
    return made ? g_build_filename(dir, name, NULL) : NULL;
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

bool start_next_run(RunPlace place, const OpenRun *previous, const Panel *panel, size_t *carried) {
    const Job *job = previous->job;
    g_autoptr(Panel) waiting = NULL;
    if (panel == previous->panel && !revision_read_waiting(previous->run, &waiting, job->problems))
        return false;
    panel = waiting ? waiting : panel;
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
    Contents contents = {panel, &roster, *previous->settings, actions->str, previous->run};
    if (contents.settings.plan) {
        contents.settings.plan = ARENA_NEW(arena, Plan, 1);
        *contents.settings.plan = *previous->settings->plan;
        contents.settings.plan->start = arena_strdup(arena, DAY_TEXT(time_day(job->now)));
    }
    return make(place, &contents, job);
}

bool start_past_run(const char *dir, const RunHead *head, const Panel *panel, const Roster *roster,
                    const Run *latest, const Job *job) {
    g_autoptr(GString) actions = g_string_new("");
    size_t carried = 0;
    g_autoptr(OpenRun) before = latest ? open_run_new(latest, job) : NULL;
    if (latest && (!before || !actions_carry(latest, panel, actions, &carried, job)))
        return false;
    Settings settings = before ? *before->settings : (Settings){0};
    TimeText day = time_format_day(time_day(head->created_at.at));
    if (settings.plan)
        settings.plan->start = day.text;
    return make((RunPlace){dir}, &(Contents){panel, roster, settings, actions->str, .head = head},
                job);
}

static char *name_with_month(const char *stem, Micros now) {
    g_autofree char *path = g_strdup_printf("%s%.7s", stem, DAY_TEXT(time_day(now)));
    return fs_free_path(path, "");
}

char *start_name_cycle(const char *client_dir, Micros now) {
    g_autofree char *stem = g_build_filename(client_dir, "/", NULL);
    return name_with_month(stem, now);
}

char *start_name_next_run(const Run *run, Micros now) {
    g_autofree char *real = fs_real_path(run->dir);
    g_autoptr(GRegex) month = g_regex_new("\\d{4}-\\d\\d(-\\d+)*$", G_REGEX_RAW, 0, NULL);
    g_autofree char *stem = g_regex_match(month, real, 0, NULL)
                                ? g_regex_replace_literal(month, real, -1, 0, "", 0, NULL)
                                : g_strconcat(real, "-", NULL);
    return name_with_month(stem, now);
}
