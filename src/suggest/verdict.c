#include "suggest/verdict.h"

void verdict_add(Verdict *verdict, Stance stance) {
    (stance.firm ? verdict->firm : verdict->doubtful)[stance.kind]++;
    verdict->heads_offer |= stance.heads && stance.kind == STANCE_OFFERED;
    verdict->heads_warning |= stance.heads && stance.kind == STANCE_WARNED;
}

static unsigned count_of(const Verdict *verdict, StanceKind kind) {
    return verdict->firm[kind] + verdict->doubtful[kind];
}

/* An answer that keeps referring to a name, as to a platform, seldom offers it as well. */
static bool is_mostly_referred_to(const Verdict *verdict) {
    return count_of(verdict, STANCE_REFERENCE) > count_of(verdict, STANCE_OFFERED);
}

bool verdict_recommends(const Verdict *verdict) {
    if (verdict->firm[STANCE_OFFERED])
        return true;
    if (!verdict->doubtful[STANCE_OFFERED] || count_of(verdict, STANCE_WARNED))
        return false;
    return verdict->heads_offer || !is_mostly_referred_to(verdict);
}

bool verdict_is_sure(const Verdict *verdict) {
    if (count_of(verdict, STANCE_OFFERED))
        return verdict->firm[STANCE_OFFERED] && !verdict->firm[STANCE_WARNED] &&
               !verdict->heads_warning && (verdict->heads_offer || !is_mostly_referred_to(verdict));
    if (count_of(verdict, STANCE_WARNED))
        return verdict->firm[STANCE_WARNED];
    return !verdict->doubtful[STANCE_NEUTRAL] && !verdict->doubtful[STANCE_REFERENCE];
}
