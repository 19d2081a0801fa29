#include "web/parts/action_card.h"

#include "base/text.h"
#include "render/report/day_words.h"
#include "render/report/section_changes.h"
#include "web/http/call.h"

/* The form shows each field as it stands, and sends that back as "was-FIELD". So what nobody typed
 * in is left alone: a time keeps its fraction, and another tab's correction is not undone. */
static const char *const CORRECTABLE[] = {"url",     "change",    "plannedAt", "liveSince",
                                          "patches", "decidedAt", "note"};
enum { CORRECTABLE_COUNT = G_N_ELEMENTS(CORRECTABLE) };

typedef struct {
    const char *values[CORRECTABLE_COUNT]; /* NULL for what the action has not reached */
} Shown;

static const char *control_time(Moment moment, Arena *arena) {
    return moment.text ? arena_strndup(arena, TIME_TEXT(moment.at), strlen("2026-09-10T10:00:00"))
                       : NULL;
}

static Shown shown_of(const Action *action, Arena *arena) {
    const Decision *decision = action->decision;
    TextList patches = action->patch_refs;
    return (Shown){{action->url, action->proposed_change, control_time(action->created_at, arena),
                    control_time(action->implemented_at, arena),
                    patches.count ? arena_take(arena, text_list_join(patches, "\n")) : NULL,
                    decision ? control_time(decision->decided_at, arena) : NULL,
                    decision ? decision->note : NULL}};
}

static const char *sent(const WebRequest *request, const char *prefix, const char *field) {
    return request_text(request, arena_printf(request->arena, "%s%s", prefix, field));
}

/* A browser leaves a time's seconds out when they are zero. */
static bool was_changed(const WebRequest *request, const char *field) {
    const char *typed = sent(request, "", field), *was = sent(request, "was-", field);
    return typed && !text_equal(typed, was) &&
           !text_equal(arena_printf(request->arena, "%s:00", typed), was);
}

OpCall *action_card_prepare_amendment(WebRequest *request) {
    TextList names = {0};
    for (size_t i = 0; i < CORRECTABLE_COUNT; i++) {
        if (was_changed(request, CORRECTABLE[i]) && !text_equal(CORRECTABLE[i], "patches"))
            continue;
        *LIST_ADD(request->arena, names) = CORRECTABLE[i];
        *LIST_ADD(request->arena, names) = NULL;
    }
    *LIST_ADD(request->arena, names) = NULL;
    OpCall *call = request_prepare(request, &OPERATION_ACTION_AMEND, names.items);
    g_auto(GStrv) lines = g_strsplit(
        was_changed(request, "patches") ? request_text(request, "patches") : "", "\n", -1);
    for (char **line = lines; *line; line++)
        if (!text_is_blank(*line))
            op_set_text(call, "patches", arena_strdup(call->arena, g_strstrip(*line)));
    return call;
}

static json_t *describe_fields(const WebRequest *request, const Action *action, bool as_typed) {
    json_t *fields = json_object();
    Shown shown = shown_of(action, request->arena);
    for (size_t i = 0; i < CORRECTABLE_COUNT; i++) {
        const char *field = CORRECTABLE[i];
        const char *value = as_typed && was_changed(request, field) ? request_text(request, field)
                                                                    : shown.values[i];
        json_object_set_new(fields, field,
                            shown.values[i] ? json_pack("{s:o, s:o}", "value", template_text(value),
                                                        "was", template_text(shown.values[i]))
                                            : json_null());
    }
    return fields;
}

static json_t *describe_correction(const ListedCorrection *correction, Arena *arena) {
    Shown old = shown_of(&correction->old, arena), now = shown_of(&correction->corrected, arena);
    json_t *changes = json_array();
    for (size_t i = 0; i < CORRECTABLE_COUNT; i++)
        if (!text_equal(old.values[i], now.values[i]))
            json_array_append_new(
                changes, json_pack("{s:s, s:o}", "label",
                                   TR(op_field(&OPERATION_ACTION_AMEND, CORRECTABLE[i])->label),
                                   "was", template_text(old.values[i])));
    return json_pack("{s:s, s:o, s:o, s:o}", "day", day_words_with_year(correction->at.at, arena),
                     "by", template_text(correction->by), "reason",
                     template_text(correction->reason), "changes", changes);
}

static json_t *describe_outcomes(const WebRequest *request, const Action *action) {
    static const char *const WORDS[] = {
        [DECIDED_KEEP] = TR_LATER("Keep the change"),
        [DECIDED_REVERT] = TR_LATER("Revert the change"),
        [DECIDED_ITERATE] = TR_LATER("Iterate: try a further change"),
        [DECIDED_INCONCLUSIVE] = TR_LATER("Inconclusive: the answers do not tell"),
        [DECIDED_ABANDONED] = TR_LATER("Abandon the action")};
    json_t *outcomes = json_array();
    DecisionOutcome first = action->status == ACTION_RETESTED ? DECIDED_KEEP : DECIDED_ABANDONED;
    for (const char *const *name = DECISION_NAMES + first; *name; name++)
        json_array_append_new(outcomes,
                              json_pack("{s:s, s:s, s:b}", "name", *name, "words",
                                        TR(WORDS[name - DECISION_NAMES]), "chosen",
                                        text_equal(request_text(request, "outcome"), *name)));
    return outcomes;
}

json_t *action_card_describe(const WebRequest *request, const Action *action,
                             const ActionDetails *details) {
    const char *to =
        text_equal(request_text(request, "id"), details->ref) ? request_text(request, "to") : NULL;
    bool amending = text_equal(to, "amended");
    json_t *corrections = json_array();
    FOR_EACH (correction, details->corrections)
        json_array_append_new(corrections, describe_correction(correction, request->arena));
    json_t *card =
        json_pack("{s:o, s:o, s:s, s:o, s:b, s:b, s:b, s:o, s:o, s:o}", "id",
                  template_text(details->ref), "change", template_text(action->proposed_change),
                  "status", changes_status_text(action, request->arena), "decision",
                  template_text(action->decision ? action->decision->note : NULL), "implementing",
                  text_equal(to, "implemented"), "closing", text_equal(to, "closed"), "amending",
                  amending, "outcomes", describe_outcomes(request, action), "fields",
                  describe_fields(request, action, amending), "corrections", corrections);
    json_object_set_new(card, ACTION_STATUS_NAMES[action->status], json_true());
    return card;
}
