#include "workflow/verify/client_journals.h"

#include "base/text.h"
#include "workflow/claims/checks.h"
#include "workflow/site/fetches.h"
#include "workflow/steps/decisions.h"
#include "workflow/traffic/store.h"
#include "workflow/verify/evidence.h"

typedef struct {
    TextList refs;
    const char *about; /* a later record about the same takes its place */
} CitedEvidence;

typedef CitedEvidence (*EvidenceOf)(void *record, Arena *arena);

static CitedEvidence evidence_of_check(void *record, Arena *arena) {
    const CheckedClaim *checked = ((const ClaimRecord *)record)->checked;
    return checked ? (CitedEvidence){checked->fact.evidence_refs,
                                     arena_printf(arena, "%s %s", checked->subject_id,
                                                  checked->fact.claim)}
                   : (CitedEvidence){.about = ""};
}

static CitedEvidence evidence_of_fetch(void *record, Arena *arena) {
    FetchedPage *page = record;
    return (CitedEvidence){{&page->evidence, page->evidence != NULL},
                           page->action ? arena_printf(arena, "%s %d %s", page->action->id,
                                                       page->action->stage, page->url)
                                        : page->url};
}

typedef struct {
    const ClientJournal *journal;
    EvidenceOf evidence_of; /* NULL where its records cite none */
    Verification *verification;
    const Job *job;
    VerifiedChecks found;
} JournalCheck;

static void take_findings(JournalCheck *check, const char *dir, const Verification *own) {
    Verification *whole = check->verification;
    Arena *arena = whole->arena;
    g_autofree char *folder = g_path_get_dirname(check->journal->path);
    whole->counts.client_hashed += own->counts.hashed;
    FOR_EACH (item, own->unchecked)
        verification_add_unchecked(whole, arena_printf(arena, "%s/%s", folder, item->ref),
                                   item->reason, NOWHERE);
    FOR_EACH (ref, own->evidence)
        *LIST_ADD(arena, check->found.evidence) = (BagFile){
            arena_printf(arena, "%s/%s", folder, *ref), arena_printf(arena, "%s/%s", dir, *ref)};
}

static void check_evidence(JournalCheck *check, const char *path) {
    g_autoptr(Arena) scratch = arena_new();
    g_autofree char *dir = g_path_get_dirname(path);
    g_autoptr(References) references = references_new();
    g_autoptr(GHashTable) later = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = check->found.records.count; i--;) {
        ClientRecord record = check->found.records.items[i];
        CitedEvidence cited = check->evidence_of(record.value, scratch);
        bool stands = g_hash_table_add(later, (char *)cited.about);
        if (text_equal(record.dir, dir))
            references_add(references, cited.refs, IN_FILE(path), stands);
    }
    Verification own = {scratch};
    references_verify(references, (EvidenceHome){dir, true}, &own, check->job);
    take_findings(check, dir, &own);
}

static VerifiedChecks verify_journal(const History *history, JournalCheck check) {
    Arena *arena = check.verification->arena;
    if (!client_journal_read(check.journal, history, &check.found.records, arena, check.job))
        return (VerifiedChecks){0};
    check.verification->counts.client_records += (int64_t)check.found.records.count;
    TextList paths = client_journal_paths(check.journal, history, arena);
    FOR_EACH (path, paths)
        if (check.evidence_of && fs_exists(*path))
            check_evidence(&check, *path);
    return check.found;
}

static BagFiles each_name_once(BagFiles files, Arena *arena) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    BagFiles once = {0};
    FOR_EACH (file, files)
        if (g_hash_table_add(names, (char *)file->name))
            *LIST_ADD(arena, once) = *file;
    return once;
}

VerifiedChecks verify_claim_checks(const History *history, Verification *verification,
                                   const Job *job) {
    VerifiedChecks checks = verify_journal(
        history, (JournalCheck){&CLAIM_CHECKS, evidence_of_check, verification, job});
    checks.evidence = each_name_once(checks.evidence, verification->arena);
    return checks;
}

void verify_client_journals(const History *history, Verification *verification, const Job *job) {
    verify_claim_checks(history, verification, job);
    verify_journal(history, (JournalCheck){&FETCHED_PAGES, evidence_of_fetch, verification, job});
    verify_journal(history, (JournalCheck){&TRAFFIC_IMPORTS, NULL, verification, job});
    verify_journal(history, (JournalCheck){&STEP_DECISIONS, NULL, verification, job});
}
