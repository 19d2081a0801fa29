#include "base/text.h"
#include "ops/subject/subject.h"
#include "workflow/client/history.h"

typedef struct {
    SubjectChange change; /* first, so that its own fields apply */
    bool all_cycles;
} Input;

static const Member FIELDS[] = {
    MEMBER(SubjectChange, name, "name", &TEXT_SHAPE, "the company's name"),
    MEMBER(SubjectChange, domain, "domain", &TEXT_SHAPE, "its main site, on which citations count",
           .label = "Site"),
    SUBJECT_DETAIL_FIELDS,
    MEMBER(SubjectChange, id, "id", &TEXT_SHAPE, "its lasting id (default: made from the name)",
           .optional = true),
    MEMBER(Input, all_cycles, "allCycles", &BOOL_SHAPE, "add it to all of the client's cycles",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static bool is_other(const OpCall *call, const Cycle *cycle) {
    return !text_equal(cycle->id, call->open_run->run->id);
}

static void warn_of_other_cycles(const OpCall *call, const History *history, const Tracked *added) {
    g_autoptr(Problems) ignored = problems_new();
    size_t lacking = 0;
    FOR_EACH (cycle, history->cycles) {
        const Run *run = is_other(call, cycle) ? history_open(history, cycle, ignored) : NULL;
        g_autoptr(Roster) roster = run ? run_read_roster(run, ignored) : NULL;
        lacking += roster && !roster_find(roster, added->subject.id);
    }
    if (lacking)
        problems_add(call->problems, RULE_LIKELY_SLIP, NOWHERE,
                     "%s is added to the cycle %s, and is not tracked in %s of the client.\n"
                     "To track it there too, add it again with " NAME_FIELD("allCycles") ".",
                     QUOTE(added->subject.name),
                     QUOTE(history->cycles.items[history->position].name),
                     COUNTED(lacking, "other cycle"));
}

/* Its warnings would only repeat those of the first cycle. */
static bool add_to_cycle(const OpCall *call, const History *history, Cycle *cycle,
                         const SubjectChange *change) {
    g_autoptr(Problems) found = problems_new();
    Job quiet = job_with_problems(call->job, found);
    const Run *run = history_open(history, cycle, found);
    g_autoptr(OpenRun) open_run = run ? open_run_new(run, &quiet) : NULL;
    if (open_run && subjects_add(open_run, change))
        return true;
    problems_copy(call->problems, found);
    problems_add(call->problems, RULE_LIKELY_SLIP, NOWHERE,
                 "It could not be added to the cycle %s.\nMend that, and add it again.",
                 QUOTE(cycle->name));
    return false;
}

/* They get the subject as this cycle has it, with its id and all its names. */
static int64_t add_to_other_cycles(const OpCall *call, const History *history, const Tracked *added,
                                   bool make_client) {
    SubjectChange change = {
        added->subject.id, added->subject.name,  added->domain,      added->subject.kind,
        added->aliases,    added->other_domains, added->not_phrases, .make_client = make_client};
    int64_t count = 0;
    FOR_EACH (cycle, history->cycles)
        count += is_other(call, cycle) && add_to_cycle(call, history, cycle, &change);
    return count;
}

/* It holds one cycle's lock at a time, so that it and an import never wait for each other. */
static bool run(OpCall *call, const void *value, void *out) {
    const Input *input = value;
    SubjectsResult *result = out;
    g_autoptr(History) history = history_of_run_whole(call->open_run->run, call->job);
    if (!history)
        return false;
    if (input->all_cycles && !history->client)
        return op_refuse(
            call, "allCycles",
            "This run belongs to no client.\nLeave out " NAME_FIELD(
                "allCycles") ", or give it one with " NAME_OPERATION("client.adopt") ".");
    const Tracked *added = subjects_add(call->open_run, &input->change);
    if (!added)
        return false;
    subjects_result_fill(call, result);
    if (input->all_cycles)
        result->other_cycles = add_to_other_cycles(call, history, added, input->change.make_client);
    else if (history->client)
        warn_of_other_cycles(call, history, added);
    return true;
}

const Operation OPERATION_SUBJECT_ADD = {
    "subject.add",
    "Track a company",
    "The first is the client, and the rest are rivals. One that is added late gets suggestions "
    "on every answer already held, to be reviewed for it alone.",
    .input = &INPUT,
    .result = &SUBJECTS_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .run = run,
};
