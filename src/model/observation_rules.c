#include "base/text.h"
#include "base/url.h"
#include "model/observation.h"

/* Up to this many look-ups, scanning a list is quicker than sorting it. */
enum { FEW = 8 };

static const char *shown_flag(Maybe flag) {
    return flag == MAYBE_UNKNOWN ? "null" : flag == MAYBE_YES ? "true" : "false";
}

static void check_copied(const char *pointer, const char *value, const char *wanted,
                         const Prompt *prompt, Check *check) {
    if (strcmp(value, wanted) == 0)
        return;
    size_t same = 0;
    while (value[same] == wanted[same])
        same++;
    g_autofree char *plain = text_normalize(value, G_NORMALIZE_NFKC);
    g_autofree char *plain_wanted = text_normalize(wanted, G_NORMALIZE_NFKC);
    check_report(
        check, RULE_PANEL_MISMATCH, pointer,
        "%s is %s, but for %s the panel has %s (they part at character %ld%s).\n"
        "Copy it exactly from the panel. Another wording needs its own " NAME_FIELD("panel") ".",
        pointer + 1, QUOTE(value), prompt->id, QUOTE(wanted),
        g_utf8_strlen(value, (gssize)same) + 1,
        text_equal(plain, plain_wanted) ? ", where an accent, space or sign only looks the same"
                                        : "");
}

static void check_question(Observation *o, const Panel *panel, Check *check) {
    if (!panel_check_version(panel, o->panel_version, check))
        return;
    o->prompt = panel_check_prompt(panel, o->prompt_id, RULE_PANEL_MISMATCH, "/promptId", check);
    if (!o->prompt)
        return;
    check_copied("/promptText", o->prompt_text, o->prompt->text, o->prompt, check);
    check_copied("/language", o->language, o->prompt->language, o->prompt, check);
    check_copied("/market", o->market, o->prompt->market, o->prompt, check);
}

static void check_subject(Observation *o, const Panel *panel, Check *check) {
    o->domain = subject_check_domain(o->subject.domain, "/subject/domain", check);
    if (!o->prompt)
        return;
    if (strcmp(o->subject.kind, o->prompt->subject_kind) != 0)
        check_report(check, RULE_SUBJECT_MISMATCH, "/subject/kind",
                     "The subject's kind is %s, but %s is about the kind %s.\n"
                     "Judge only companies of that kind on this question.",
                     QUOTE(o->subject.kind), o->prompt->id, QUOTE(o->prompt->subject_kind));
    if (!prompt_is_control(o->prompt))
        return;
    bool same_id = strcmp(o->subject.id, panel->identity_subject->id) == 0;
    if (!same_id || (o->domain && strcmp(o->domain, panel->identity_domain) != 0))
        check_report(check, RULE_SUBJECT_MISMATCH, same_id ? "/subject/domain" : "/subject/id",
                     "The subject is %s at %s, but %s is an identity control.\n"
                     "Record it only for the id %s at %s.",
                     QUOTE(o->subject.id), QUOTE(o->subject.domain), o->prompt->id,
                     QUOTE(panel->identity_subject->id), QUOTE(panel->identity_domain));
}

static void check_failure(const Observation *o, Check *check) {
    if (text_is_blank(o->error_reason))
        check_report(check, RULE_FAILURE_SHAPE, "/errorReason",
                     "The status is \"%s\", but errorReason is %s.\nSay what went wrong.",
                     STATUS_NAMES[o->status], QUOTE(o->error_reason));
    const struct {
        const char *pointer;
        const void *value;
        bool is_text;
    } reviewed[] = {{"/classification", o->classification},
                    {"/reviewedBy", o->reviewed_by, true},
                    {"/reviewedAt", o->reviewed_at.text, true},
                    {"/ranking", o->ranking},
                    {"/factChecks", o->fact_checks.items}};
    for (size_t i = 0; i < G_N_ELEMENTS(reviewed); i++)
        if (reviewed[i].value)
            check_report(check, RULE_FAILURE_SHAPE, reviewed[i].pointer,
                         "The status is \"%s\", but %s is %s.\n"
                         "Set it to null: a failed attempt has no review, and is never a miss.",
                         STATUS_NAMES[o->status], reviewed[i].pointer + 1,
                         reviewed[i].is_text ? QUOTE(reviewed[i].value) : "filled in");
}

static void report_incomplete(const char *pointer, const char *value, const char *remedy,
                              Check *check) {
    check_report(check, RULE_ANSWER_INCOMPLETE, pointer,
                 "The status is \"valid\", but %s is %s.\n%s", pointer + 1, QUOTE(value), remedy);
}

static void check_complete(const Observation *o, Check *check) {
    if (o->overview_present != MAYBE_NO && text_is_blank(o->raw_response))
        report_incomplete("/rawResponse", o->raw_response,
                          "Give the whole answer. If none came, the status is \"error\".", check);
    if (!o->classification)
        report_incomplete("/classification", NULL,
                          "Give mentioned, recommended, citationUrls and identityCorrect.", check);
    if (text_is_blank(o->reviewed_by))
        report_incomplete("/reviewedBy", o->reviewed_by, "Name the person who read the answer.",
                          check);
    if (!o->reviewed_at.text)
        report_incomplete("/reviewedAt", NULL, "Give the time of the review.", check);
    if (o->error_reason)
        report_incomplete("/errorReason", o->error_reason,
                          "Set it to null, or set the status to \"error\".", check);
    if (o->reviewed_at.text && o->reviewed_at.at < o->observed_at.at)
        check_report(check, RULE_REVIEW_ORDER, "/reviewedAt",
                     "The review at %s is earlier than the answer at %s.\n"
                     "Check both times, and their zones.",
                     o->reviewed_at.text, o->observed_at.text);
}

static void check_no_overview(const Observation *o, Check *check) {
    Classification labels = o->classification ? *o->classification : (Classification){0};
    const struct {
        bool present;
        const char *pointer;
        const char *wanted;
    } traces[] = {
        {!text_is_blank(o->raw_response), "/rawResponse", "null"},
        {o->source_urls.count > 0, "/sourceUrls", "[]"},
        {labels.mentioned, "/classification/mentioned", "false"},
        {labels.recommended, "/classification/recommended", "false"},
        {labels.citation_urls.count > 0, "/classification/citationUrls", "[]"},
        {labels.identity_correct == MAYBE_YES, "/classification/identityCorrect", "null"},
        {o->ranking && o->ranking->explicitly_ordered, "/ranking/explicitlyOrdered", "false"},
        {o->fact_checks.count > 0, "/factChecks", "[] or null"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(traces); i++)
        if (traces[i].present)
            check_report(check, RULE_OVERVIEW_SHAPE, traces[i].pointer,
                         "overviewPresent is false, but %s speaks of an answer.\n"
                         "Set it to %s. If an Overview was shown, set overviewPresent to true.",
                         strrchr(traces[i].pointer, '/') + 1, traces[i].wanted);
}

static void check_overview(const Observation *o, Check *check) {
    bool searched =
        o->status == STATUS_VALID && strcmp(o->conditions.surface, SURFACE_OVERVIEWS) == 0;
    if (searched && o->overview_present == MAYBE_UNKNOWN)
        check_report(check, RULE_OVERVIEW_SHAPE, "/overviewPresent",
                     "overviewPresent is null on a valid " SURFACE_OVERVIEWS " search.\n"
                     "Set it to true if Google showed an Overview, else to false.");
    else if (!searched && o->overview_present != MAYBE_UNKNOWN)
        check_report(check, RULE_OVERVIEW_SHAPE, "/overviewPresent",
                     "overviewPresent is %s, on %s with the status \"%s\".\n"
                     "Set it to null: only a valid " SURFACE_OVERVIEWS " search has this flag.",
                     shown_flag(o->overview_present), QUOTE(o->conditions.surface),
                     STATUS_NAMES[o->status]);
    else if (o->overview_present == MAYBE_NO)
        check_no_overview(o, check);
}

/* Reports under `rule` each of `items` that is not in `pool`. */
static void check_drawn_from(TextList items, const char *pointer, TextList pool,
                             const char *pool_name, Rule rule, Check *check) {
    bool many = items.count > FEW;
    if (many)
        pool = text_list_sorted(pool, check->arena);
    FOR_EACH (item, items)
        if (!(many ? text_list_search(pool, *item) : text_list_has(pool, *item)))
            check_report(check, rule, POINTER(check, "%s/%td", pointer, item - items.items),
                         "%s is not among the record's %s.\n"
                         "Add it there, letter for letter, or remove it here.",
                         QUOTE(*item), pool_name);
}

static void check_citations(const Observation *o, Check *check) {
    static const char LIST[] = "/classification/citationUrls";
    TextList citations = o->classification->citation_urls;
    check_drawn_from(citations, LIST, o->source_urls, "sourceUrls", RULE_CITATION_UNSOURCED, check);
    FOR_EACH (url, citations) {
        Host host;
        if (o->domain && url_parse_web(*url, &host) && !host_is_within(host.name, o->domain))
            check_report(check, RULE_CITATION_OFF_DOMAIN,
                         POINTER(check, "%s/%td", LIST, url - citations.items),
                         "The citation %s is on %s, and not on the subject's domain %s.\n"
                         "Keep it in sourceUrls only.",
                         QUOTE(*url), host.name, o->domain);
    }
}

static void check_identity(const Observation *o, Check *check) {
    static const char FLAG[] = "/classification/identityCorrect";
    Maybe verdict = o->classification->identity_correct;
    bool wanted = prompt_is_control(o->prompt) && o->overview_present != MAYBE_NO;
    if (wanted && verdict == MAYBE_UNKNOWN)
        check_report(check, RULE_IDENTITY_SHAPE, FLAG,
                     "identityCorrect is null, but %s is an identity control.\n"
                     "Set it to true if the answer describes the right company, else to false.",
                     o->prompt->id);
    if (!wanted && verdict != MAYBE_UNKNOWN)
        check_report(check, RULE_IDENTITY_SHAPE, FLAG,
                     "identityCorrect is %s, but this is not an answered identity control.\n"
                     "Set it to null.",
                     shown_flag(verdict));
}

static void check_labels(const Observation *o, Check *check) {
    if (o->classification->recommended && !o->classification->mentioned)
        check_report(check, RULE_RECOMMENDED_UNMENTIONED, "/classification/recommended",
                     "recommended is true, but mentioned is false.\n"
                     "An answer that recommends a company also mentions it: correct one of them.");
    check_citations(o, check);
    if (o->prompt)
        check_identity(o, check);
}

static void check_ranking(const Observation *o, Check *check) {
    static const char POSITION[] = "/ranking/subjectPosition";
    long long position = o->ranking->subject_position;
    long long length = o->ranking->list_length;
    if (!o->ranking->explicitly_ordered && (position || length))
        check_report(check, RULE_SCHEMA, position ? POSITION : "/ranking/listLength",
                     "explicitlyOrdered is false, but %s is %lld.\n"
                     "Set it to null: only a ranked list has positions.",
                     position ? "subjectPosition" : "listLength", position ? position : length);
    else if (o->ranking->explicitly_ordered && !length)
        check_report(check, RULE_SCHEMA, "/ranking/listLength",
                     "explicitlyOrdered is true, but listLength is null.\n"
                     "Give the number of entries in the ranked list.");
    else if (position > length)
        check_report(check, RULE_RANKING_SHAPE, POSITION,
                     "subjectPosition is %lld, in a list of %lld.\n"
                     "Count again. A company that is not in the list has the position null.",
                     position, length);
    else if (position && o->classification && !o->classification->mentioned)
        check_report(check, RULE_RANKING_SHAPE, POSITION,
                     "subjectPosition is %lld, but mentioned is false.\n"
                     "A company in the list is mentioned: correct one of them.",
                     position);
    check_drawn_from(o->ranking->evidence_refs, "/ranking/evidenceRefs", o->evidence_refs,
                     "evidenceRefs", RULE_RANKING_EVIDENCE, check);
}

static void check_fact_repeats(const Observation *o, Check *check) {
    TextList ids = {0};
    TextList claims = {0};
    FOR_EACH (fact, o->fact_checks) {
        *LIST_ADD(check->arena, ids) = fact->id;
        *LIST_ADD(check->arena, claims) = fact->claim;
    }
    ptrdiff_t repeat = text_list_find_repeat(ids, check->arena);
    if (repeat >= 0)
        check_report(check, RULE_FACT_DUPLICATE, POINTER(check, "/factChecks/%td/id", repeat),
                     "Two fact checks have the id %s.\nGive each an id of its own.",
                     QUOTE(ids.items[repeat]));
    repeat = text_list_find_repeat(claims, check->arena);
    if (repeat >= 0)
        check_report(check, RULE_CLAIM_REPEATED, POINTER(check, "/factChecks/%td/claim", repeat),
                     "The claim %s is checked twice, and counts twice.\n"
                     "Remove one, unless it holds two separate facts.",
                     QUOTE(claims.items[repeat]));
}

static void check_extracts(const Observation *o, Check *check) {
    const char *answer = o->raw_response ? o->raw_response : "";
    const char *last = answer; /* claims mostly come in the answer's order */
    size_t misses = 0;
    FOR_EACH (fact, o->fact_checks) {
        const char *found = strstr(last, fact->claim);
        if (!found && last != answer)
            found = strstr(answer, fact->claim);
        if (found)
            last = found;
        else if (++misses > FEW)
            return; /* each miss costs a search of the whole answer */
        else
            check_report(check, RULE_FACT_NOT_EXTRACT,
                         POINTER(check, "/factChecks/%td/claim", fact - o->fact_checks.items),
                         "The claim %s is not in rawResponse.\n"
                         "Copy it from the answer, with the same spaces, quotes and capitals.",
                         QUOTE(fact->claim));
    }
}

static void check_evidence_names(const Observation *o, Check *check) {
    FOR_EACH (ref, o->evidence_refs)
        if (strpbrk(*ref, "\b\f\n\r\t") || text_is_blank(*ref))
            check_report(check, RULE_LIKELY_SLIP,
                         POINTER(check, "/evidenceRefs/%td", ref - o->evidence_refs.items),
                         "The evidence %s is blank, or holds a line break or a tab.\n"
                         "In a Windows path, write / or \\\\ in place of each \\.",
                         QUOTE(*ref));
}

void observation_check(Observation *observation, const Panel *panel, Check *check) {
    check_question(observation, panel, check);
    check_subject(observation, panel, check);
    conditions_check(&observation->conditions, check);
    check_overview(observation, check);
    check_evidence_names(observation, check);
    if (observation->status != STATUS_VALID) {
        check_failure(observation, check);
        return;
    }
    check_complete(observation, check);
    if (observation->classification)
        check_labels(observation, check);
    if (observation->ranking)
        check_ranking(observation, check);
    check_fact_repeats(observation, check);
    check_extracts(observation, check);
}
