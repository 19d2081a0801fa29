#include "store/run.h"

#include "base/os/digest.h"
#include "base/os/folder_lock.h"
#include "base/os/probe.h"
#include "base/text.h"
#include "store/cycles.h"
#include "store/outside_changes.h"

#include <inttypes.h>
#include <stdio.h>

#define FORMAT_FAMILY "geoloop-run/"
#define FORMAT FORMAT_FAMILY "1"
/* The same, with amendments of actions, or captures whose sources are unknown. */
#define FORMAT_2 FORMAT_FAMILY "2"
#define PANEL_MARKER "panel.unapplied"

typedef struct {
    const char *format;
    PanelPin panel;
    bool sample;
    Moment created_at;
    const char *previous;
    const char *previous_id;
    const char *id;
    UnknownMembers unknown;
} Manifest;

#define AMENDED_AS(journal) .amendable = true, .amended_as = (journal)

static const RunFile FILES[] = {
    {RUN_MANIFEST},
    {RUN_PANEL},
    {RUN_OBSERVATIONS, .journal = true, .at_start = true, .required = true,
     AMENDED_AS(AMENDED_OBSERVATIONS)},
    {RUN_CAPTURES, .journal = true, .at_start = true, AMENDED_AS(AMENDED_CAPTURES)},
    {RUN_ACTIONS, .journal = true, .at_start = true, .required = true, AMENDED_AS(AMENDED_ACTIONS)},
    {RUN_AMENDMENTS, .journal = true},
    {RUN_AUDIT, .journal = true},
    {RUN_JUDGEMENTS, .journal = true},
    {RUN_TONES, .journal = true},
    {RUN_SUBJECTS},
    {RUN_SETTINGS},
};

const RunFiles RUN_FILES = {FILES, G_N_ELEMENTS(FILES)};

const char *run_amended_file(AmendedJournal journal) {
    FOR_EACH (file, RUN_FILES)
        if (file->amendable && file->amended_as == journal)
            return file->name;
    g_assert_not_reached();
}

static const Member MEMBERS[] = {
    MEMBER(Manifest, format, "format", &TEXT_SHAPE, "\"" FORMAT "\""),
    MEMBER(Manifest, panel, "panel", &PANEL_PIN_SHAPE, "the panel's version and digest"),
    MEMBER(Manifest, sample, "sample", &BOOL_SHAPE, "true for invented data", .optional = true),
    MEMBER(Manifest, created_at, "createdAt", &TIME_OR_NULL_SHAPE, "when the run began",
           .optional = true),
    MEMBER(Manifest, previous, "previous", &TEXT_OR_NULL_SHAPE,
           "the way from this folder to the run before", .optional = true),
    MEMBER(Manifest, previous_id, "previousId", &TEXT_OR_NULL_SHAPE, "the id of the run before",
           .optional = true),
    MEMBER(Manifest, id, "id", &TEXT_OR_NULL_SHAPE, "an id that no other run has",
           .optional = true),
};
static const Shape MANIFEST_SHAPE = {OBJECT_OF(Manifest, MEMBERS), KEEPING_UNKNOWN(Manifest)};
/* All that a newer format is sure to share with this one. */
static const Shape FORMAT_SHAPE = {SHAPE_OBJECT, .size = sizeof(Manifest), .members = MEMBERS,
                                   .member_count = 1, .open = true};

static char *path_in(const char *dir, const char *name) {
    return text_equal(dir, ".") ? g_strdup(name) : g_build_filename(dir, name, NULL);
}

/* Other programs write a run.json too, so that name alone does not make a run. */
bool run_is_at(const char *dir) {
    g_autofree char *manifest = path_in(dir, RUN_MANIFEST);
    g_autofree char *panel = path_in(dir, RUN_PANEL);
    if (!probe_is_file(manifest))
        return false;
    if (fs_exists(panel))
        return true;
    g_autoptr(Problems) failures = problems_new();
    g_autoptr(GString) text = probe_read_file(manifest, JSON_BYTES_MAX, failures);
    return text ? strstr(text->str, FORMAT_FAMILY) != NULL : problems_errors(failures) > 0;
}

bool run_is_named_by(const char *path) {
    return run_is_at(path) || client_is_at(path);
}

char *run_locate(const char *path) {
    char *dir = fs_find_above(path, run_is_at);
    return dir || !fs_is_folder(path) ? dir : client_locate(path);
}

static const Manifest *read_manifest(const char *path, Arena *arena, Problems *problems) {
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, problems);
    Check check = {problems, IN_FILE(path), arena};
    const Manifest *head =
        text ? shape_read_file(&FORMAT_SHAPE, text->str, text->len, &check) : NULL;
    if (!head)
        return NULL;
    if (text_equal(head->format, FORMAT) || text_equal(head->format, FORMAT_2))
        return shape_read_file(&MANIFEST_SHAPE, text->str, text->len, &check);
    check_report(&check, RULE_RUN_FORMAT, "/format",
                 "The run's format is %s, and this geoloop reads up to \"" FORMAT_2 "\".\n"
                 "Update geoloop. The run has not been touched.",
                 QUOTE(head->format));
    return NULL;
}

/* A run that states no id is known by what never changes in its run.json. */
static const char *id_of(const Manifest *manifest, Arena *arena) {
    if (!text_is_blank(manifest->id))
        return manifest->id;
    const char *lasting =
        arena_printf(arena, "%s %" PRId64 " %s", manifest->panel.sha256, manifest->created_at.at,
                     manifest->previous ? manifest->previous : "");
    return arena_strndup(arena, digest_of_text(lasting).hex, DIGEST_LENGTH / 2);
}

static const char *previous_of(const Manifest *manifest, const char *dir, Arena *arena) {
    if (!manifest->previous)
        return NULL;
    g_autofree char *here = fs_real_path(dir);
    g_autofree char *previous = g_canonicalize_filename(manifest->previous, here);
    return arena_take(arena, fs_path_from_here(previous));
}

static const Manifest *probe_manifest(const char *dir, Arena *arena, Problems *problems) {
    g_autofree char *path = path_in(dir, RUN_MANIFEST);
    if (!run_is_at(dir) || probe_is_forbidden(path))
        return NULL;
    g_autoptr(Problems) found = problems_new();
    const Manifest *manifest = read_manifest(path, arena, found);
    problems_pass_failures(problems, found);
    return manifest;
}

const char *run_read_id(const char *dir, Arena *arena, Problems *problems) {
    const Manifest *manifest = probe_manifest(dir, arena, problems);
    return manifest ? id_of(manifest, arena) : NULL;
}

const RunHead *run_read_head(const char *dir, Arena *arena, Problems *problems) {
    const Manifest *manifest = probe_manifest(dir, arena, problems);
    if (!manifest)
        return NULL;
    RunHead *head = ARENA_NEW(arena, RunHead, 1);
    *head = (RunHead){arena_strdup(arena, dir), id_of(manifest, arena), manifest->created_at,
                      previous_of(manifest, dir, arena), manifest->previous_id};
    return head;
}

bool run_check_format_beside(const char *path, Problems *problems) {
    g_autofree char *dir = g_path_get_dirname(path);
    g_autofree char *manifest = path_in(dir, RUN_MANIFEST);
    if (fs_is_stdin(path) || !run_is_at(dir))
        return true;
    g_autoptr(Problems) found = problems_new();
    g_autoptr(Arena) arena = arena_new();
    if (probe_is_forbidden(manifest) || read_manifest(manifest, arena, found))
        return true;
    if (!problems_has_rule(found, RULE_RUN_FORMAT))
        return problems_pass_failures(problems, found);
    problems_copy(problems, found);
    return false;
}

static Panel *read_pinned_panel(const char *path, PanelPin pin, bool even_altered,
                                Problems *problems) {
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, problems);
    if (!text)
        return NULL;
    Digest digest = digest_of_bytes(text->str, text->len);
    if (text_equal(digest.hex, pin.sha256))
        return panel_parse(text->str, text->len, path, problems);
    if (!report_changed_line_ends(path, pin.sha256, RULE_PANEL_ALTERED, problems))
        problems_add(problems, RULE_PANEL_ALTERED, IN_FILE(path),
                     "The panel has changed since the run began: its SHA-256 starts %.12s, and "
                     "run.json has %.12s.\nPut the original back. New wording needs a new panel "
                     "version, in a new run.",
                     digest.hex, pin.sha256);
    return even_altered ? panel_parse(text->str, text->len, path, problems) : NULL;
}

static bool holds_pinned(const char *path, PanelPin pin, Problems *problems) {
    g_autoptr(GString) text = fs_exists(path) ? fs_read_file(path, JSON_BYTES_MAX, problems) : NULL;
    return text && text_equal(digest_of_bytes(text->str, text->len).hex, pin.sha256);
}

static void set_panel_file(const Run *run, const char *name) {
    g_hash_table_insert(run->paths, (char *)RUN_PANEL,
                        (char *)arena_take(run->arena, path_in(run->dir, name)));
}

/* A panel that seems altered may be in the middle of its replacement, and is read again under the
 * lock. */
static Panel *read_own_panel(const Run *run, PanelPin pin, bool even_altered, Problems *problems) {
    g_autoptr(Problems) found = problems_new();
    Panel *panel = read_pinned_panel(run_path(run, RUN_PANEL), pin, false, found);
    if (!problems_has_rule(found, RULE_PANEL_ALTERED)) {
        problems_copy(problems, found);
        return panel;
    }
    g_autoptr(FolderLock) lock G_GNUC_UNUSED = folder_lock_shared(run->dir);
    const Manifest *manifest = read_manifest(run_path(run, RUN_MANIFEST), run->arena, problems);
    if (!manifest)
        return NULL;
    if (holds_pinned(run_path(run, PANEL_MARKER), manifest->panel, problems))
        set_panel_file(run, PANEL_MARKER);
    return read_pinned_panel(run_path(run, RUN_PANEL), manifest->panel, even_altered, problems);
}

static Run *open_run(const char *path, bool even_altered, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    const char *dir = cycles_resolve_run(path, arena, problems);
    if (!dir)
        return NULL;
    if (!run_is_at(dir)) {
        problems_add(problems, RULE_INPUT_MISSING, IN_FILE(dir),
                     "%s is not a run: it has no " RUN_MANIFEST ".\n"
                     "Check the name. To start a run, use " NAME_OPERATION("run.init") ".",
                     QUOTE(dir));
        return NULL;
    }
    g_autoptr(Run) run = g_atomic_rc_box_new0(Run);
    run->arena = arena_new();
    run->paths = g_hash_table_new(g_str_hash, g_str_equal);
    run->dir = arena_strdup(run->arena, dir);
    const Manifest *manifest = read_manifest(run_path(run, RUN_MANIFEST), run->arena, problems);
    if (!manifest)
        return NULL;
    run->created_at = manifest->created_at;
    run->may_have_amended_actions = text_equal(manifest->format, FORMAT_2);
    run->id = id_of(manifest, run->arena);
    run->panel = read_own_panel(run, manifest->panel, even_altered, problems);
    return run->panel ? g_steal_pointer(&run) : NULL;
}

Run *run_open(const char *dir, Problems *problems) {
    return open_run(dir, false, problems);
}

Run *run_open_to_verify(const char *dir, Problems *problems) {
    return open_run(dir, true, problems);
}

Run *run_share(const Run *run) {
    return g_atomic_rc_box_acquire((Run *)run);
}

static void clear_run(void *shared) {
    Run *run = shared;
    g_hash_table_unref(run->paths);
    panel_free(run->panel);
    arena_free(run->arena);
}

void run_free(Run *run) {
    if (run)
        g_atomic_rc_box_release_full(run, clear_run);
}

const char *run_path(const Run *run, const char *name) {
    char *path = g_hash_table_lookup(run->paths, name);
    if (!path) {
        path = arena_take(run->arena, path_in(run->dir, name));
        g_hash_table_insert(run->paths, arena_strdup(run->arena, name), path);
    }
    return path;
}

const char *run_dated_path(const Run *run, const char *folder, Micros now, const char *ending,
                           Arena *arena) {
    const char *stem = run_path(run, arena_printf(arena, "%s/%s", folder, DAY_TEXT(time_day(now))));
    return arena_take(arena, fs_free_path(stem, ending));
}

const char *run_journal_named(const char *dir, const char *path) {
    g_autofree char *real = fs_real_path(path);
    FOR_EACH (file, RUN_FILES) {
        g_autofree char *own = path_in(dir, file->name);
        g_autofree char *real_own = file->journal ? fs_real_path(own) : NULL;
        if (text_equal(real, real_own))
            return file->name;
    }
    return NULL;
}

const char *run_journal_at(const char *path, Arena *arena, Problems *problems) {
    if (!fs_is_folder(path))
        return path;
    g_autoptr(Problems) found = problems_new();
    const char *dir = cycles_resolve_run(path, arena, found);
    problems_pass_failures(problems, found);
    return arena_take(arena, path_in(dir ? dir : path, RUN_OBSERVATIONS));
}

typedef struct {
    const char *format;
    UnknownMembers unknown;
} FormatAndRest;

GString *run_raise_format(const GString *manifest, const char *path, Problems *problems) {
    static const Member ONLY[] = {
        MEMBER(FormatAndRest, format, "format", &TEXT_SHAPE, "the format")};
    static const Shape SHAPE = {OBJECT_OF(FormatAndRest, ONLY), KEEPING_UNKNOWN(FormatAndRest)};
    g_autoptr(Arena) arena = arena_new();
    FormatAndRest *read = shape_read_file(&SHAPE, manifest->str, manifest->len,
                                          &(Check){problems, IN_FILE(path), arena});
    if (!read)
        return NULL;
    read->format = FORMAT_2;
    GString *raised = g_string_new("");
    JsonWriter json = json_writer(raised, JSON_INDENTED);
    shape_write(&json, NULL, &SHAPE, read);
    return raised;
}

bool run_save_raised_format(const Run *run, Problems *problems) {
    const char *path = run_path(run, RUN_MANIFEST);
    g_autoptr(Arena) arena = arena_new();
    const Manifest *manifest = read_manifest(path, arena, problems);
    if (!manifest || text_equal(manifest->format, FORMAT_2))
        return manifest != NULL;
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, problems);
    g_autoptr(GString) raised = text ? run_raise_format(text, path, problems) : NULL;
    return raised && fs_publish_bytes(path, FS_REPLACE, raised->str, raised->len, problems);
}

static bool apply_panel(const Run *run, Problems *problems) {
    const char *path = run_path(run, RUN_PANEL);
    return (rename(run_path(run, PANEL_MARKER), path) == 0 || fs_fail(problems, "write", path)) &&
           fs_sync_parent(path, problems);
}

bool run_replace_panel(const Run *run, const Panel *panel, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    const char *path = run_path(run, RUN_MANIFEST);
    const Manifest *held = read_manifest(path, arena, problems);
    if (!held)
        return false;
    Manifest manifest = *held;
    manifest.id = run->id; /* one that was not stated followed from the panel */
    manifest.panel.version = panel->version;
    manifest.panel.sha256 = panel->sha256;
    g_autoptr(GString) text = g_string_new("");
    JsonWriter json = json_writer(text, JSON_INDENTED);
    shape_write(&json, NULL, &MANIFEST_SHAPE, &manifest);
    return fs_publish_bytes(run_path(run, PANEL_MARKER), FS_REPLACE, panel->bytes, panel->length,
                            problems) &&
           fs_publish_bytes(path, FS_REPLACE, text->str, text->len, problems) &&
           apply_panel(run, problems);
}

bool run_settle_panel(const Run *run, Problems *problems) {
    g_autoptr(Arena) arena = arena_new();
    const char *marker = run_path(run, PANEL_MARKER);
    const Manifest *manifest = read_manifest(run_path(run, RUN_MANIFEST), arena, problems);
    if (!manifest)
        return false;
    if (!text_equal(manifest->panel.sha256, run->panel->sha256))
        return problems_add(problems, RULE_PANEL_CONFLICT, NOWHERE,
                            "The cycle's questions were revised just now.\nTry again.");
    if (g_str_has_suffix(run_path(run, RUN_PANEL), PANEL_MARKER))
        set_panel_file(run, RUN_PANEL);
    if (!fs_exists(marker))
        return true;
    g_autoptr(GString) text = fs_read_file(marker, JSON_BYTES_MAX, problems);
    if (!text || !fs_sync_parent(marker, problems))
        return false;
    return text_equal(text->str, run->panel->bytes) ? apply_panel(run, problems)
                                                    : fs_remove(marker, problems);
}

Roster *run_read_roster(const Run *run, Problems *problems) {
    const char *path = run_path(run, RUN_SUBJECTS);
    if (!fs_exists(path))
        return roster_of_panel(run->panel);
    g_autoptr(GString) text = fs_read_file(path, JSON_BYTES_MAX, problems);
    return text ? roster_parse(text->str, text->len, path, problems) : NULL;
}

bool run_lay_out(NewFolder *folder, const Panel *panel, const RunHead *head, Problems *problems) {
    g_autofree char *previous = head->previous ? fs_relative_path(head->previous, head->dir) : NULL;
    g_autoptr(GString) manifest = g_string_new("");
    JsonWriter json = json_writer(manifest, JSON_INDENTED);
    shape_write(&json, NULL, &MANIFEST_SHAPE,
                &(Manifest){FORMAT,
                            {panel->version, panel->sha256},
                            panel->sample,
                            head->created_at,
                            previous,
                            head->previous_id,
                            head->id});
    return new_folder_add(folder, RUN_GIT_ATTRIBUTES, RUN_GIT_ATTRIBUTES_TEXT,
                          strlen(RUN_GIT_ATTRIBUTES_TEXT), problems) &&
           new_folder_add(folder, RUN_PANEL, panel->bytes, panel->length, problems) &&
           new_folder_add(folder, RUN_MANIFEST, manifest->str, manifest->len, problems);
}

Panel *panel_load(const char *name, Problems *problems) {
    const char *builtin = panel_builtin_text(name);
    if (builtin)
        return panel_parse(builtin, strlen(builtin), name, problems);
    g_autofree char *dir = g_path_get_dirname(name);
    g_autofree char *base = g_path_get_basename(name);
    if (run_is_named_by(name) || (text_equal(base, RUN_PANEL) && run_is_at(dir))) {
        g_autoptr(Run) run = run_open(run_is_named_by(name) ? name : dir, problems);
        return run ? g_steal_pointer(&run->panel) : NULL;
    }
    g_autoptr(GString) text = fs_read_file(name, JSON_BYTES_MAX, problems);
    return text ? panel_parse(text->str, text->len, fs_display_name(name), problems) : NULL;
}
