/* Home: the runs, by client. No journal is opened, so a long list shows at once. */
#include "base/fold.h"
#include "base/text.h"
#include "web/http/request.h"

#include <stdlib.h>
#include <sys/stat.h>

#define UNREADABLE "Runs that cannot be opened"

extern const Route ROUTE_START;

typedef struct {
    const char *client;
    const char *order; /* of its client among the others */
    Micros began;
    json_t *values;
} Listed;

static const char *last_worked_on(const Run *run, Arena *arena) {
    Micros latest = 0;
    FOR_EACH (file, RUN_FILES) {
        struct stat status;
        if (file->journal && stat(run_path(run, file->name), &status) == 0 && status.st_size)
            latest = MAX(latest, status.st_mtime * MICROS_A_SECOND);
    }
    return latest ? arena_strdup(arena, DAY_TEXT(time_day(latest))) : NULL;
}

static Roster *read_roster(const Run *run, Problems *problems) {
    const char *path = run_path(run, RUN_SUBJECTS);
    if (!fs_exists(path))
        return roster_of_panel(run->panel);
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, problems);
    return text ? roster_parse(text->str, text->len, path, problems) : NULL;
}

static Listed list_run(const RunHandle *handle, Arena *arena) {
    g_autoptr(Problems) problems = problems_new();
    g_autoptr(Run) run = run_open(handle->dir, problems);
    g_autoptr(Roster) roster = run ? read_roster(run, problems) : NULL;
    json_t *values =
        json_pack("{s:o, s:s}", "name", template_text(handle->name), "base", handle->base);
    if (!roster) {
        json_object_set_new(
            values, "fault",
            template_text(message_word(problems_get(problems, 0)->what, NULL, arena)));
        return (Listed){UNREADABLE, "\xFF", .values = values};
    }
    size_t subjects = roster->subjects.count;
    json_object_update_new(
        values, json_pack("{s:s, s:s, s:s?, s:s?, s:b}", "questions",
                          COUNTED(run->panel->prompts.count, "question"), "rivals",
                          COUNTED(subjects - (subjects > 0), "rival"), "began",
                          run->created_at.text ? DAY_TEXT(time_day(run->created_at.at)) : NULL,
                          "worked", last_worked_on(run, arena), "invented", run->panel->sample));
    const char *client =
        subjects ? arena_strdup(arena, roster->subjects.items[0].subject.name) : "No client yet";
    return (Listed){client, arena_take(arena, fold_text(client)), run->created_at.at, values};
}

static int compare_listed(const void *left, const void *right) {
    const Listed *a = left;
    const Listed *b = right;
    int order = strcmp(a->order, b->order);
    order = order ? order : strcmp(a->client, b->client);
    return order ? order : ORDER(b->began, a->began);
}

static json_t *group_by_client(Listed *listed, size_t count) {
    json_t *clients = json_array();
    json_t *runs = NULL;
    qsort(listed, count, sizeof *listed, compare_listed);
    for (size_t i = 0; i < count; i++) {
        if (!i || !text_equal(listed[i].client, listed[i - 1].client)) {
            runs = json_array();
            json_array_append_new(
                clients,
                json_pack("{s:o, s:o}", "client", template_text(listed[i].client), "runs", runs));
        }
        json_array_append_new(runs, listed[i].values);
    }
    return clients;
}

static void get(WebRequest *request) {
    g_autoptr(GPtrArray) handles = workspace_runs(request->workspace);
    const char *folder = workspace_folder(request->workspace);
    if (!folder && handles->len == 1) {
        const RunHandle *only = handles->pdata[0];
        request_redirect(request, arena_printf(request->arena, "%s/", only->base), NULL);
        return;
    }
    Listed *listed = ARENA_NEW(request->arena, Listed, handles->len);
    size_t count = 0;
    for (guint i = 0; i < handles->len; i++)
        if (run_is_at(((const RunHandle *)handles->pdata[i])->dir))
            listed[count++] = list_run(handles->pdata[i], request->arena);
    if (count)
        request_show(request, "home", "Runs",
                     json_pack("{s:o, s:b}", "clients", group_by_client(listed, count), "canStart",
                               folder != NULL));
    else
        ROUTE_START.get(request);
}

const Route ROUTE_HOME = {"", .get = get};
