#include "workflow/setup/subjects.h"

#include "base/fold.h"
#include "base/text.h"
#include "base/url.h"
#include "suggest/name_forms.h"
#include "workflow/review/review.h"
#include "workflow/setup/panel_lint.h"
#include "workflow/setup/subject_corrections.h"

static TextList edited(TextList held, TextList added, TextList removed, Arena *arena) {
    TextList kept = {0};
    FOR_EACH (item, held)
        if (!text_list_has(removed, *item))
            *LIST_ADD(arena, kept) = *item;
    FOR_EACH (item, added)
        if (!text_is_blank(*item))
            *LIST_ADD(arena, kept) = g_strstrip(arena_strdup(arena, *item));
    return text_list_distinct(kept, arena);
}

TextList subjects_kinds(const Panel *panel, Arena *arena) {
    TextList kinds = {0};
    FOR_EACH (prompt, panel->prompts)
        *LIST_ADD(arena, kinds) = prompt->subject_kind;
    return text_list_distinct(kinds, arena);
}

static void check_kind(const Panel *panel, const char *kind, Check *check) {
    TextList kinds = subjects_kinds(panel, check->arena);
    g_autofree char *names = text_list_join(kinds, ", ");
    if (kind ? !text_list_has(kinds, kind) : kinds.count > 1)
        check_report(check, RULE_SUBJECT_MISMATCH, NULL,
                     "The subject's kind is %s, and the panel's questions are about: %s.\n"
                     "Give one of those with " NAME_FIELD("kind") ".",
                     kind ? QUOTE(kind) : "not given", names);
}

static void change_lists(Tracked *tracked, const SubjectChange *change, Check *check) {
    TextList sites = {0};
    FOR_EACH (site, change->other_domains)
        *LIST_ADD(check->arena, sites) = subject_check_typed_domain(*site, check);
    FOR_EACH (item, change->removed)
        if (!text_list_has(tracked->aliases, *item) &&
            !text_list_has(tracked->other_domains, *item) &&
            !text_list_has(tracked->not_phrases, *item))
            check_report(check, RULE_SUBJECT_UNKNOWN, NULL,
                         "%s has no alias, further domain or phrase %s.\n"
                         "Write it as " NAME_OPERATION("subject.list") " shows it.",
                         QUOTE(tracked->subject.id), QUOTE(*item));
    tracked->aliases = edited(tracked->aliases, change->aliases, change->removed, check->arena);
    tracked->other_domains = edited(tracked->other_domains, sites, change->removed, check->arena);
    tracked->not_phrases =
        edited(tracked->not_phrases, change->not_phrases, change->removed, check->arena);
}

static void change_subject(const Panel *panel, Tracked *tracked, const SubjectChange *change,
                           Check *check) {
    if (change->name && text_is_blank(change->name))
        check_report(check, RULE_SCHEMA, NULL, "The name is blank.\nGive the company's name.");
    if (change->name)
        tracked->subject.name = g_strstrip(arena_strdup(check->arena, change->name));
    if (change->domain)
        tracked->subject.domain = tracked->domain =
            subject_check_typed_domain(change->domain, check);
    if (change->kind)
        tracked->subject.kind = change->kind;
    check_kind(panel, tracked->subject.kind, check);
    change_lists(tracked, change, check);
    const Subject *brand = panel->identity_subject;
    if (brand && tracked->domain && text_equal(brand->id, tracked->subject.id) &&
        !text_equal(tracked->domain, panel->identity_domain))
        check_report(check, RULE_SUBJECT_MISMATCH, NULL,
                     "The frozen panel has %s at %s, and not at %s.\n"
                     "Add that as a further domain, or make a new panel for the next run.",
                     QUOTE(brand->id), panel->identity_domain, tracked->domain);
}

static TextList names_of(const Tracked *tracked, Arena *arena) {
    const char *name = tracked->subject.name;
    return text_list_union((TextList){&name, 1}, tracked->aliases, arena);
}

static TextList folded_names(const Tracked *tracked, Arena *arena) {
    TextList names = names_of(tracked, arena);
    FOR_EACH (name, names)
        *name = arena_take(arena, fold_text(*name));
    return names;
}

void subjects_note_everyday(const Panel *panel, const Tracked *tracked, const Tracked *old,
                            Check *check) {
    Arena *arena = check->arena;
    TextList languages = {0};
    FOR_EACH (prompt, panel->prompts)
        *LIST_ADD(arena, languages) = prompt->language;
    languages = text_list_distinct(languages, arena);
    TextList names = text_list_without(names_of(tracked, arena),
                                       old ? names_of(old, arena) : (TextList){0}, arena);
    FOR_EACH (name, names)
        if (name_is_everyday(*name, languages, arena))
            check_report(
                check, RULE_LIKELY_SLIP, NULL,
                "%s is also an everyday word, so more of its mentions will be unsure.\n"
                "Check those in review, and exclude any phrase in which it is not the company.",
                QUOTE(*name));
}

/* Two products of one maker may share a site, so neither overlap is refused. */
static void note_overlap(const Tracked *tracked, const Tracked *other, Check *check) {
    if (host_is_within(tracked->domain, other->domain) ||
        host_is_within(other->domain, tracked->domain))
        check_report(
            check, RULE_LIKELY_SLIP, NULL,
            "%s is at %s and %s at %s, so one link can count for both.\n"
            "If they are one company, take one away with " NAME_OPERATION("subject.remove") ".",
            QUOTE(tracked->subject.id), tracked->domain, QUOTE(other->subject.id), other->domain);
    TextList names = folded_names(tracked, check->arena);
    TextList taken = folded_names(other, check->arena);
    FOR_EACH (name, names)
        if (**name && text_list_has(taken, *name))
            check_report(check, RULE_LIKELY_SLIP, NULL,
                         "%s and %s both go by %s, so one mention counts for both.\n"
                         "Keep that name for one of them, with " NAME_OPERATION("subject.edit") ".",
                         QUOTE(tracked->subject.id), QUOTE(other->subject.id), QUOTE(*name));
}

static Roster with_subject(const Panel *panel, const Roster *old, Tracked tracked, bool first,
                           Check *check) {
    Arena *arena = check->arena;
    subjects_note_everyday(panel, &tracked, roster_find(old, tracked.subject.id), check);
    subject_note_shared_domain(tracked.domain, check);
    FOR_EACH (site, tracked.other_domains)
        subject_note_shared_domain(*site, check);
    Roster roster = {0};
    if (first)
        *LIST_ADD(arena, roster.subjects) = tracked;
    FOR_EACH (other, old->subjects) {
        bool same = text_equal(other->subject.id, tracked.subject.id);
        if (!same)
            note_overlap(&tracked, other, check);
        if (!same || !first)
            *LIST_ADD(arena, roster.subjects) = same ? tracked : *other;
    }
    if (!roster_find(&roster, tracked.subject.id))
        *LIST_ADD(arena, roster.subjects) = tracked;
    return roster;
}

/* A copy with all that a roster derives from its members. NULL after a problem. */
static Roster *completed(const Roster *draft, Problems *problems) {
    g_autoptr(GString) text = g_string_new("");
    JsonWriter writer = json_writer(text, JSON_INDENTED);
    roster_write(draft, &writer, NULL);
    return roster_parse(text->str, text->len, NULL, problems);
}

static bool reopen_reviews(Correction *correction, const Roster *draft, const char *id,
                           Check *check) {
    g_autoptr(Roster) changed = completed(draft, check->problems);
    return changed && subject_retract_contradicted(correction, changed, id, check);
}

/* The panel set apart only the questions that held the name it was made with. */
static void note_branded_questions(const OpenRun *open_run, const Subject *renamed, Check *check) {
    const Tracked *client = roster_client(open_run->roster);
    if (!client || !text_equal(client->subject.id, renamed->id) ||
        text_equal(client->subject.name, renamed->name))
        return;
    PromptList branded = panel_find_branded(open_run->panel, renamed, check->arena);
    FOR_EACH (prompt, branded)
        check_report(check, RULE_QUESTION_BRANDED, NULL,
                     "%s names %s, so its answers raise the brand's rates.\n"
                     "Revise the questions, and set this one apart as about the brand. A cycle "
                     "that has answers keeps counting it, and its brief says so.",
                     QUOTE((*prompt)->text), QUOTE(renamed->name));
}

static const Tracked *save(OpenRun *open_run, Tracked tracked, const SubjectChange *change,
                           Check *check) {
    change_subject(open_run->panel, &tracked, change, check);
    if (check->errors)
        return NULL;
    note_branded_questions(open_run, &tracked.subject, check);
    const char *id = arena_strdup(check->arena, tracked.subject.id);
    Roster roster =
        with_subject(open_run->panel, open_run->roster, tracked, change->make_client, check);
    Correction correction = {open_run, change->by, .arena = check->arena};
    if ((change->reviews_again && !reopen_reviews(&correction, &roster, id, check)) ||
        (change->domain && !subject_move_observations(&correction, &tracked, check)))
        return NULL;
    return open_run_save_roster(open_run, &roster, correction.amendments) &&
                   review_settle_failures(open_run)
               ? roster_find(open_run->roster, id)
               : NULL;
}

/* The subject that an addition starts from: one that the roster has, or a blank one. */
static bool find_added(const Roster *roster, const SubjectChange *change, Tracked *tracked,
                       Check *check) {
    const char *domain = subject_check_typed_domain(change->domain, check);
    if (!domain)
        return false;
    const char *id = change->id ? change->id : subject_make_id(change->name, domain, check->arena);
    const Tracked *held = roster_find(roster, id);
    FOR_EACH (other, roster->subjects)
        if (!change->id && text_equal(other->domain, domain) &&
            text_equal(other->subject.name, change->name))
            held = other;
    if (held && !text_equal(held->domain, domain))
        return check_report(
            check, RULE_DUPLICATE_ID, NULL,
            "The run already tracks %s, at %s.\n"
            "Change it with " NAME_OPERATION_ON(
                "subject.edit", "%s") ", or give this one another " NAME_FIELD("id") ".",
            QUOTE(id), held->domain, id);
    *tracked = held ? *held : (Tracked){{id}};
    return true;
}

bool subjects_draft(Roster *draft, const Panel *panel, const SubjectChange *change, Check *check) {
    size_t errors = check->errors;
    Tracked tracked = {0};
    if (find_added(draft, change, &tracked, check))
        change_subject(panel, &tracked, change, check);
    if (check->errors > errors)
        return false;
    *draft = with_subject(panel, draft, tracked, change->make_client, check);
    return true;
}

Roster *subjects_foresee(const OpenRun *open_run, const SubjectChange *change, Check *check) {
    Roster draft = *open_run->roster;
    const Tracked *held = roster_find(&draft, change->id);
    if (held) {
        Tracked tracked = *held;
        change_subject(open_run->panel, &tracked, change, check);
        if (!check->errors)
            draft = with_subject(open_run->panel, &draft, tracked, change->make_client, check);
    } else {
        subjects_draft(&draft, open_run->panel, change, check);
    }
    return check->errors ? NULL : completed(&draft, check->problems);
}

const Tracked *subjects_add(OpenRun *open_run, const SubjectChange *change) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    g_autoptr(Arena) arena = arena_new();
    Check check = {open_run->job->problems, .arena = arena};
    Tracked tracked = {0};
    return lock && find_added(open_run->roster, change, &tracked, &check)
               ? save(open_run, tracked, change, &check)
               : NULL;
}

const Tracked *subjects_edit(OpenRun *open_run, const SubjectChange *change) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    g_autoptr(Arena) arena = arena_new();
    Check check = {open_run->job->problems, .arena = arena};
    const Tracked *held =
        lock ? roster_check_find(open_run->roster, change->id, &CHECK_AT_FIELD(&check, "id"))
             : NULL;
    return held ? save(open_run, *held, change, &check) : NULL;
}

bool subjects_remove(OpenRun *open_run, const char *id, const char *by) {
    g_autoptr(FolderLock) lock = open_run_lock(open_run);
    g_autoptr(Arena) arena = arena_new();
    Check check = {open_run->job->problems, .arena = arena};
    if (!lock || !roster_check_find(open_run->roster, id, &CHECK_AT_FIELD(&check, "id")))
        return false;
    const Subject *brand = open_run->panel->identity_subject;
    if (brand && text_equal(brand->id, id))
        return check_report(&check, RULE_SUBJECT_MISMATCH, NULL,
                            "%s is the frozen panel's own brand.\n"
                            "Keep it, or make a new panel for the next run.",
                            QUOTE(id));
    Correction correction = {open_run, by, .arena = arena};
    if (!subject_retract_observations(&correction, id, &check))
        return false;
    Roster roster = {0};
    LIST_SET_EMPTY(arena, roster.subjects);
    FOR_EACH (other, open_run->roster->subjects)
        if (!text_equal(other->subject.id, id))
            *LIST_ADD(arena, roster.subjects) = *other;
    return open_run_save_roster(open_run, &roster, correction.amendments);
}
