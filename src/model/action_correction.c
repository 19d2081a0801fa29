#include "model/action_correction.h"

#include "base/text.h"

static const Action *read_line(const Amendment *amendment, const char *json, const char *pointer,
                               Check *check) {
    g_autoptr(Problems) ignored = problems_new();
    Check quiet = {ignored, .arena = check->arena};
    const Action *line = json ? shape_read_file(&ACTION_SHAPE, json, strlen(json), &quiet) : NULL;
    if (line && text_equal(line->id, amendment->record_id))
        return line;
    check_report(
        check, RULE_AMENDMENT_MISMATCH, pointer,
        "This is not a sound line of the action %s.\nPut the amendments back from a backup.",
        QUOTE(amendment->record_id));
    return NULL;
}

bool action_correction_read(const Amendment *amendment, ActionCorrection *correction,
                            Check *check) {
    *correction =
        (ActionCorrection){read_line(amendment, amendment->old_record, "/old", check),
                           read_line(amendment, amendment->new_record, "/new", check),
                           amendment->amended_at, amendment->amended_by, amendment->reason};
    return correction->old && correction->corrected;
}

Amendment action_correction_write(const ActionCorrection *correction, Arena *arena) {
    return (Amendment){AMENDED_ACTIONS,
                       correction->old->id,
                       correction->at,
                       correction->by,
                       correction->reason,
                       action_line(correction->old, arena),
                       action_line(correction->corrected, arena)};
}

bool action_correction_concerns(const ActionCorrection *correction, const Action *line) {
    return action_is_same(line, correction->old) || action_is_same(line, correction->corrected);
}

static void correct_text(const char **text, const char *old, const char *corrected) {
    if (!text_equal(old, corrected))
        *text = corrected;
}

static void correct_time(Moment *moment, Moment old, Moment corrected) {
    if (moment->text && corrected.text && old.at != corrected.at)
        *moment = corrected;
}

/* A new reference replaces the wrong ones only on a line that had one of them. */
static TextList correct_patches(TextList held, const ActionCorrection *correction, Arena *arena) {
    TextList old = correction->old->patch_refs, corrected = correction->corrected->patch_refs;
    TextList wrong = text_list_without(old, corrected, arena);
    TextList kept = text_list_without(held, wrong, arena);
    if (!held.count || (wrong.count && kept.count == held.count))
        return held;
    TextList mended = text_list_union(kept, text_list_without(corrected, old, arena), arena);
    return mended.count ? mended : corrected;
}

Action action_without_retests(const Action *line, TextList ids, Arena *arena) {
    Action action = *line;
    action.retest_ids = text_list_without(line->retest_ids, ids, arena);
    if (action.status == ACTION_RETESTED && !action.retest_ids.count)
        action.status = ACTION_IMPLEMENTED;
    return action;
}

Action action_correction_apply(const ActionCorrection *correction, const Action *line,
                               Arena *arena) {
    const Action *old = correction->old, *corrected = correction->corrected;
    Action action = action_without_retests(
        line, text_list_without(old->retest_ids, corrected->retest_ids, arena), arena);
    if (action.retest_ids.count)
        action.retest_ids = text_list_union(
            action.retest_ids, text_list_without(corrected->retest_ids, old->retest_ids, arena),
            arena);
    correct_text(&action.url, old->url, corrected->url);
    correct_text(&action.proposed_change, old->proposed_change, corrected->proposed_change);
    correct_time(&action.created_at, old->created_at, corrected->created_at);
    correct_time(&action.implemented_at, old->implemented_at, corrected->implemented_at);
    action.patch_refs = correct_patches(line->patch_refs, correction, arena);
    if (line->decision && old->decision && corrected->decision) {
        action.decision = ARENA_NEW(arena, Decision, 1);
        *action.decision = *line->decision;
        correct_text(&action.decision->note, old->decision->note, corrected->decision->note);
        correct_time(&action.decision->decided_at, old->decision->decided_at,
                     corrected->decision->decided_at);
    }
    return action;
}
