/* claims: what the answers say about the client, each claim once. */
#include "base/text.h"
#include "web/parts/claim_view.h"
#include "web/parts/client_view.h"

enum { SHOWN_AT_FIRST = 40, SHOWN_MAX = 1000 };

static json_t *describe_states(const WebRequest *request, const ClaimGroups *groups,
                               ClaimState chosen) {
    static const ClaimState IN_ORDER[] = {CLAIM_STATES,    CLAIM_INCORRECT, CLAIM_LAPSED,
                                          CLAIM_UNCHECKED, CLAIM_CORRECT,   CLAIM_UNVERIFIABLE};
    json_t *states = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(IN_ORDER); i++) {
        ClaimState state = IN_ORDER[i];
        bool is_all = state == CLAIM_STATES;
        size_t count = claim_groups_select(groups, state, NULL).count;
        if (count || state == chosen)
            json_array_append_new(
                states, json_pack("{s:s, s:s, s:s, s:b}", "name",
                                  is_all ? TR("All") : claim_state_name(state), "count",
                                  NUMBER(count), "address",
                                  request_address(request, "claims%s%s", is_all ? "" : "?state=",
                                                  is_all ? "" : CLAIM_STATE_NAMES[state]),
                                  "current", state == chosen));
    }
    return states;
}

/* Each claim is followed by those that contradict it, wherever else they would have stood. */
static json_t *describe_sets(const WebRequest *request, const ClaimGroups *groups,
                             ClaimGroupList chosen) {
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    json_t *sets = json_array();
    FOR_EACH (group, chosen) {
        if (!g_hash_table_add(shown, (void *)*group))
            continue;
        json_t *claims = json_pack("[o]", claim_describe(request, groups, *group));
        ClaimGroupList others = claim_groups_contradicting(groups, *group);
        FOR_EACH (other, others) {
            g_hash_table_add(shown, (void *)*other);
            json_array_append_new(claims, claim_describe(request, groups, *other));
        }
        json_array_append_new(
            sets, json_pack("{s:o, s:b}", "claims", claims, "disagree", others.count > 0));
    }
    return sets;
}

static void get(WebRequest *request) {
    int64_t most = SHOWN_AT_FIRST;
    ClientView *view = client_view_open(request);
    g_autoptr(ClaimGroups) groups = view ? claim_groups_new(view->history, request->job) : NULL;
    if (!groups)
        return;
    request_number(request, "most", TR("Claims"), 1, SHOWN_MAX, &most);
    int named = request_choice(request, "state", CLAIM_STATE_NAMES);
    ClaimState state = named < 0 ? CLAIM_STATES : (ClaimState)named;
    ClaimGroupList chosen = claim_groups_select(groups, state, request_text(request, "search"));
    size_t total = chosen.count;
    chosen.count = MIN(total, (size_t)most);
    view->is_unfiltered = true;
    client_view_show(
        request, view, "claims", TR("Claims"),
        json_pack(
            "{s:o, s:b, s:o, s:s?, s:o, s:o?}", "client", template_text(groups->subject_name),
            "hasClaims", groups->all.count > 0, "states", describe_states(request, groups, state),
            "chosenState", CLAIM_STATE_NAMES[state], "sets", describe_sets(request, groups, chosen),
            "rest",
            total > chosen.count
                ? json_pack("{s:s, s:s, s:o}", "shown", NUMBER(chosen.count), "total",
                            NUMBER(total), "most",
                            most < SHOWN_MAX ? json_integer(MIN(most * 5, SHOWN_MAX)) : json_null())
                : NULL));
}

const Route ROUTE_CLAIMS = {"claims", .role = ROLE_VIEWER, .is_client_view = true, .get = get};
