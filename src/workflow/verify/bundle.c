#include "workflow/verify/bundle.h"

#include "base/embedded.h"
#include "base/text.h"
#include "store/bag.h"
#include "workflow/claims/checks.h"
#include "workflow/report/build.h"
#include "workflow/report/save.h"
#include "workflow/verify/client_journals.h"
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
    TextList names = {0};
    FOR_EACH (file, RUN_FILES)
        *LIST_ADD(arena, names) = file->name;
    *LIST_ADD(arena, names) = CLAIM_CHECKS.path;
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

static bool copy_snapshot(const Scratch *scratch, const Snapshot *snapshot, Problems *problems) {
    FOR_EACH (file, RUN_FILES) {
        const RecordInput *held = snapshot_file(snapshot, file->name);
        if (held && !(text_equal(file->name, RUN_SETTINGS)
                          ? add_plan_alone(scratch, snapshot, problems)
                          : scratch_add(scratch, file->name, held->lines, problems)))
            return false;
    }
    return true;
}

/* Verifies the client's checked claims, and gives the copy of the run a journal of them. */
static bool add_checks(const Scratch *scratch, const Run *run, BagFiles *evidence,
                       Verification *verification, const Job *job) {
    size_t errors = problems_errors(job->problems);
    g_autoptr(History) history = history_of_run(run, job);
    VerifiedChecks checks = verify_claim_checks(history, verification, job);
    *evidence = checks.evidence;
    g_autoptr(RecordInput) lines = record_input_new(NULL);
    FOR_EACH (record, checks.records)
        if (!record_input_add_record(lines, CLAIM_CHECKS.shape, record->value, 0, job->problems))
            return false;
    return problems_errors(job->problems) == errors &&
           (!checks.records.count ||
            scratch_add(scratch, CLAIM_CHECKS.path, lines->lines, job->problems));
}

/* Makes the scratch folder a copy of the snapshot, with the report of that copy alone. */
static bool make_report(const Scratch *scratch, const Snapshot *snapshot, Basis basis,
                        const Job *job) {
    g_autoptr(Run) run = copy_snapshot(scratch, snapshot, job->problems)
                             ? run_open(scratch->path, job->problems)
                             : NULL;
    if (!run)
        return false;
    run->stands_alone = true;
    g_autoptr(OpenRun) open_run = open_run_new(run, job);
    g_autoptr(ResultsOwner) owner =
        open_run ? results_build_report(loaded_period_of_run(open_run, basis),
                                        (ResultsOptions){basis}, job)
                 : NULL;
    return owner && results_save(&owner->results, (Presentation){0}, run_path(run, REPORT),
                                 FORMAT_ALL, job->problems);
}

static const char *renamed(const char *text, const char *from, const char *to, Arena *arena) {
    if (!text)
        return NULL;
    GString *copy = g_string_new(text);
    g_string_replace(copy, from, to, 0);
    return arena_take(arena, g_string_free(copy, FALSE));
}

/* The scratch folder is gone by the time that a problem is read, so it is placed in what that
 * folder was a copy of. */
static void add_renamed(Problems *problems, Problem problem, const Scratch *scratch,
                        const char *original) {
    g_autoptr(Arena) arena = arena_new();
    problem.place.file = renamed(problem.place.file, scratch->path, original, arena);
    problems_add(problems, problem.rule, problem.place, "%s\n%s",
                 renamed(problem.what, scratch->path, original, arena), problem.remedy);
}

static bool is_about_sample(Rule rule) {
    return rule == RULE_AUDIT_OUTDATED || rule == RULE_AGREEMENT_POOR;
}

/* The records are read a second time for the report, and their warnings are already told. What it
 * finds of the sample is new. */
static bool report_quietly(const Scratch *scratch, const Run *run, const Snapshot *snapshot,
                           Basis basis, const Job *job) {
    g_autoptr(Problems) problems = problems_new();
    Job quiet = job_with_problems(job, problems);
    bool made = make_report(scratch, snapshot, basis, &quiet);
    for (size_t i = 0; i < problems_count(problems); i++)
        if (!made || is_about_sample(problems_get(problems, i)->rule))
            add_renamed(job->problems, *problems_get(problems, i), scratch, run->dir);
    return made;
}

bool bundle_make(const Run *run, Basis basis, const char *out, Verification *verification,
                 const Job *job) {
    Problems *problems = job->problems;
    Arena *arena = verification->arena;
    size_t errors = problems_errors(problems);
    if (fs_exists(out))
        return fs_refuse_existing(problems, out);
    g_autoptr(Snapshot) snapshot = snapshot_take(run, job);
    verify_snapshot(run, snapshot, verification, job);
    g_autoptr(Scratch) scratch = problems_errors(problems) == errors ? scratch_new(problems) : NULL;
    TextList names = {0};
    BagFiles of_checks = {0};
    if (!scratch || !add_checks(scratch, run, &of_checks, verification, job) ||
        !report_quietly(scratch, run, snapshot, basis, job) ||
        !fs_list_tree(scratch->path, &names, arena, problems))
        return false;
    BagFiles files = {0};
    TextList allowed = payload_names(arena);
    FOR_EACH (name, names)
        if (text_list_has(allowed, *name))
            *LIST_ADD(arena, files) = (BagFile){*name, join(scratch->path, *name, arena)};
    TextList evidence = text_list_sorted(verification->evidence, arena);
    FOR_EACH (ref, evidence)
        *LIST_ADD(arena, files) = (BagFile){*ref, join(run->dir, *ref, arena)};
    FOR_EACH (file, of_checks)
        *LIST_ADD(arena, files) = *file;
    verification->files = (int64_t)files.count;
    return bag_save(out, files, embedded_text("templates/bundle-readme.txt"), &verification->digest,
                    job) &&
           digest_of_file(out, &verification->file_digest, problems);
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
        if (!text_list_has(allowed, *name) && !g_str_has_prefix(*name, RUN_EVIDENCE "/") &&
            !g_str_has_prefix(*name, CHECKS_FOLDER "/" RUN_EVIDENCE "/"))
            problems_add(problems, RULE_BUNDLE_FORMAT, IN_FILE(join(data, *name, arena)),
                         "A bundle holds no such file.\nAsk for the bundle again; if a later "
                         "geoloop made it, update yours.");
}

static void compare_report(const char *data, const Scratch *fresh, ResultFormat format,
                           Verification *verification, Problems *problems) {
    const char *name = report_name(format, verification->arena);
    const char *saved_path = join(data, name, verification->arena);
    const char *fresh_path = join(fresh->path, name, verification->arena);
    Digest saved;
    Digest made;
    if (!digest_of_file(saved_path, &saved, problems) ||
        !digest_of_file(fresh_path, &made, problems))
        return;
    bool same = digest_equal(saved, made);
    if (format == FORMAT_JSON)
        verification->recomputed = same || report_diff_check(saved_path, fresh_path, problems);
    if (!same && verification->recomputed)
        verification_add_unchecked(
            verification, name,
            format == FORMAT_JSON ? "its counts and rates hold, but the rest is not what this "
                                    "release writes"
                                  : "not the page that this release writes; rely on report.json",
            NOWHERE);
}

static void verify_payload(const char *data, Verification *verification, const Job *job) {
    size_t errors = problems_errors(job->problems);
    g_autoptr(Run) run = run_open_to_verify(data, job->problems);
    if (!run)
        return;
    run->stands_alone = true;
    g_autoptr(Snapshot) snapshot = snapshot_take(run, job);
    verify_snapshot(run, snapshot, verification, job);
    g_autoptr(Scratch) fresh =
        problems_errors(job->problems) == errors ? scratch_new(job->problems) : NULL;
    const char *saved =
        join(data, report_name(FORMAT_JSON, verification->arena), verification->arena);
    /* A large report is slow to parse, and a run with no audit leaves no choice. */
    Basis basis = fs_exists(run_path(run, RUN_AUDIT)) ? report_stated_basis(saved) : BASIS_REVIEWED;
    if (fresh && add_checks(fresh, run, &(BagFiles){0}, verification, job) &&
        report_quietly(fresh, run, snapshot, basis, job))
        for (ResultFormat format = 0; format < FORMAT_ALL; format++)
            compare_report(data, fresh, format, verification, job->problems);
}

static void verify_bag(const char *folder, const Digest *expected, Verification *verification,
                       const Job *job) {
    BagContents contents = {0};
    if (!bag_check(folder, &contents, verification->arena, job))
        return;
    verification->digest = contents.digest;
    verification->files = (int64_t)contents.payload.count;
    if (expected && !digest_equal(*expected, verification->digest) &&
        !digest_equal(*expected, verification->file_digest))
        problems_add(job->problems, RULE_BUNDLE_ALTERED, IN_FILE(folder),
                     "The bundle's digest is %s, and you expected %s.\n"
                     "This is another bundle, or it was changed: ask for it again.%s",
                     verification->digest.hex, expected->hex,
                     *verification->file_digest.hex ? ""
                                                    : " A ZIP's own SHA-256 fits only the ZIP.");
    const char *data = join(folder, BAG_PAYLOAD, verification->arena);
    check_names(data, contents.payload, verification->arena, job->problems);
    verify_payload(data, verification, job);
}

static void verify_zip(const char *path, const Digest *expected, Verification *verification,
                       const Job *job) {
    g_autoptr(Scratch) scratch = scratch_new(job->problems);
    if (!scratch || !bag_unpack(path, scratch, job->problems) ||
        !digest_of_file(path, &verification->file_digest, job->problems))
        return;
    g_autoptr(Problems) inner = problems_new();
    Job inner_job = job_with_problems(job, inner);
    verify_bag(scratch->path, expected, verification, &inner_job);
    for (size_t i = 0; i < problems_count(inner); i++)
        add_renamed(job->problems, *problems_get(inner, i), scratch, path);
    if (problems_errors_dropped(inner))
        problems_add(job->problems, RULE_LIMIT, IN_FILE(path),
                     "There are more faults than can be listed.\nAsk for the bundle again.");
}

bool bundle_verify(const char *path, const Digest *expected, Verification *verification,
                   const Job *job) {
    size_t errors = problems_errors(job->problems);
    if (fs_is_folder(path))
        verify_bag(path, expected, verification, job);
    else
        verify_zip(path, expected, verification, job);
    return problems_errors(job->problems) == errors;
}
