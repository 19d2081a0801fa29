#include "workflow/capture/voided.h"

#include "base/text.h"
#include "model/made_id.h"
#include "workflow/review/review.h"

bool voided_is_answer(const Amendment *amendment, Arena *arena) {
    if (amendment->new_record || amendment->journal == AMENDED_ACTIONS)
        return false;
    return amendment->journal == AMENDED_CAPTURES ||
           !made_id_fits('c', review_capture_id(amendment->record_id, arena));
}

bool voided_list(const OpenRun *open_run, Amendments *voidings, Arena *arena) {
    Amendments all = {0};
    if (!amendments_load(open_run->run->dir, &all, arena, open_run->job))
        return false;
    for (size_t i = all.count; i-- > 0;)
        if (voided_is_answer(&all.items[i], arena) &&
            !observation_set_find(open_run->attempts, all.items[i].record_id))
            *LIST_ADD(arena, *voidings) = all.items[i];
    return true;
}

bool voided_read(const OpenRun *open_run, const Amendment *voiding, VoidedAnswer *answer,
                 Arena *arena) {
    bool is_capture = voiding->journal == AMENDED_CAPTURES;
    const void *record =
        shape_read_file(is_capture ? &CAPTURE_SHAPE : observation_shape(open_run->panel),
                        voiding->old_record, strlen(voiding->old_record), &(Check){.arena = arena});
    if (!record)
        return false;
    const Capture *capture = is_capture ? record : review_capture_of(record, arena);
    *answer =
        (VoidedAnswer){voiding, capture, panel_find_prompt(open_run->panel, capture->prompt_id)};
    return answer->prompt != NULL;
}

bool voided_find(const OpenRun *open_run, const char *id, VoidedAnswer *answer, Arena *arena) {
    Amendments voidings = {0};
    if (!voided_list(open_run, &voidings, arena))
        return false;
    FOR_EACH (voiding, voidings)
        if (text_equal(voiding->record_id, id))
            return voided_read(open_run, voiding, answer, arena);
    return false;
}

const CaptureEntry *voided_restored_as(const OpenRun *open_run, const VoidedAnswer *answer) {
    const Capture *capture = answer->capture;
    for (size_t i = captures_count(open_run->captures); i-- > 0;) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (entry->observed_at == capture->observed_at.at && entry->prompt == answer->prompt &&
            entry->outcome == capture->outcome &&
            text_equal(entry->session_id, capture->session_id) &&
            text_list_has(capture->evidence_refs, entry->evidence))
            return entry;
    }
    return NULL;
}

const CaptureEntry *voided_replaced_by(const OpenRun *open_run, const VoidedAnswer *answer) {
    const Captures *captures = open_run->captures;
    const Capture *capture = answer->capture;
    const CaptureEntry *entry =
        captures_session_attempts(captures, capture->prompt_id, capture->conditions.surface,
                                  (uint32_t)capture->session_number)
            .valid;
    if (!entry)
        entry = captures_valid_in_session(captures, capture->session_id, capture->prompt_id);
    return entry ? entry : captures_find_request(captures, capture->source);
}

static bool check_restorable(const OpenRun *open_run, const VoidedAnswer *answer) {
    Problems *problems = open_run->job->problems;
    if (voided_restored_as(open_run, answer))
        return problems_add(problems, RULE_CAPTURE_DUPLICATE, NOWHERE,
                            "This answer has already been restored.\nFind it among the answers.");
    if (voided_replaced_by(open_run, answer))
        return problems_add(problems, RULE_SAMPLE_REPEATED, NOWHERE,
                            "Its session has been answered again since.\n"
                            "To bring this one back, void the newer answer first.");
    FOR_EACH (ref, answer->capture->evidence_refs) {
        g_autofree char *path = g_build_filename(open_run->run->dir, *ref, NULL);
        if (evidence_named_digest(*ref, &(Digest){0}) && !fs_exists(path))
            return problems_add(problems, RULE_EVIDENCE_MISSING, NOWHERE,
                                "The evidence of this answer is no longer there.\n"
                                "Put it back from a backup, or capture the answer again.");
    }
    return true;
}

const Capture *voided_restore(OpenRun *open_run, const char *id, const char *by, Arena *arena) {
    Problems *problems = open_run->job->problems;
    VoidedAnswer answer;
    if (!voided_find(open_run, id, &answer, arena) ||
        answer.amendment->journal != AMENDED_CAPTURES) {
        problems_add(problems, RULE_RECORD_UNKNOWN, AT_FIELD("id"),
                     "The run has no voided capture %s.\nChoose one of the voided answers.",
                     QUOTE(id));
        return NULL;
    }
    if (!check_restorable(open_run, &answer))
        return NULL;
    Capture *capture = shape_copy(&CAPTURE_SHAPE, answer.capture, arena);
    capture->id = made_id_new('c', arena);
    capture->limitations = (TextList){0};
    FOR_EACH (limitation, answer.capture->limitations)
        *LIST_ADD(arena, capture->limitations) = *limitation;
    *LIST_ADD(arena, capture->limitations) = arena_printf(
        arena, "%s voided this on %s, and %s restored it on %s.", answer.amendment->amended_by,
        DAY_TEXT(time_day(answer.amendment->amended_at.at)), by,
        DAY_TEXT(time_day(open_run->job->now)));
    g_autoptr(RecordInput) records = record_input_new(NULL);
    bool filed = record_input_add_record(records, &CAPTURE_SHAPE, capture, 0, problems) &&
                 open_run_add_captures(open_run, records, (EvidenceList){0}) &&
                 review_settle_failures(open_run);
    return filed ? capture : NULL;
}
