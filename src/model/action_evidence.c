/* The rules between an action and the observations that it names. */
#include "base/text.h"
#include "model/action.h"

typedef struct {
    const Action *action;
    const ObservationSet *attempts;
    Check *check;
    TextList questions; /* sorted */
    const char *domain; /* of the first observation found */
    Interner *baseline_sessions;
} EvidenceCheck;

static void check_scope(EvidenceCheck *evidence, const ObservationEntry *attempt,
                        const char *pointer) {
    const SubjectConditions *subject_conditions =
        observation_set_subject_conditions(evidence->attempts, attempt->subject_conditions);
    const char *question = observation_set_prompt(evidence->attempts, attempt)->id;
    bool same_subject = strcmp(subject_conditions->subject_id, evidence->action->subject_id) == 0;
    if (same_subject && !evidence->domain)
        evidence->domain = subject_conditions->subject_domain;
    if (!same_subject || strcmp(subject_conditions->subject_domain, evidence->domain) != 0)
        check_report(evidence->check, RULE_ACTION_SCOPE, pointer,
                     "The observation %s is about %s at %s, but the action is about %s%s%s.\n"
                     "Name only observations of the action's own subject and domain.",
                     QUOTE(attempt->id), QUOTE(subject_conditions->subject_id),
                     subject_conditions->subject_domain, QUOTE(evidence->action->subject_id),
                     evidence->domain ? " at " : "", evidence->domain ? evidence->domain : "");
    else if (!text_list_search(evidence->questions, question))
        check_report(evidence->check, RULE_ACTION_SCOPE, pointer,
                     "The observation %s is of the question %s, which is not in " NAME_MEMBER(
                         "promptIds") ".\n"
                                      "Name only observations of the action's own questions.",
                     QUOTE(attempt->id), QUOTE(question));
}

static void report_order(const EvidenceCheck *evidence, const ObservationEntry *attempt,
                         const char *pointer, const char *relation, Moment moment,
                         const char *remedy) {
    check_report(evidence->check, RULE_ACTION_CHRONOLOGY, pointer,
                 "The observation %s, at %s, is %s, %s.\n%s", QUOTE(attempt->id),
                 TIME_TEXT(attempt->observed_at), relation, moment.text, remedy);
}

static void check_baseline(EvidenceCheck *evidence, const ObservationEntry *attempt,
                           const char *pointer) {
    static const char REMEDY[] = "A baseline comes before the plan and the change. A later "
                                 "answer can only be the baseline of the next action.";
    const Action *action = evidence->action;
    interner_add(evidence->baseline_sessions,
                 observation_set_session_id(evidence->attempts, attempt), NULL);
    if (attempt->observed_at > action->created_at.at)
        report_order(evidence, attempt, pointer, "later than " NAME_MEMBER("createdAt"),
                     action->created_at, REMEDY);
    else if (action->implemented_at.text && attempt->observed_at >= action->implemented_at.at)
        check_report(
            evidence->check, RULE_ACTION_CHRONOLOGY, pointer,
            NAME_MEMBER("implementedAt") " is %s, which is %s its baseline, observed at %s.\n"
                                         "Check the date, and above all the year. A change goes "
                                         "live after its baseline.",
            action->implemented_at.text,
            action->implemented_at.at < action->created_at.at
                ? "before the action was planned, and not after"
                : "not after",
            TIME_TEXT(attempt->observed_at));
}

static void check_retest(EvidenceCheck *evidence, const ObservationEntry *attempt,
                         const char *pointer) {
    const Action *action = evidence->action;
    const char *session = observation_set_session_id(evidence->attempts, attempt);
    if (action->implemented_at.text && attempt->observed_at <= action->implemented_at.at)
        report_order(evidence, attempt, pointer, "not after " NAME_MEMBER("implementedAt"),
                     action->implemented_at, "Retest once the change is live.");
    if (action->decision && attempt->observed_at > action->decision->decided_at.at)
        report_order(evidence, attempt, pointer, "later than the decision",
                     action->decision->decided_at, "Date the decision after its retest.");
    if (attempt->status == STATUS_VALID &&
        interner_find(evidence->baseline_sessions, session) != NOT_INTERNED)
        check_report(evidence->check, RULE_SESSION_REUSED, pointer,
                     "The retest %s was made in the baseline's session %s.\n"
                     "Ask again in a new session.",
                     QUOTE(attempt->id), QUOTE(session));
}

/* Returns false only when it is certain that none of `ids` is valid. */
static bool check_each(EvidenceCheck *evidence, TextList ids, const char *list,
                       void (*check_one)(EvidenceCheck *, const ObservationEntry *, const char *)) {
    bool may_be_valid = false;
    FOR_EACH (id, ids) {
        const char *pointer = POINTER(evidence->check, "%s/%td", list, id - ids.items);
        const ObservationEntry *attempt = observation_set_find(evidence->attempts, *id);
        may_be_valid |= !attempt || attempt->status == STATUS_VALID;
        if (attempt) {
            check_scope(evidence, attempt, pointer);
            check_one(evidence, attempt, pointer);
        } else if (!observation_set_is_retired(evidence->attempts, *id)) {
            check_report(evidence->check, RULE_ACTION_REFERENCE, pointer,
                         "There is no observation %s.\n"
                         "Check the id, and that no cycle is missing. Name any other journal that "
                         "holds it with " NAME_FIELD("observations") ".",
                         QUOTE(*id));
        }
    }
    return may_be_valid;
}

void action_check_evidence(const Action *action, const ObservationSet *attempts, Check *check) {
    g_autoptr(Interner) sessions = interner_new();
    EvidenceCheck evidence = {action, attempts, check,
                              text_list_sorted(action->prompt_ids, check->arena),
                              .baseline_sessions = sessions};
    if (!check_each(&evidence, action->before_ids, "/beforeObservationIds", check_baseline))
        check_report(check, RULE_ACTION_BASELINE, "/beforeObservationIds",
                     "The action %s has no valid observation of %s from before the change.\n"
                     "Check the subject, or measure its questions first: an edit with no baseline "
                     "is not an action.",
                     QUOTE(action->id), QUOTE(action->subject_id));
    bool retested =
        check_each(&evidence, action->retest_ids, "/retestObservationIds", check_retest);
    if (action->decision && action->decision->outcome <= DECIDED_ITERATE && !retested &&
        action->retest_ids.count)
        check_report(check, RULE_ACTION_LIFECYCLE, "/decision/outcome",
                     "The outcome is \"%s\", but every retest failed.\n"
                     "Retest again, or close the action as \"inconclusive\".",
                     DECISION_NAMES[action->decision->outcome]);
}
