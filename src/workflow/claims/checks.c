#include "workflow/claims/checks.h"

#include "base/link.h"
#include "base/text.h"
#include "model/typed_address.h"

static Micros claim_record_time(const void *record) {
    return ((const ClaimRecord *)record)->at.at;
}

const ClientJournal CLAIM_CHECKS = {CHECKS_FOLDER "/" CHECKS_JOURNAL, &CLAIM_RECORD_SHAPE,
                                    claim_record_time};

/* People write one address with and without "www.", a closing slash or a tracking code. */
static char *reference_name(const char *url) {
    Host host;
    return url_parse_web(url, &host) ? link_page_name(url, host.name) : g_strdup(url);
}

static bool rests_on(const FactCheck *fact, const char *url) {
    g_autofree char *sought = reference_name(url);
    FOR_EACH (own, fact->reference_urls) {
        g_autofree char *name = reference_name(*own);
        if (text_equal(name, sought))
            return true;
    }
    return false;
}

static void lapse(ClaimChecks checks, const ClaimRecord *record) {
    FOR_EACH (url, record->replaced_urls)
        FOR_EACH (check, checks)
            if (!check->lapsed_at.text && rests_on(check->fact, *url))
                check->lapsed_at = record->at;
}

bool claim_checks_read(const History *history, const char *subject_id, ClaimChecks *checks,
                       Arena *arena, const Job *job) {
    ClientRecords records;
    if (!client_journal_read(&CLAIM_CHECKS, history, &records, arena, job))
        return false;
    *checks = (ClaimChecks){0};
    FOR_EACH (found, records) {
        const ClaimRecord *record = found->value;
        const CheckedClaim *checked = record->checked;
        lapse(*checks, record);
        if (checked && text_equal(checked->subject_id, subject_id))
            *LIST_ADD(arena, *checks) =
                (ClaimCheck){&checked->fact, checked->language, record->by, found->dir};
    }
    return true;
}

uint64_t claim_checks_stamp(const History *history, uint64_t seed) {
    return client_journal_stamp(&CLAIM_CHECKS, history, seed);
}

static bool is_note(const char *ref) {
    return g_str_has_suffix(ref, "." FACT_NOTE_ENDING);
}

static const char *copy_ref(const FactCheck *fact) {
    FOR_EACH (ref, fact->evidence_refs)
        if (!is_note(*ref))
            return *ref;
    return NULL;
}

static char *read_evidence(const ClaimCheck *check, const char *ref, size_t *length, Arena *arena,
                           Problems *problems) {
    const char *path = arena_printf(arena, "%s/%s", check->dir, ref);
    Digest named;
    bool is_there = evidence_named_digest(ref, &named) && fs_exists(path);
    g_autoptr(GString) bytes = is_there ? fs_read_file(path, CHECK_COPY_BYTES_MAX, problems) : NULL;
    if (bytes && text_equal(digest_of_bytes(bytes->str, bytes->len).hex, named.hex)) {
        *length = bytes->len;
        return arena_strndup(arena, bytes->str, bytes->len);
    }
    if (bytes || !is_there)
        problems_add(problems, is_there ? RULE_EVIDENCE_ALTERED : RULE_EVIDENCE_MISSING,
                     IN_FILE(path),
                     "The evidence for the claim %s is missing or was changed.\n"
                     "Restore the file, or check the claim again with a new copy.",
                     QUOTE(check->fact->claim));
    return NULL;
}

bool claim_check_load_evidence(const ClaimCheck *check, bool takes_note, FactDraft *draft,
                               Arena *arena, Problems *problems) {
    FOR_EACH (ref, check->fact->evidence_refs) {
        if (is_note(*ref) && !takes_note)
            continue;
        size_t length = 0;
        char *bytes = read_evidence(check, *ref, &length, arena, problems);
        if (!bytes)
            return false;
        if (is_note(*ref)) {
            draft->note = g_strchomp(bytes);
            continue;
        }
        draft->copy = bytes;
        draft->copy_length = length;
        draft->copy_name = *ref;
    }
    return true;
}

static const ClaimCheck *find_saved_reference(ClaimChecks checks, const FactDraft *draft,
                                              Arena *arena) {
    g_auto(GStrv) urls = g_strsplit_set(draft->references, " \t\r\n", -1);
    for (size_t i = checks.count; i--;) {
        const ClaimCheck *check = &checks.items[i];
        bool is_same = !check->lapsed_at.text && copy_ref(check->fact) &&
                       text_equal(check->fact->reference_version, draft->version);
        for (char **url = urls; is_same && *url; url++)
            is_same = !**url || rests_on(check->fact, typed_address_complete(*url, arena));
        if (is_same)
            return check;
    }
    return NULL;
}

/* A verdict that a later one took the place of no longer matters. */
static bool stands(ClaimChecks checks, const ClaimCheck *check) {
    for (const ClaimCheck *later = check + 1; later < checks.items + checks.count; later++)
        if (text_equal(later->fact->claim, check->fact->claim))
            return false;
    return !check->lapsed_at.text;
}

static TextList urls_replaced_by(ClaimChecks checks, const FactCheck *fact, Arena *arena) {
    TextList urls = {0};
    FOR_EACH (url, fact->reference_urls)
        FOR_EACH (check, checks)
            if (!text_equal(check->fact->reference_version, fact->reference_version) &&
                !(copy_ref(fact) && text_equal(copy_ref(check->fact), copy_ref(fact))) &&
                rests_on(check->fact, *url) && stands(checks, check))
                *LIST_ADD(arena, urls) = *url;
    return text_list_distinct(urls, arena);
}

static int64_t count_lapsing(ClaimChecks checks, const ClaimRecord *record) {
    const char *own = record->checked ? record->checked->fact.claim : NULL;
    int64_t count = 0;
    FOR_EACH (check, checks) {
        bool rests = false;
        FOR_EACH (url, record->replaced_urls)
            rests = rests || rests_on(check->fact, *url);
        count += rests && !text_equal(check->fact->claim, own) && stands(checks, check);
    }
    return count;
}

int64_t claim_checks_count_resting(ClaimChecks checks, const char *url) {
    return count_lapsing(checks, &(ClaimRecord){.replaced_urls = {&url, 1}});
}

const FactCheck *claim_checks_add(const History *history, const ClaimVerdict *verdict,
                                  int64_t *lapsed, Arena *arena, const Job *job) {
    FactDraft draft = verdict->draft;
    ClaimChecks checks;
    if (!claim_checks_read(history, draft.subject_id, &checks, arena, job))
        return NULL;
    const ClaimCheck *saved =
        draft.copy_length ? NULL : find_saved_reference(checks, &draft, arena);
    if (saved && !claim_check_load_evidence(saved, false, &draft, arena, job->problems))
        return NULL;
    EvidenceList evidence = {0};
    FactCheck *fact = fact_check_draft(&draft, &evidence, job->problems, arena);
    if (!fact)
        return NULL;
    fact->checked_at = moment_from(job->now, arena);
    ClaimRecord record = {fact->checked_at, verdict->reviewer,
                          &(CheckedClaim){draft.subject_id, verdict->language, *fact},
                          urls_replaced_by(checks, fact, arena)};
    *lapsed = count_lapsing(checks, &record);
    return client_journal_add(&CLAIM_CHECKS, history, &record, evidence, job->problems) ? fact
                                                                                        : NULL;
}

bool claim_checks_replace_reference(const History *history, const char *subject_id, const char *url,
                                    const char *reviewer, int64_t *lapsed, const Job *job) {
    g_autoptr(Arena) arena = arena_new();
    ClaimChecks checks;
    if (!claim_checks_read(history, subject_id, &checks, arena, job))
        return false;
    url = typed_address_complete(url, arena);
    ClaimRecord record = {moment_from(job->now, arena), reviewer, NULL, {&url, 1}};
    *lapsed = count_lapsing(checks, &record);
    if (!*lapsed)
        return problems_add(job->problems, RULE_RECORD_UNKNOWN, AT_FIELD("reference"),
                            "No standing verdict rests on %s.\n"
                            "Give the address that a claim was checked against.",
                            QUOTE(url));
    return client_journal_add(&CLAIM_CHECKS, history, &record, (EvidenceList){0}, job->problems);
}
