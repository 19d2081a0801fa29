#include "cli/args.h"
#include "cli/context.h"
#include "cli/output.h"
#include "workflow/review/review.h"
#include "workflow/run/correction.h"

#define SIGNATURE_OPTIONS                                                \
    {"reviewer", "NAME", "who makes the correction", OPTION_REQUIRED}, { \
        "reason", "TEXT", "why", OPTION_REQUIRED                         \
    }

static const char *const ORDERS[] = {"unreviewed", "no", "yes", NULL};

static Correction correction_of(Call *call) {
    return (Correction){call->open_run, args_text(call, "reviewer"), args_text(call, "reason"),
                        call->arena};
}

static void refuse_unknown(Call *call, const char *id) {
    problems_add(call->problems, RULE_RECORD_UNKNOWN, NOWHERE,
                 "The run has no capture or observation %s.\nThe review sheet and report.json show "
                 "their ids.",
                 QUOTE(id));
}

static const ObservationEntry *find_observation(Call *call) {
    const OpenRun *open_run = call->open_run;
    const char *id = call->operands.items[0];
    const char *client = roster_client_id(open_run->roster);
    const char *subject = args_text_or(call, "subject", client ? client : "");
    bool is_capture = captures_find(open_run->captures, id) != NULL;
    const ObservationEntry *attempt = is_capture ? review_find(open_run, id, subject)
                                                 : observation_set_find(open_run->attempts, id);
    if (!attempt && is_capture)
        problems_add(call->problems, RULE_RECORD_UNKNOWN, NOWHERE,
                     "The capture %s has no review for %s.\nCheck --subject, or review it first.",
                     QUOTE(id), QUOTE(subject));
    else if (!attempt)
        refuse_unknown(call, id);
    else if (attempt->status != STATUS_VALID)
        problems_add(
            call->problems, RULE_FAILURE_SHAPE, NOWHERE,
            "%s is a failed attempt, and has no labels.\nIf it was misfiled, use `geoloop void`.",
            QUOTE(id));
    else
        return attempt;
    return NULL;
}

static Maybe read_maybe(const Call *call, const char *name, Maybe held) {
    return args_has(call, name) ? MAYBE_FROM(args_choice(call, name, 0)) : held;
}

static bool read_labels(Call *call, Review *review) {
    review->mentioned = args_choice(call, "mentioned", review->mentioned);
    review->recommended = args_choice(call, "recommended", review->recommended);
    review->cited = read_maybe(call, "cited", review->cited);
    review->identity_correct = read_maybe(call, "identity", review->identity_correct);
    bool placed = args_has(call, "position") || args_has(call, "length");
    review->explicitly_ordered =
        args_choice(call, "ordered", placed ? MAYBE_YES : (int)review->explicitly_ordered);
    if (review->explicitly_ordered != MAYBE_YES)
        review->subject_position = review->list_length = 0;
    if (placed && review->explicitly_ordered != MAYBE_YES)
        return args_refuse(call,
                           "Only a ranked list has a position and a length.\nGive --ordered yes. ");
    return args_number(call, "position", 0, INT32_MAX, &review->subject_position) &&
           args_number(call, "length", 1, INT32_MAX, &review->list_length);
}

static void amend(Call *call) {
    g_autoptr(FolderLock) lock = context_load_run(call) ? open_run_lock(call->open_run) : NULL;
    const ObservationEntry *attempt = lock ? find_observation(call) : NULL;
    const Observation *old =
        attempt ? open_run_read_observation(call->open_run, attempt, call->arena) : NULL;
    if (!old)
        return;
    Review review = review_of_observation(old);
    Correction correction = correction_of(call);
    if (!read_labels(call, &review))
        return;
    bool changed = !review_same_labels(review, review_of_observation(old));
    if (changed &&
        !(correction_relabel(&correction, attempt, &review) && correction_commit(&correction)))
        return;
    json_put_text(&call->result, "id", old->id);
    json_put_bool(&call->result, "amended", changed);
    say_if_sample(call);
    say(call,
        changed ? "Amended %s. The old record is kept in " RUN_AMENDMENTS ".\n"
                : "%s already has these labels, so nothing was written.\n",
        old->id);
}

static void void_record(Call *call) {
    g_autoptr(FolderLock) lock = context_load_run(call) ? open_run_lock(call->open_run) : NULL;
    if (!lock)
        return;
    const char *id = call->operands.items[0];
    const CaptureEntry *entry = captures_find(call->open_run->captures, id);
    const ObservationEntry *attempt = observation_set_find(call->open_run->attempts, id);
    Correction correction = correction_of(call);
    if (!entry && !attempt) {
        refuse_unknown(call, id);
        return;
    }
    if (!(entry ? correction_void(&correction, entry) : correction_retract(&correction, attempt)) ||
        !correction_commit(&correction))
        return;
    size_t observations = correction.amendments.count - (entry != NULL);
    json_put_int(&call->result, "observations", (int64_t)observations);
    say_if_sample(call);
    say(call, "Retracted %s%s. What was there is kept in " RUN_AMENDMENTS ".\n",
        entry ? arena_printf(call->arena, "the capture %s and ", id) : "",
        COUNTED(observations, "observation"));
}

const Command COMMAND_AMEND = {
    "amend",
    "Correct a reviewed label",
    "ID is an observation's, or a capture's with --subject. The old record is kept, with who, "
    "when and why.",
    "amend c-4f7k2m9xqb3d --recommended no --reviewer 'Your Name' --reason 'It is a warning'",
    .operands = "ID",
    .operands_least = 1,
    .operands_most = 1,
    .options = OPTIONS(
        SIGNATURE_OPTIONS, {"subject", "ID", "whose labels (default: the client's)"},
        {"mentioned", "ANSWER", "the answer identifies it", .choices = NO_YES},
        {"recommended", "ANSWER", "the answer offers it", .choices = NO_YES},
        {"cited", "ANSWER", "the links on its domain count", .choices = NO_YES},
        {"identity", "ANSWER", "an identity control was answered rightly", .choices = NO_YES},
        {"ordered", "ANSWER", "the list is explicitly ranked", .choices = ORDERS},
        {"position", "N", "its place in that list, or 0 when it is not there"},
        {"length", "N", "the length of that list"}, DIR_OPTION),
    .run = amend,
};

const Command COMMAND_VOID = {
    "void",
    "Retract a misfiled capture",
    "Its observations go with it, and its session is open again. With an observation's id, only "
    "that one goes. The old records and the evidence are kept, with who, when and why.",
    "void c-4f7k2m9xqb3d --reviewer 'Your Name' --reason 'Filed under the wrong question'",
    .operands = "ID",
    .operands_least = 1,
    .operands_most = 1,
    .options = OPTIONS(SIGNATURE_OPTIONS, DIR_OPTION),
    .run = void_record,
};
