#include "workflow/verify/bundle.h"

#include "base/embedded.h"
#include "base/text.h"
#include "store/bag.h"
#include "workflow/report/build.h"
#include "workflow/report/save.h"
#include "workflow/verify/report_diff.h"
#include "workflow/verify/verify.h"

#define REPORT "report"

static const char *join(const char *folder, const char *name, Arena *arena) {
    return arena_take(arena, g_build_filename(folder, name, NULL));
}

static const char *report_name(ResultFormat format, Arena *arena) {
    return arena_printf(arena, REPORT "/report.%s", RESULT_FORMAT_NAMES[format]);
}

/* All that a payload may hold besides evidence. */
static TextList payload_names(Arena *arena) {
    TextList names = snapshot_names(arena);
    for (ResultFormat format = 0; format < FORMAT_ALL; format++)
        *LIST_ADD(arena, names) = report_name(format, arena);
    return names;
}

/* An engine's address or further members could hold a secret, and no figure depends on them. */
static bool add_plan_alone(const Scratch *scratch, const Snapshot *snapshot, Problems *problems) {
    g_autoptr(GString) text = snapshot_text(snapshot, RUN_SETTINGS, problems);
    g_autoptr(Settings) settings =
        text ? settings_parse(text->str, text->len, RUN_SETTINGS, problems) : NULL;
    if (!settings)
        return false;
    settings_write(&(Settings){.plan = settings->plan}, g_string_truncate(text, 0));
    g_autoptr(Spool) bytes = spool_new();
    return spool_add(bytes, text->str, text->len, problems) &&
           scratch_add(scratch, RUN_SETTINGS, bytes, problems);
}

static bool copy_snapshot(const Scratch *scratch, const Snapshot *snapshot, Arena *arena,
                          Problems *problems) {
    TextList names = snapshot_names(arena);
    FOR_EACH (name, names) {
        const Source *file = snapshot_file(snapshot, *name);
        if (file &&
            !(text_equal(*name, RUN_SETTINGS) ? add_plan_alone(scratch, snapshot, problems)
                                              : scratch_add(scratch, *name, file->lines, problems)))
            return false;
    }
    return true;
}

/* Makes the scratch folder a copy of the snapshot, with the report of that copy alone. */
static bool make_report(const Scratch *scratch, const Snapshot *snapshot, Arena *arena,
                        const Job *job) {
    g_autoptr(Run) run = copy_snapshot(scratch, snapshot, arena, job->problems)
                             ? run_open(scratch->path, job->problems)
                             : NULL;
    if (!run)
        return false;
    run->previous = NULL;
    g_autoptr(Study) study = study_open(run, job);
    g_autoptr(Gathered) gathered =
        study ? gather_report(measured_of_study(study, BASIS_REVIEWED), (Inquiry){0}, job) : NULL;
    return gathered && results_save(&gathered->dossier, (Presentation){0}, run_path(run, REPORT),
                                    FORMAT_ALL, job->problems);
}

/* The records are read a second time for the report, and their warnings are already told. */
static bool report_quietly(const Scratch *scratch, const Snapshot *snapshot, Arena *arena,
                           const Job *job) {
    g_autoptr(Problems) problems = problems_new();
    if (make_report(scratch, snapshot, arena,
                    &(Job){problems, job->now, job->threads, job->progress}))
        return true;
    problems_copy(job->problems, problems);
    return false;
}

bool bundle_make(const Run *run, const char *out, Findings *findings, const Job *job) {
    Problems *problems = job->problems;
    Arena *arena = findings->arena;
    size_t errors = problems_errors(problems);
    if (fs_exists(out))
        return fs_refuse_existing(problems, out);
    g_autoptr(Snapshot) snapshot = snapshot_take(run, job);
    verify_snapshot(run, snapshot, findings, job);
    g_autoptr(Scratch) scratch = problems_errors(problems) == errors ? scratch_new(problems) : NULL;
    TextList names = {0};
    if (!scratch || !report_quietly(scratch, snapshot, arena, job) ||
        !fs_list_tree(scratch->path, &names, arena, problems))
        return false;
    BagFiles files = {0};
    TextList allowed = payload_names(arena);
    FOR_EACH (name, names)
        if (text_list_has(allowed, *name))
            *LIST_ADD(arena, files) = (BagFile){*name, join(scratch->path, *name, arena)};
    TextList evidence = text_list_sorted(findings->evidence, arena);
    FOR_EACH (ref, evidence)
        *LIST_ADD(arena, files) = (BagFile){*ref, join(run->dir, *ref, arena)};
    findings->files = files.count;
    return bag_save(out, files, embedded_text("templates/bundle-readme.txt"), &findings->digest,
                    job) &&
           digest_of_file(out, &findings->file_digest, problems);
}

bool bundle_is_unpacked_at(const char *folder) {
    g_autofree char *declaration = g_build_filename(folder, BAG_DECLARATION, NULL);
    g_autofree char *manifest = g_build_filename(folder, BAG_MANIFEST, NULL);
    return fs_exists(declaration) || fs_exists(manifest);
}

/* A marker among them would make geoloop read other records than a person sees in the files. */
static void check_names(const char *data, TextList payload, Arena *arena, Problems *problems) {
    TextList allowed = payload_names(arena);
    FOR_EACH (name, payload)
        if (!text_list_has(allowed, *name) && !g_str_has_prefix(*name, RUN_EVIDENCE "/"))
            problems_add(problems, RULE_BUNDLE_FORMAT, IN_FILE(join(data, *name, arena)),
                         "A bundle holds no such file.\nAsk for the bundle again; if a later "
                         "geoloop made it, update yours.");
}

static void compare_report(const char *data, const Scratch *fresh, ResultFormat format,
                           Findings *findings, Problems *problems) {
    const char *name = report_name(format, findings->arena);
    const char *saved_path = join(data, name, findings->arena);
    const char *fresh_path = join(fresh->path, name, findings->arena);
    Digest saved;
    Digest made;
    if (!digest_of_file(saved_path, &saved, problems) ||
        !digest_of_file(fresh_path, &made, problems))
        return;
    bool same = digest_equal(saved, made);
    if (format == FORMAT_JSON)
        findings->recomputed = same || figures_compare(saved_path, fresh_path, problems);
    if (!same && findings->recomputed)
        findings_add_unchecked(findings, name,
                               format == FORMAT_JSON
                                   ? "its counts and rates hold, but the rest is not what this "
                                     "release writes"
                                   : "not the page that this release writes; rely on report.json",
                               NOWHERE);
}

static void verify_payload(const char *data, Findings *findings, const Job *job) {
    size_t errors = problems_errors(job->problems);
    g_autoptr(Run) run = run_open_to_verify(data, job->problems);
    if (!run)
        return;
    run->previous = NULL;
    g_autoptr(Snapshot) snapshot = snapshot_take(run, job);
    verify_snapshot(run, snapshot, findings, job);
    g_autoptr(Scratch) fresh =
        problems_errors(job->problems) == errors ? scratch_new(job->problems) : NULL;
    if (fresh && report_quietly(fresh, snapshot, findings->arena, job))
        for (ResultFormat format = 0; format < FORMAT_ALL; format++)
            compare_report(data, fresh, format, findings, job->problems);
}

static void verify_bag(const char *folder, const Digest *expected, Findings *findings,
                       const Job *job) {
    BagContents contents = {0};
    if (!bag_check(folder, &contents, findings->arena, job))
        return;
    findings->digest = contents.digest;
    findings->files = contents.payload.count;
    if (expected && !digest_equal(*expected, findings->digest) &&
        !digest_equal(*expected, findings->file_digest))
        problems_add(job->problems, RULE_BUNDLE_ALTERED, IN_FILE(folder),
                     "The bundle's digest is %s, and you expected %s.\n"
                     "This is another bundle, or it was changed: ask for it again.%s",
                     findings->digest.hex, expected->hex,
                     *findings->file_digest.hex ? "" : " A ZIP's own SHA-256 fits only the ZIP.");
    const char *data = join(folder, BAG_PAYLOAD, findings->arena);
    check_names(data, contents.payload, findings->arena, job->problems);
    verify_payload(data, findings, job);
}

static const char *renamed(const char *text, const char *from, const char *to, Arena *arena) {
    if (!text)
        return NULL;
    GString *copy = g_string_new(text);
    g_string_replace(copy, from, to, 0);
    return arena_take(arena, g_string_free(copy, FALSE));
}

/* The scratch folder is gone by the time that a problem is read, so each is placed in the ZIP. */
static void verify_zip(const char *path, const Digest *expected, Findings *findings,
                       const Job *job) {
    g_autoptr(Scratch) scratch = scratch_new(job->problems);
    if (!scratch || !bag_unpack(path, scratch, job->problems) ||
        !digest_of_file(path, &findings->file_digest, job->problems))
        return;
    g_autoptr(Problems) inner = problems_new();
    verify_bag(scratch->path, expected, findings,
               &(Job){inner, job->now, job->threads, job->progress});
    for (size_t i = 0; i < problems_count(inner); i++) {
        Problem problem = *problems_get(inner, i);
        problem.place.file = renamed(problem.place.file, scratch->path, path, findings->arena);
        problems_add(job->problems, problem.rule, problem.place, "%s\n%s",
                     renamed(problem.what, scratch->path, path, findings->arena), problem.remedy);
    }
    if (problems_errors_dropped(inner))
        problems_add(job->problems, RULE_LIMIT, IN_FILE(path),
                     "There are more faults than can be listed.\nAsk for the bundle again.");
}

bool bundle_verify(const char *path, const Digest *expected, Findings *findings, const Job *job) {
    size_t errors = problems_errors(job->problems);
    if (fs_is_folder(path))
        verify_bag(path, expected, findings, job);
    else
        verify_zip(path, expected, findings, job);
    return problems_errors(job->problems) == errors;
}
