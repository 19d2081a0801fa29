#include "workflow/verify/evidence.h"

#include "base/interner.h"
#include "base/text.h"
#include "base/url.h"
#include "store/bag.h"
#include "store/evidence.h"
#include "store/outside_changes.h"

typedef struct {
    Place place; /* of the first record that makes it, among those that stand if any does */
    bool stands;
} ReferenceUse;

struct References {
    Interner *refs;
    GArray *uses; /* one for each */
};

typedef struct {
    References *references;
    EvidenceHome home;
    char *folder; /* the evidence's real one, with a closing slash */
    Verification *verification;
    Problems *problems;
} EvidenceSearch;

References *references_new(void) {
    References *references = g_new(References, 1);
    *references = (References){interner_new(), g_array_new(FALSE, FALSE, sizeof(ReferenceUse))};
    return references;
}

void references_free(References *references) {
    interner_free(references->refs);
    g_array_unref(references->uses);
    g_free(references);
}

void references_add(References *references, TextList refs, Place place, bool stands) {
    FOR_EACH (ref, refs) {
        if (!*ref)
            continue;
        const char *name = *ref + (g_str_has_prefix(*ref, "./" RUN_EVIDENCE "/") ? 2 : 0);
        bool is_new = false;
        uint32_t number = interner_add(references->refs, name, &is_new);
        ReferenceUse use = {place, stands};
        if (is_new)
            g_array_append_val(references->uses, use);
        else if (stands && !g_array_index(references->uses, ReferenceUse, number).stands)
            g_array_index(references->uses, ReferenceUse, number) = use;
    }
}

void references_add_observation(References *references, const Observation *observation, Place place,
                                bool stands) {
    references_add(references, observation->evidence_refs, place, stands);
    FOR_EACH (fact, observation->fact_checks) {
        references_add(references, fact->evidence_refs, place, stands);
        if (stands)
            references_add(references, fact->reference_urls, place, stands);
    }
}

static void check_hash(const EvidenceSearch *search, const char *path, Digest wanted) {
    Digest found;
    if (!digest_of_file(path, &found, search->problems))
        return;
    search->verification->counts.hashed++;
    if (digest_equal(found, wanted) ||
        report_changed_line_ends(path, wanted.hex, RULE_EVIDENCE_ALTERED, search->problems))
        return;
    if (search->home.is_clients)
        problems_add(search->problems, RULE_EVIDENCE_ALTERED, IN_FILE(path),
                     "The file has changed since it was filed: its SHA-256 now starts %.12s.\n"
                     "Put the original back from a backup. If it is lost, move this file away, and "
                     "check the claim or the site again.",
                     found.hex);
    else
        problems_add(search->problems, RULE_EVIDENCE_ALTERED, IN_FILE(path),
                     "The file has changed since it was filed: its SHA-256 now starts %.12s.\n"
                     "Put the original back from a backup or a bundle. If it is lost, void the "
                     "records that cite it, and move this file away.",
                     found.hex);
}

/* References decide what goes into a bundle, so only those inside the evidence folder count. */
static bool is_evidence(const char *ref) {
    return g_str_has_prefix(ref, RUN_EVIDENCE "/") && bag_admits(ref) && !strstr(ref, "/.") &&
           !g_str_has_suffix(ref, ".env");
}

static const char *report_missing(const EvidenceSearch *search, const char *ref,
                                  const ReferenceUse *use, const char *how) {
    if (!use->stands)
        return "gone, and cited only by records that no longer stand";
    if (search->home.is_clients)
        problems_add(search->problems, RULE_EVIDENCE_MISSING, use->place,
                     "The evidence %s is %s.\nPut the file itself there, from a backup. If it is "
                     "lost, check the claim or the site again.",
                     ref, how);
    else
        problems_add(search->problems, RULE_EVIDENCE_MISSING, use->place,
                     "The evidence %s is %s.\nPut the file itself there, from a backup or a "
                     "bundle. If it is "
                     "lost, retract the records that cite it with " NAME_OPERATION("void") ".",
                     ref, how);
    return NULL;
}

/* Citing a folder cites each file in it. */
static const char *cite_contents(const EvidenceSearch *search, const char *ref, const char *path,
                                 ReferenceUse use) {
    g_autoptr(Arena) arena = arena_new();
    TextList names = {0};
    TextList refs = {0};
    fs_list_tree(path, &names, arena, search->problems);
    FOR_EACH (name, names)
        if (is_evidence(arena_printf(arena, "%s/%s", ref, *name)))
            *LIST_ADD(arena, refs) = arena_printf(arena, "%s/%s", ref, *name);
    references_add(search->references, refs, use.place, use.stands);
    return refs.count ? NULL : report_missing(search, ref, &use, "an empty folder");
}

/* Why the reference cannot be checked, or NULL. */
static const char *check_reference(const EvidenceSearch *search, const char *ref,
                                   ReferenceUse use) {
    if (!is_evidence(ref))
        return url_is_absolute(ref) ? "an outside link" : "not a plain file under evidence/";
    g_autofree char *path = g_build_filename(search->home.dir, ref, NULL);
    if (fs_is_folder(path) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        return cite_contents(search, ref, path, use);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return report_missing(search, ref, &use, "missing");
    Digest wanted;
    bool named = evidence_named_digest(ref, &wanted);
    g_autofree char *real = named ? NULL : fs_real_path(path);
    if (real && !g_str_has_prefix(real, search->folder))
        return report_missing(search, ref, &use, "only a link to a file outside evidence/");
    Verification *verification = search->verification;
    *LIST_ADD(verification->arena, verification->evidence) = arena_strdup(verification->arena, ref);
    if (named)
        check_hash(search, path, wanted);
    return named ? NULL : "present, but its name holds no hash";
}

static void check_uncited(const EvidenceSearch *search) {
    g_autoptr(Arena) arena = arena_new();
    TextList names = {0};
    if (fs_is_folder(search->folder))
        fs_list_tree(search->folder, &names, arena, search->problems);
    FOR_EACH (name, names) {
        g_autofree char *ref = g_strconcat(RUN_EVIDENCE "/", *name, NULL);
        g_autofree char *path = g_build_filename(search->home.dir, ref, NULL);
        Digest wanted;
        if (interner_find(search->references->refs, ref) != NOT_INTERNED ||
            !evidence_named_digest(ref, &wanted) || g_str_has_suffix(ref, ".tmp") ||
            !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        check_hash(search, path, wanted);
        verification_add_unchecked(
            search->verification, ref,
            "no record cites it, as after an interrupted or a deleted capture", NOWHERE);
    }
}

void references_verify(References *references, EvidenceHome home, Verification *verification,
                       const Job *job) {
    g_autofree char *path = g_build_filename(home.dir, RUN_EVIDENCE, NULL);
    g_autofree char *real = fs_real_path(path);
    g_autofree char *folder = g_strconcat(real, "/", NULL);
    EvidenceSearch search = {references, home, folder, verification, job->problems};
    for (uint32_t i = 0; i < references->uses->len; i++) {
        const char *ref = interner_text(references->refs, i);
        ReferenceUse use = g_array_index(references->uses, ReferenceUse, i);
        const char *reason = check_reference(&search, ref, use);
        if (reason)
            verification_add_unchecked(verification, ref, reason, use.place);
        if (!job_advance(job, "Checking evidence", i + 1, references->uses->len))
            return;
    }
    check_uncited(&search);
}
