#include "model/panel_diff.h"

#include "base/text.h"

static const Member CHANGE_MEMBERS[] = {
    MEMBER(PanelChange, change, "change", &TEXT_SHAPE),
    MEMBER(PanelChange, id, "promptId", &TEXT_OR_NULL_SHAPE),
    MEMBER(PanelChange, member, "member", &TEXT_SHAPE),
    MEMBER(PanelChange, before, "before", &TEXT_OR_NULL_SHAPE),
    MEMBER(PanelChange, after, "after", &TEXT_OR_NULL_SHAPE),
};
static const Shape CHANGE_SHAPE = {OBJECT_OF(PanelChange, CHANGE_MEMBERS)};
static const Shape CHANGES_SHAPE = {SHAPE_LIST, .items = &CHANGE_SHAPE};
static const Member MEMBERS[] = {
    MEMBER(PanelDiff, changes, "changes", &CHANGES_SHAPE),
    MEMBER(PanelDiff, unchanged, "unchanged", &TALLY_SHAPE),
};
const Shape PANEL_DIFF_SHAPE = {OBJECT_OF(PanelDiff, MEMBERS)};
const Shape PANEL_DIFF_OR_NULL_SHAPE = {OBJECT_OF(PanelDiff, MEMBERS), .nullable = true};

static void note(PanelDiff *diff, const char *id, const char *member, const char *before,
                 const char *after, Arena *arena) {
    const char *change = !before ? "added" : after ? "changed" : "removed";
    if (!text_equal(before, after))
        *LIST_ADD(arena, diff->changes) = (PanelChange){change, id, member, before, after};
}

static const char *describe_brand(const Panel *panel, Arena *arena) {
    const Subject *brand = panel->identity_subject;
    return brand ? arena_printf(arena, "%s (%s, %s, %s)", brand->name, brand->id, brand->kind,
                                panel->identity_domain)
                 : NULL;
}

static const char *tags_text(const Prompt *prompt, Arena *arena) {
    return prompt->tags.count ? arena_take(arena, text_list_join(prompt->tags, ", ")) : "none";
}

static const char *or_none(const char *text) {
    return text ? text : "none";
}

static void diff_prompt(PanelDiff *diff, const Prompt *a, const Prompt *b, Arena *arena) {
    size_t earlier = diff->changes.count;
    note(diff, a->id, "text", a->text, b->text, arena);
    note(diff, a->id, "cohort", a->cohort, b->cohort, arena);
    note(diff, a->id, "intent", INTENT_NAMES[a->intent], INTENT_NAMES[b->intent], arena);
    note(diff, a->id, "language", a->language, b->language, arena);
    note(diff, a->id, "market", a->market, b->market, arena);
    note(diff, a->id, "subjectKind", a->subject_kind, b->subject_kind, arena);
    note(diff, a->id, "persona", or_none(a->persona), or_none(b->persona), arena);
    note(diff, a->id, "funnelStage", or_none(a->funnel_stage), or_none(b->funnel_stage), arena);
    note(diff, a->id, "tags", tags_text(a, arena), tags_text(b, arena), arena);
    diff->unchanged += diff->changes.count == earlier;
}

PanelDiff panel_diff(const Panel *before, const Panel *after, Arena *arena) {
    PanelDiff diff = {0};
    note(&diff, NULL, "identitySubject", describe_brand(before, arena),
         describe_brand(after, arena), arena);
    note(&diff, NULL, "sample", before->sample ? "true" : "false", after->sample ? "true" : "false",
         arena);
    note(&diff, NULL, "recordShape", before->record_shape == 1 ? "1" : "2",
         after->record_shape == 1 ? "1" : "2", arena);
    FOR_EACH (old, before->prompts) {
        const Prompt *kept = panel_find_prompt(after, old->id);
        if (kept)
            diff_prompt(&diff, old, kept, arena);
        else
            note(&diff, old->id, "text", old->text, NULL, arena);
    }
    FOR_EACH (prompt, after->prompts)
        if (!panel_find_prompt(before, prompt->id))
            note(&diff, prompt->id, "text", NULL, prompt->text, arena);
    if (!diff.changes.count)
        LIST_SET_EMPTY(arena, diff.changes);
    return diff;
}
