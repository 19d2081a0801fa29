#include "suggest/verdict.h"

enum { OVERWHELMING = 3 };

void verdict_add(Verdict *verdict, Stance stance) {
    (stance.firm ? verdict->firm : verdict->doubtful)[stance.kind]++;
    verdict->heads_offer |= stance.heads && stance.kind == STANCE_OFFERED;
    verdict->heads_warning |= stance.heads && stance.kind == STANCE_WARNED;
}

void verdict_add_asked(Verdict *verdict, Stance stance) {
    verdict->is_given =
        stance.kind == STANCE_REFERENCE && (verdict->is_given || !verdict->is_asked_about);
    verdict->is_asked_about = true;
}

static unsigned count_of(const Verdict *verdict, StanceKind kind) {
    return verdict->firm[kind] + verdict->doubtful[kind];
}

/* An answer that keeps referring to a name, as to a platform, seldom offers it as well. */
static bool is_mostly_referred_to(const Verdict *verdict, unsigned times) {
    return count_of(verdict, STANCE_REFERENCE) > times * count_of(verdict, STANCE_OFFERED);
}

bool verdict_recommends(const Verdict *verdict) {
    if (verdict->is_given && (!verdict->firm[STANCE_OFFERED] || is_mostly_referred_to(verdict, 1)))
        return false;
    if (verdict->firm[STANCE_OFFERED])
        return verdict->heads_offer || !is_mostly_referred_to(verdict, OVERWHELMING);
    if (!verdict->doubtful[STANCE_OFFERED] || count_of(verdict, STANCE_WARNED))
        return false;
    return verdict->heads_offer
               ? !is_mostly_referred_to(verdict, OVERWHELMING)
               : verdict->doubtful[STANCE_OFFERED] > count_of(verdict, STANCE_REFERENCE);
}

static bool is_offer_sure(const Verdict *verdict) {
    if (verdict->is_given || verdict->firm[STANCE_WARNED] || verdict->heads_warning ||
        is_mostly_referred_to(verdict, verdict->heads_offer ? OVERWHELMING : 1))
        return false;
    if (verdict->is_asked_about)
        return verdict->firm[STANCE_OFFERED] > 1;
    return verdict->firm[STANCE_OFFERED] ||
           (verdict->doubtful[STANCE_OFFERED] > 1 && !verdict->doubtful[STANCE_WARNED]);
}

bool verdict_is_sure(const Verdict *verdict) {
    if (count_of(verdict, STANCE_OFFERED))
        return is_offer_sure(verdict);
    if (count_of(verdict, STANCE_WARNED))
        return verdict->firm[STANCE_WARNED];
    unsigned doubts = verdict->doubtful[STANCE_NEUTRAL] + verdict->doubtful[STANCE_REFERENCE];
    return verdict->is_given || doubts <= verdict->firm[STANCE_REFERENCE];
}
