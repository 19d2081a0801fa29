#include "model/action.h"

#include "base/text.h"

const char *const ACTION_STATUS_NAMES[] = {"planned", "implemented", "retested", "closed", NULL};
const char *const DECISION_NAMES[] = {"keep",         "revert",    "iterate",
                                      "inconclusive", "abandoned", NULL};

static const Shape OUTCOME = {SHAPE_CHOICE, .choices = DECISION_NAMES};
static const Member DECISION_MEMBERS[] = {
    MEMBER(Decision, outcome, "outcome", &OUTCOME, "what was decided"),
    MEMBER(Decision, note, "note", &FILLED_TEXT_SHAPE, "the reason for the decision"),
    MEMBER(Decision, decided_at, "decidedAt", &TIME_SHAPE, "the time of the decision"),
};
static const Shape DECISION = {OBJECT_OF(Decision, DECISION_MEMBERS), .nullable = true};
static const Shape STATUS = {SHAPE_CHOICE, .choices = ACTION_STATUS_NAMES};
static const Shape IDS = {SHAPE_LIST, .items = &FILLED_TEXT_SHAPE, .unique = true};
static const Shape SOME_IDS = {SHAPE_LIST, .items = &FILLED_TEXT_SHAPE, .unique = true,
                               .filled = true};

#define FIELD(...) MEMBER(Action, __VA_ARGS__)
static const Member MEMBERS[] = {
    FIELD(id, "id", &FILLED_TEXT_SHAPE, "the action's id, the same on each of its lines"),
    FIELD(panel_version, "panelVersion", &TEXT_SHAPE, "the panel's version"),
    FIELD(subject_id, "subjectId", &FILLED_TEXT_SHAPE, "the id of the company whose site changes"),
    FIELD(prompt_ids, "promptIds", &SOME_IDS, "the ids of the questions that the change is for"),
    FIELD(before_ids, "beforeObservationIds", &IDS,
          "the ids of the observations made before the change"),
    FIELD(url, "url", &WEB_URL_SHAPE, "the address of the page to change"),
    FIELD(proposed_change, "proposedChange", &FILLED_TEXT_SHAPE, "the change, in a sentence"),
    FIELD(status, "status", &STATUS, "how far the action has come"),
    FIELD(created_at, "createdAt", &TIME_SHAPE, "the time when the action was planned"),
    FIELD(patch_refs, "patchRefs", &TEXTS_SHAPE,
          "the commits, tickets or saved copies that show the change, or []"),
    FIELD(implemented_at, "implementedAt", &TIME_OR_NULL_SHAPE,
          "the time when the change went live, or null"),
    FIELD(retest_ids, "retestObservationIds", &IDS,
          "the ids of the observations made after the change, or []"),
    FIELD(decision, "decision", &DECISION, "the decision that closes the action, or null"),
};

const Shape ACTION_SHAPE = {OBJECT_OF(Action, MEMBERS)};

json_t *action_schema(const Panel *panel) {
    json_t *schema = shape_schema(&ACTION_SHAPE);
    json_object_set_new(json_object_get(json_object_get(schema, "properties"), "panelVersion"),
                        "const", json_string(panel->version));
    return schema;
}

const char *action_line(const Action *action, Arena *arena) {
    g_autoptr(GString) text = g_string_new("");
    shape_write_line(text, &ACTION_SHAPE, action);
    return arena_strndup(arena, text->str, text->len - 1);
}

/* The last state whose members the line must have. */
static ActionStatus state_reached(const Action *action) {
    if (action->status != ACTION_CLOSED)
        return action->status;
    if (!action->decision || action->decision->outcome != DECIDED_ABANDONED ||
        action->retest_ids.count)
        return ACTION_RETESTED;
    return action->patch_refs.count || action->implemented_at.text ? ACTION_IMPLEMENTED
                                                                   : ACTION_PLANNED;
}

static void check_member(const Action *action, const char *pointer, bool present, bool wanted,
                         Check *check) {
    const char *status = ACTION_STATUS_NAMES[action->status];
    if (wanted && !present)
        check_report(
            check, RULE_ACTION_LIFECYCLE, pointer,
            "The status is \"%s\", but " NAME_MEMBER(
                "%s") " is empty.\nRecord each step in turn: implement, "
                      "retest, close. Only the outcome \"abandoned\" closes an action early.",
            status, pointer + 1);
    if (present && !wanted)
        check_report(check, RULE_ACTION_LIFECYCLE, pointer,
                     "The status is only \"%s\", but " NAME_MEMBER(
                         "%s") " is filled in.\n"
                               "Move the status on, or leave that member empty.",
                     status, pointer + 1);
}

static void check_decided_after(const Action *action, const char *name, Moment basis,
                                Check *check) {
    if (basis.text && action->decision->decided_at.at < basis.at)
        check_report(check, RULE_ACTION_CHRONOLOGY, "/decision/decidedAt",
                     "The decision at %s is earlier than " NAME_MEMBER(
                         "%s") ", %s.\n"
                               "Date it after everything that it rests on.",
                     action->decision->decided_at.text, name, basis.text);
}

void action_check(const Action *action, const Panel *panel, Check *check) {
    if (panel_check_version(panel, action->panel_version, check))
        FOR_EACH (id, action->prompt_ids)
            panel_check_prompt(panel, *id, RULE_ACTION_REFERENCE,
                               POINTER(check, "/promptIds/%td", id - action->prompt_ids.items),
                               check);
    bool implemented = state_reached(action) >= ACTION_IMPLEMENTED;
    bool retested = state_reached(action) >= ACTION_RETESTED;
    check_member(action, "/patchRefs", action->patch_refs.count, implemented, check);
    check_member(action, "/implementedAt", action->implemented_at.text, implemented, check);
    check_member(action, "/retestObservationIds", action->retest_ids.count, retested, check);
    check_member(action, "/decision", action->decision, action->status == ACTION_CLOSED, check);
    if (action->decision) {
        check_decided_after(action, "createdAt", action->created_at, check);
        check_decided_after(action, "implementedAt", action->implemented_at, check);
    }
}

static bool same_items(TextList a, TextList b, Arena *scratch) {
    TextList sorted = text_list_sorted(b, scratch);
    FOR_EACH (item, a)
        if (!text_list_search(sorted, *item))
            return false;
    return a.count == b.count;
}

static const char *changed_foundation(const Action *action, const Action *earlier, Arena *scratch) {
    if (strcmp(action->subject_id, earlier->subject_id) != 0)
        return "/subjectId";
    if (!same_items(action->prompt_ids, earlier->prompt_ids, scratch))
        return "/promptIds";
    if (!same_items(action->before_ids, earlier->before_ids, scratch))
        return "/beforeObservationIds";
    return action->created_at.at != earlier->created_at.at ? "/createdAt" : NULL;
}

bool action_is_same(const Action *a, const Action *b) {
    if (!text_equal(a->id, b->id) || !text_equal(a->panel_version, b->panel_version))
        return false;
    g_autoptr(Arena) scratch = arena_new();
    return !changed_foundation(a, b, scratch);
}

static bool same_decision(const Decision *a, const Decision *b) {
    return a && b ? a->outcome == b->outcome && text_equal(a->note, b->note) &&
                        a->decided_at.at == b->decided_at.at
                  : a == b;
}

bool action_equal(const Action *a, const Action *b) {
    g_autoptr(Arena) scratch = arena_new();
    return action_is_same(a, b) && a->status == b->status && text_equal(a->url, b->url) &&
           text_equal(a->proposed_change, b->proposed_change) &&
           a->implemented_at.at == b->implemented_at.at &&
           same_items(text_list_distinct(a->patch_refs, scratch),
                      text_list_distinct(b->patch_refs, scratch), scratch) &&
           same_items(a->retest_ids, b->retest_ids, scratch) &&
           same_decision(a->decision, b->decision);
}

void action_check_step(const Action *action, const Action *earlier, Place earlier_place,
                       Check *check) {
    const char *place = check_name_place(check, earlier_place);
    const char *changed = changed_foundation(action, earlier, check->arena);
    if (earlier->status == ACTION_CLOSED)
        check_report(check, RULE_ACTION_LIFECYCLE, "/id",
                     "The action %s was closed on %s.\nStart a new action for further work.",
                     QUOTE(action->id), place);
    else if (action->status < earlier->status || state_reached(action) < earlier->status)
        check_report(check, RULE_ACTION_LIFECYCLE, "/status",
                     "The action %s was \"%s\" on %s, and this line goes back to \"%s\".\n"
                     "Keep what earlier steps recorded. To start over, add a new action.",
                     QUOTE(action->id), ACTION_STATUS_NAMES[earlier->status], place,
                     ACTION_STATUS_NAMES[state_reached(action)]);
    if (changed)
        check_report(check, RULE_ACTION_LIFECYCLE, changed,
                     "The action %s had another " NAME_MEMBER(
                         "%s") " on %s.\n"
                               "Keep it as it was, or add a new action with an id of its own.",
                     QUOTE(action->id), changed + 1, place);
}
