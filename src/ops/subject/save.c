/* A subject as a page edits it: whole, held against what the page showed, and previewed first. */
#include "ops/subject/save.h"

#include "base/os/digest.h"
#include "base/text.h"
#include "workflow/client/membership.h"

typedef struct {
    SubjectChange change; /* first, so that its own fields apply. Its lists are whole */
    const char *based_on;
    bool removes;
    bool all_cycles;
} Input;

static const Member FIELDS[] = {
    MEMBER(SubjectChange, id, "id", &TEXT_SHAPE, "the brand's id, unless it is a new one",
           .optional = true),
    MEMBER(SubjectChange, name, "name", &TEXT_SHAPE, "its name"),
    MEMBER(SubjectChange, domain, "domain", &TEXT_SHAPE, "its main site", .label = "Main site"),
    SUBJECT_DETAIL_FIELDS,
    SUBJECT_REVIEW_AGAIN_FIELD,
    MEMBER(SubjectChange, by, "reviewer", &TEXT_SHAPE, "who answers for corrected reviews",
           .optional = true, .label = "Your name"),
    MEMBER(Input, based_on, "basedOn", &TEXT_SHAPE, "the stamp of the brand that was shown",
           .optional = true),
    MEMBER(Input, removes, "remove", &BOOL_SHAPE, "stop tracking it", .optional = true),
    MEMBER(Input, all_cycles, "allCycles", &BOOL_SHAPE, "do the same in the client's other cycles",
           .optional = true),
};
static const Shape INPUT = {OBJECT_OF(Input, FIELDS)};

static const Member EXTRACT_MEMBERS[] = {
    MEMBER(MatchExtract, capture_id, "captureId", &TEXT_SHAPE, "the answer's id"),
    MEMBER(MatchExtract, question, "question", &TEXT_SHAPE, "its question"),
    MEMBER(MatchExtract, before, "before", &TEXT_SHAPE, "the words before the match"),
    MEMBER(MatchExtract, match, "match", &TEXT_SHAPE, "the name or the link"),
    MEMBER(MatchExtract, after, "after", &TEXT_SHAPE, "the words after it"),
};
static const Shape EXTRACT = {OBJECT_OF(MatchExtract, EXTRACT_MEMBERS)};
static const Member MATCHES_MEMBERS[] = {
    MEMBER(MatchGroup, answers, "answers", &TALLY_SHAPE, "a number of answers"),
    MEMBER(MatchGroup, extracts, "extracts", LIST_SHAPE_OF(&EXTRACT), "the first few",
           .optional = true),
};
static const Shape MATCHES = {OBJECT_OF(MatchGroup, MATCHES_MEMBERS)};
static const Member PREVIEW_MEMBERS[] = {
    MEMBER(SubjectMatches, answers, "answers", &TALLY_SHAPE, "the answers that were read"),
    MEMBER(SubjectMatches, named, "named", &TALLY_SHAPE, "those that would name it"),
    MEMBER(SubjectMatches, gained_names, "gainedNames", &MATCHES, "those that would newly name it"),
    MEMBER(SubjectMatches, lost_names, "lostNames", &MATCHES, "those that no longer would"),
    MEMBER(SubjectMatches, gained_links, "gainedLinks", &MATCHES, "those that would newly cite it"),
    MEMBER(SubjectMatches, lost_links, "lostLinks", &MATCHES, "those that no longer would"),
    MEMBER(SubjectMatches, observations, "observations", &TALLY_SHAPE, "its observations"),
};
static const Shape PREVIEW = {OBJECT_OF(SubjectMatches, PREVIEW_MEMBERS)};

const char *subject_stamp(const Tracked *tracked, Arena *arena) {
    Tracked only = *tracked;
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_INDENTED);
    roster_write(&(Roster){{&only, 1}}, &writer, NULL);
    return arena_strdup(arena, digest_of_text(text->str).hex);
}

/* One subject before and after. */
typedef struct {
    const char *id;
    const Tracked *old; /* NULL for a new one */
    const Tracked *now; /* NULL for one that is removed */
    const Roster *roster;
    SubjectChange change;
} Edit;

static TextList listed(const Tracked *tracked, Arena *arena) {
    return text_list_union(text_list_union(tracked->aliases, tracked->other_domains, arena),
                           tracked->not_phrases, arena);
}

static bool refuse_stale(OpCall *call, const char *name, bool is_gone) {
    return problems_add(call->problems, RULE_REVIEW_CONFLICT, NOWHERE,
                        is_gone ? "%s is no longer tracked in this cycle.\nAdd it anew."
                                : "%s has been changed since this page was shown.\n"
                                  "Check the form against what is saved now, and send it again.",
                        QUOTE(name));
}

static const Roster *roster_without(const Roster *roster, const char *id, Arena *arena) {
    Roster *rest = ARENA_NEW(arena, Roster, 1);
    FOR_EACH (other, roster->subjects)
        if (!text_equal(other->subject.id, id))
            *LIST_ADD(arena, rest->subjects) = *other;
    return rest;
}

static bool plan_addition(OpCall *call, const Input *input, Edit *edit) {
    Check check = {call->problems, .arena = call->arena};
    const char *domain =
        subject_check_typed_domain(input->change.domain, &CHECK_AT_FIELD(&check, "domain"));
    if (!domain)
        return false;
    edit->id = subject_make_id(input->change.name, domain, call->arena);
    FOR_EACH (other, call->open_run->roster->subjects)
        if (text_equal(other->subject.name, input->change.name) ||
            (text_equal(other->subject.id, edit->id) && text_equal(other->domain, domain))) {
            edit->id = other->subject.id;
            edit->old = other;
        }
    for (int number = 2; !edit->old && roster_find(call->open_run->roster, edit->id); number++)
        edit->id = arena_printf(call->arena, "%s-%d",
                                subject_make_id(input->change.name, domain, call->arena), number);
    return true;
}

/* A form that would change nothing is never stale, so that sending it twice is harmless. */
static bool plan(OpCall *call, const Input *input, Edit *edit) {
    const Roster *roster = call->open_run->roster;
    const char *id = input->change.id;
    *edit = (Edit){id, id ? roster_find(roster, id) : NULL, .change = input->change};
    if (id && !edit->old && !input->removes)
        return refuse_stale(call, input->change.name, true);
    if (!id && !plan_addition(call, input, edit))
        return false;
    edit->change.id = edit->id;
    if (edit->old)
        edit->change.removed = listed(edit->old, call->arena);
    Check check = {call->problems, .arena = call->arena};
    edit->roster =
        input->removes
            ? roster_without(roster, edit->id, call->arena)
            : OP_OWN(call, subjects_foresee(call->open_run, &edit->change, &check), roster_free);
    if (!edit->roster)
        return false;
    edit->now = roster_find(edit->roster, edit->id);
    const char *stamp = edit->old ? subject_stamp(edit->old, call->arena) : NULL;
    if (!stamp || (edit->now && text_equal(stamp, subject_stamp(edit->now, call->arena))))
        return true;
    if (!id)
        return op_refuse(call, "name", "%s is tracked already.\nChange that brand instead.",
                         QUOTE(edit->old->subject.name));
    return !input->based_on || text_equal(input->based_on, stamp) ||
           refuse_stale(call, edit->old->subject.name, false);
}

static bool preview(OpCall *call, const void *input, void *result) {
    Edit edit;
    return plan(call, input, &edit) &&
           subject_matches_find(call->open_run, edit.roster, edit.id, result, call->arena);
}

static TextList lost(TextList old, TextList now, TextList held, Arena *arena) {
    TextList gone = text_list_without(old, now, arena);
    return text_list_without(gone, text_list_without(gone, held, arena), arena);
}

/* Only what the edit changed, so that the other cycle keeps what it has of its own. */
static SubjectChange difference(const Edit *edit, const Tracked *theirs, Arena *arena) {
    const Tracked *old = edit->old, *now = edit->now;
    TextList removed = text_list_union(
        text_list_union(lost(old->aliases, now->aliases, theirs->aliases, arena),
                        lost(old->other_domains, now->other_domains, theirs->other_domains, arena),
                        arena),
        lost(old->not_phrases, now->not_phrases, theirs->not_phrases, arena), arena);
    return (SubjectChange){
        edit->id,
        text_equal(old->subject.name, now->subject.name) ? NULL : now->subject.name,
        text_equal(old->domain, now->domain) ? NULL : now->domain,
        text_equal(old->subject.kind, now->subject.kind) ? NULL : now->subject.kind,
        text_list_without(now->aliases, old->aliases, arena),
        text_list_without(now->other_domains, old->other_domains, arena),
        text_list_without(now->not_phrases, old->not_phrases, arena),
        removed,
        .reviews_again = edit->change.reviews_again,
        .by = edit->change.by};
}

/* `count` rises unless the cycle does not track the subject. */
static bool apply_elsewhere(OpenRun *open_run, const Edit *edit, int64_t *count, Arena *arena) {
    const Tracked *theirs = roster_find(open_run->roster, edit->id);
    if (!theirs && (edit->old || !edit->now))
        return true;
    ++*count;
    if (!edit->now)
        return subjects_remove(open_run, edit->id, edit->change.by);
    if (!edit->old)
        return subjects_add(open_run, &edit->change) != NULL;
    SubjectChange change = difference(edit, theirs, arena);
    return subjects_edit(open_run, &change) != NULL;
}

/* Their warnings would only repeat this cycle's. It holds one cycle's lock at a time. */
static bool apply_to_others(OpCall *call, const Edit *edit, int64_t *count) {
    g_autoptr(History) history = history_of_run_whole(call->run, call->job);
    for (size_t i = 0; history && i < history->cycles.count; i++) {
        Cycle *cycle = &history->cycles.items[i];
        if (i == history->position || cycle->missing)
            continue;
        g_autoptr(Problems) found = problems_new();
        Job quiet = job_with_problems(call->job, found);
        const Run *run = history_open(history, cycle, found);
        g_autoptr(OpenRun) open_run = run ? open_run_new(run, &quiet) : NULL;
        if (open_run && apply_elsewhere(open_run, edit, count, call->arena))
            continue;
        problems_copy(call->problems, found);
        return problems_add(call->problems, RULE_LIKELY_SLIP, NOWHERE,
                            "The change stopped at the cycle %s, and this cycle is as it was.\n"
                            "Mend that and save again, or save it for this cycle alone.",
                            QUOTE(cycle->name));
    }
    return history != NULL;
}

static bool apply_here(OpCall *call, const Edit *edit) {
    if (!edit->now && !edit->old) {
        /* Whoever removed it may have died before the end, which the lock completes. */
        g_autoptr(FolderLock) lock = open_run_lock(call->open_run);
        return lock && fs_sync_parent(run_path(call->run, RUN_SUBJECTS), call->problems);
    }
    if (!edit->now)
        return subjects_remove(call->open_run, edit->id, edit->change.by);
    return (edit->old ? subjects_edit : subjects_add)(call->open_run, &edit->change) != NULL;
}

/* A client that goes by its brand's name keeps doing so. */
static bool rename_client(OpCall *call, const Edit *edit) {
    if (!edit->old || !edit->now || edit->old != roster_client(call->open_run->roster) ||
        text_equal(edit->old->subject.name, edit->now->subject.name))
        return true;
    g_autoptr(History) history = history_of_run(call->run, call->job);
    if (!history->client || !text_equal(history->client->name, edit->old->subject.name))
        return true;
    g_autoptr(Membership) membership = membership_open(history->client_dir, NULL, call->job);
    if (membership)
        membership->history->client->name = edit->now->subject.name;
    return membership && membership_save(membership);
}

static bool check_signed(OpCall *call, const Edit *edit) {
    bool corrects = edit->old && (!edit->now || edit->change.reviews_again ||
                                  !text_equal(edit->old->domain, edit->now->domain));
    return !corrects || edit->change.by ||
           op_refuse(
               call, "reviewer",
               "This corrects any reviews of the brand.\nSign it with " NAME_FIELD("reviewer") ".");
}

/* This cycle comes last, so that the same form can be sent again after a failure in another. */
static bool save(OpCall *call, const void *value, void *out) {
    const Input *input = value;
    SubjectsResult *result = out;
    Edit edit;
    int64_t others = 0;
    Problems *problems = call->problems;
    g_autoptr(Problems) found = problems_new();
    call->problems = found; /* saving gives the same warnings again */
    bool is_sound = plan(call, input, &edit) && (!input->all_cycles || check_signed(call, &edit));
    call->problems = problems;
    if (!is_sound) {
        problems_copy(problems, found);
        return false;
    }
    /* The lists to remove are the open run's own until it is refreshed. */
    edit.change.id = edit.id = arena_strdup(call->arena, edit.id);
    FOR_EACH (item, edit.change.removed)
        *item = arena_strdup(call->arena, *item);
    if ((input->all_cycles && !apply_to_others(call, &edit, &others)) ||
        !rename_client(call, &edit) || !apply_here(call, &edit))
        return false;
    subjects_result_fill(call, result);
    result->other_cycles = others;
    return true;
}

const Operation OPERATION_SUBJECT_PREVIEW = {
    "subject.preview",  "Show the matches that a change to a brand gains and loses",
    .input = &INPUT,    .result = &PREVIEW,
    .role = ROLE_OWNER, .needs = NEEDS_JOURNALS,
    .is_long = true,    .is_for_pages = true,
    .run = preview,
};

const Operation OPERATION_SUBJECT_SAVE = {
    "subject.save",
    "Add, change or remove a brand",
    "Its lists are replaced by those that are given.",
    .input = &INPUT,
    .result = &SUBJECTS_RESULT_SHAPE,
    .role = ROLE_OWNER,
    .needs = NEEDS_JOURNALS,
    .writes = true,
    .is_for_pages = true,
    .run = save,
};
