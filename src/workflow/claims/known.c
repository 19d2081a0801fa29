#include "workflow/claims/known.h"

#include "base/interner.h"
#include "base/markup/visible_line.h"
#include "base/text.h"
#include "suggest/claim_grouper.h"
#include "workflow/claims/said.h"

/* The last check of each wording, in the order in which the wordings were first checked. */
static ClaimChecks last_checks(ClaimChecks checks, Interner *wordings, Arena *arena) {
    ClaimChecks last = {0};
    FOR_EACH (check, checks) {
        uint32_t number = interner_add(wordings, check->fact->claim, NULL);
        *(number < last.count ? &last.items[number] : LIST_ADD(arena, last)) = *check;
    }
    return last;
}

static KnownClaims match(const OpenRun *open_run, const Capture *capture, TextList extracts,
                         ClaimChecks all, Arena *arena) {
    const char *language = panel_find_prompt(open_run->panel, capture->prompt_id)->language;
    g_autoptr(Interner) wordings = interner_new();
    g_autoptr(ClaimReader) reader = claim_reader_new(open_run->roster);
    g_autoptr(ClaimGrouper) grouper = claim_grouper_new();
    ClaimChecks checks = last_checks(all, wordings, arena);
    FOR_EACH (check, checks)
        claim_grouper_add(
            grouper, claim_reader_read(reader, check->fact->claim, check->language, arena), true);
    KnownClaims claims = {0};
    FOR_EACH (extract, extracts) {
        const char *words = markdown_visible_line(*extract, arena);
        const Gist *gist = claim_reader_read(reader, words, language, arena);
        size_t number = interner_find(wordings, words);
        if (number == NOT_INTERNED)
            number = claim_grouper_find(grouper, gist);
        const ClaimCheck *check = number < checks.count ? &checks.items[number] : NULL;
        bool stands = check && !check->lapsed_at.text;
        if (!stands || (gist->is_partial && !text_equal(words, check->fact->claim)))
            *LIST_ADD(arena, claims.others) = words;
        if (!stands)
            continue;
        const char *key = arena_printf(arena, "%s-%08x", check->fact->id, g_str_hash(*extract));
        *LIST_ADD(arena, claims.known) = (KnownClaim){key, *extract, check};
    }
    return claims;
}

bool known_claims_find(const OpenRun *open_run, const Capture *capture, KnownClaims *claims,
                       Arena *arena, const Job *job) {
    *claims = (KnownClaims){0};
    const Tracked *client = roster_client(open_run->roster);
    if (!client || !capture->text || open_run->panel->record_shape < 2)
        return true;
    g_autoptr(History) history = history_of_run_whole(open_run->run, job);
    ClaimChecks checks;
    if (!history || !claim_checks_read(history, client->subject.id, &checks, arena, job))
        return false;
    if (!checks.count)
        return true;
    g_autoptr(Suggester) suggester = suggester_new(open_run, open_run->roster);
    TextList extracts =
        said_suggested(open_run, capture, suggester_ask(suggester, capture, arena), client, arena);
    *claims = match(open_run, capture, extracts, checks, arena);
    return true;
}

static bool overlaps_any(FactChecks facts, const char *extract) {
    FOR_EACH (fact, facts)
        if (strstr(extract, fact->claim) || strstr(fact->claim, extract))
            return true;
    return false;
}

/* Its note keeps who first checked the claim, and in which words. */
static const FactCheck *confirm(OpenRun *open_run, const Capture *capture, const KnownClaim *known,
                                Arena *arena) {
    const FactCheck *first = known->check->fact;
    FactDraft draft = {known->extract,
                       NULL,
                       first->category,
                       first->verdict,
                       arena_take(arena, text_list_join(first->reference_urls, " ")),
                       first->reference_version};
    if (!claim_check_load_evidence(known->check, true, &draft, arena, open_run->job->problems))
        return NULL;
    draft.note = arena_printf(arena, "%s%sFirst checked by %s at %s, as: %s",
                              draft.note ? draft.note : "", draft.note ? "\n" : "",
                              known->check->by, first->checked_at.text, first->claim);
    return fact_check_make(open_run, capture, &draft, arena);
}

static const KnownClaim *find_key(KnownClaims claims, const char *key, Problems *problems) {
    FOR_EACH (known, claims.known)
        if (text_equal(known->key, key))
            return known;
    problems_add(problems, RULE_REVIEW_CONFLICT, AT_FIELD("known"),
                 "A verdict that was filled in has changed or lapsed since.\n"
                 "Look at the answer's claims again, and then save it.");
    return NULL;
}

bool known_claims_confirm(OpenRun *open_run, TextList keys, Review *review, Arena *arena) {
    const CaptureEntry *entry = captures_find(open_run->captures, review->capture_id);
    if (!entry || !keys.count)
        return true;
    const Capture *capture = open_run_read_capture(open_run, entry, arena);
    KnownClaims claims;
    if (!capture || !known_claims_find(open_run, capture, &claims, arena, open_run->job))
        return false;
    FactChecks facts = {0};
    FOR_EACH (own, review->fact_checks)
        *LIST_ADD(arena, facts) = *own;
    FOR_EACH (key, keys) {
        const KnownClaim *known = find_key(claims, *key, open_run->job->problems);
        if (known && overlaps_any(facts, known->extract))
            continue;
        const FactCheck *fact = known ? confirm(open_run, capture, known, arena) : NULL;
        if (!fact)
            return false;
        *LIST_ADD(arena, facts) = *fact;
    }
    review->fact_checks = facts;
    return true;
}
