#include "workflow/setup/subject_matches.h"

#include "base/text.h"
#include "workflow/review/review.h"

enum { CONTEXT_CHARACTERS = 70 };

typedef struct {
    const Roster *roster;
    const Tracked *tracked; /* or NULL */
    Suggester *suggester;
} Side;

/* The first of each in one answer. Each is missing where there is none. */
typedef struct {
    const char *visible;
    const Span *name;
    const char *link;
} Found;

static Found find(const Side *side, const OpenRun *open_run, const CaptureEntry *entry,
                  const Capture *capture, Arena *arena) {
    Found found = {0};
    if (!side->tracked || !tracked_is_admitted(side->tracked, entry->prompt, open_run->panel))
        return found;
    Suggestions all = suggester_ask(side->suggester, capture, arena);
    const Suggestion *own = &all.subjects.items[side->tracked - side->roster->subjects.items];
    found.visible = all.visible;
    found.name = own->mentioned && own->mentions.count ? own->mentions.items : NULL;
    FOR_EACH (source, capture->sources)
        if (!found.link && source->cited && source->host &&
            tracked_owns_host(side->tracked, source->host))
            found.link = source->url ? source->url : source->host;
    return found;
}

static void quote_name(MatchExtract *extract, Found found, Arena *arena) {
    const char *start = found.visible + found.name->start, *end = found.visible + found.name->end;
    const char *from = start;
    for (int i = 0; i < CONTEXT_CHARACTERS && from > found.visible && from[-1] != '\n'; i++)
        from = g_utf8_find_prev_char(found.visible, from);
    extract->before =
        arena_printf(arena, "%s%.*s", from > found.visible && from[-1] != '\n' ? "…" : "",
                     (int)(start - from), from);
    extract->match = arena_strndup(arena, start, (size_t)(end - start));
    extract->after =
        text_shorten(arena_strndup(arena, end, strcspn(end, "\n")), CONTEXT_CHARACTERS, arena);
}

/* NULL once there are extracts enough. */
static MatchExtract *count(MatchGroup *matches, const CaptureEntry *entry, Arena *arena) {
    if (matches->answers++ >= MATCH_EXTRACTS_MAX)
        return NULL;
    MatchExtract *extract = LIST_ADD(arena, matches->extracts);
    *extract = (MatchExtract){arena_strdup(arena, entry->id), entry->prompt->text, "", "", ""};
    return extract;
}

static void compare(SubjectMatches *matches, const CaptureEntry *entry, Found old, Found now,
                    Arena *arena) {
    matches->answers++;
    matches->named += now.name != NULL;
    if (!old.name != !now.name) {
        MatchExtract *extract =
            count(now.name ? &matches->gained_names : &matches->lost_names, entry, arena);
        if (extract)
            quote_name(extract, now.name ? now : old, arena);
    }
    if (!old.link != !now.link) {
        MatchExtract *extract =
            count(now.link ? &matches->gained_links : &matches->lost_links, entry, arena);
        if (extract)
            extract->match = arena_strdup(arena, now.link ? now.link : old.link);
    }
}

static void note_kept_label(SubjectMatches *matches, const OpenRun *open_run,
                            const char *capture_id, const char *id, bool is_named, Arena *arena) {
    const ObservationEntry *review = review_find(open_run, capture_id, id);
    const AuditEntry *frozen = audit_find(open_run->audit, capture_id);
    if (review && !(review->marks & MARK_MENTIONED) == is_named)
        *LIST_ADD(arena, matches->contradicted) = review;
    else if (!review && frozen && text_list_has(frozen->subject_ids, id))
        matches->frozen += !(audit_entry_relabel(frozen, id, 0) & MARK_MENTIONED) == is_named;
}

static int64_t count_observations(const ObservationSet *attempts, const char *id) {
    int64_t held = 0;
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        uint32_t number = observation_set_get(attempts, i)->subject_conditions;
        held += text_equal(observation_set_subject_conditions(attempts, number)->subject_id, id);
    }
    return held;
}

bool subject_matches_find(const OpenRun *open_run, const Roster *changed, const char *id,
                          SubjectMatches *matches, Arena *arena) {
    g_autoptr(Suggester) old_suggester = suggester_new(open_run, open_run->roster);
    g_autoptr(Suggester) new_suggester = suggester_new(open_run, changed);
    Side old_side = {open_run->roster, roster_find(open_run->roster, id), old_suggester};
    Side new_side = {changed, roster_find(changed, id), new_suggester};
    g_autoptr(Arena) scratch = arena_new();
    size_t total = captures_count(open_run->captures);
    matches->observations = count_observations(open_run->attempts, id);
    for (size_t i = 0; i < total; i++) {
        const CaptureEntry *entry = captures_get(open_run->captures, i);
        if (entry->outcome != OUTCOME_ANSWERED)
            continue;
        const Capture *capture = open_run_read_capture(open_run, entry, scratch);
        if (!capture || !job_advance(open_run->job, "Reading the answers", i, total))
            return false;
        Found old = find(&old_side, open_run, entry, capture, scratch);
        Found now = find(&new_side, open_run, entry, capture, scratch);
        compare(matches, entry, old, now, arena);
        if (!old.name != !now.name)
            note_kept_label(matches, open_run, entry->id, id, now.name != NULL, arena);
        arena_reset(scratch);
    }
    return true;
}
