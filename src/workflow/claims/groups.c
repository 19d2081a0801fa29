#include "workflow/claims/groups.h"

#include "base/fold.h"
#include "base/interner.h"
#include "base/link.h"
#include "base/text.h"
#include "suggest/claim_grouper.h"

#include <stdlib.h>

enum { CONTRADICTING_MAX = 5 };

const char *const CLAIM_STATE_NAMES[] = {"correct",   "incorrect", "unverifiable",
                                         "unchecked", "lapsed",    NULL};

typedef struct {
    ClaimGroups *groups;
    ClaimGrouper *grouper;
    GHashTable *by_words;       /* to a ClaimGroup, since the same words are never two claims */
    LIST_OF(ClaimGroup *) made; /* in the grouper's order */
} Grouping;

static ClaimGroup *start_group(Grouping *grouping, const char *words, const char *language,
                               const Gist *gist, bool is_checked) {
    Arena *arena = grouping->groups->arena;
    ClaimGroup *group = ARENA_NEW(arena, ClaimGroup, 1);
    unsigned long long hash = hash_bytes(words, strlen(words), 0) >> 16;
    *group = (ClaimGroup){arena_printf(arena, "k%012llx", hash), words, language, gist,
                          .state = CLAIM_UNCHECKED};
    claim_grouper_add(grouping->grouper, gist, is_checked);
    g_hash_table_insert(grouping->by_words, (char *)words, group);
    return *LIST_ADD(arena, grouping->made) = group;
}

static void add_check(Grouping *grouping, ClaimReader *reader, const ClaimCheck *check) {
    const char *words = check->fact->claim;
    ClaimGroup *group = g_hash_table_lookup(grouping->by_words, words);
    if (!group)
        group = start_group(
            grouping, words, check->language,
            claim_reader_read(reader, words, check->language, grouping->groups->arena), true);
    if (!group->check || group->check->fact->verdict != check->fact->verdict)
        group->decided_at = check->fact->checked_at.at;
    group->check = check;
    group->state = check->lapsed_at.text ? CLAIM_LAPSED : (ClaimState)check->fact->verdict;
}

static ClaimGroup *group_for(Grouping *grouping, const Sighting *sighting) {
    const SaidClaim *claim = sighting->claim;
    ClaimGroup *group = g_hash_table_lookup(grouping->by_words, claim->words);
    if (group)
        return group;
    size_t number = claim_grouper_find(grouping->grouper, claim->gist);
    if (number >= grouping->made.count)
        return start_group(grouping, claim->words, sighting->answer->language, claim->gist, false);
    g_hash_table_insert(grouping->by_words, (char *)claim->words, grouping->made.items[number]);
    return grouping->made.items[number];
}

static void add_sighting(Grouping *grouping, Sighting sighting) {
    ClaimGroup *group = group_for(grouping, &sighting);
    size_t count = group->sightings.count;
    if (count && group->sightings.items[count - 1].answer == sighting.answer)
        return;
    Micros at = sighting.answer->observed_at;
    group->first_seen = count ? MIN(group->first_seen, at) : at;
    group->last_seen = count ? MAX(group->last_seen, at) : at;
    *LIST_ADD(grouping->groups->arena, group->sightings) = sighting;
    const SaidClaim *claim = sighting.claim;
    if (!group->check && claim->is_reviewed && group->state != (ClaimState)claim->verdict) {
        group->state = (ClaimState)claim->verdict;
        group->decided_at = claim->checked_at;
    }
}

static int urgency_of(const ClaimGroup *group) {
    return group->state == CLAIM_INCORRECT ? 2 : group->state == CLAIM_LAPSED;
}

static int compare_groups(const void *left, const void *right) {
    const ClaimGroup *a = *(const ClaimGroup *const *)left, *b = *(const ClaimGroup *const *)right;
    int order = ORDER(urgency_of(b), urgency_of(a));
    order = order ? order : ORDER(b->sightings.count, a->sightings.count);
    order = order ? order : ORDER(b->gist->first_amount != 0, a->gist->first_amount != 0);
    order = order ? order : ORDER(b->last_seen, a->last_seen);
    return order ? order : strcmp(a->words, b->words);
}

static void make_groups(ClaimGroups *groups, const Roster *roster) {
    g_autoptr(ClaimGrouper) grouper = claim_grouper_new();
    g_autoptr(GHashTable) by_words = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(ClaimReader) reader = groups->checks.count ? claim_reader_new(roster) : NULL;
    Grouping grouping = {groups, grouper, by_words};
    FOR_EACH (check, groups->checks)
        add_check(&grouping, reader, check);
    FOR_EACH (cycle, groups->cycles)
        FOR_EACH (answer, cycle->answers)
            FOR_EACH (claim, answer->claims)
                add_sighting(&grouping, (Sighting){cycle, answer, claim});
    FOR_EACH (group, grouping.made)
        if ((*group)->sightings.count)
            *LIST_ADD(groups->arena, groups->all) = *group;
    if (groups->all.count)
        qsort(groups->all.items, groups->all.count, sizeof(ClaimGroup *), compare_groups);
}

static bool read_cycles(ClaimGroups *groups, const History *history, const Job *job) {
    for (size_t i = 0; i <= history->position; i++) {
        Cycle *cycle = &history->cycles.items[i];
        if (i < history->position && (cycle->missing || cycle->archived))
            continue;
        const Run *run = history_open(history, cycle, job->problems);
        ClaimCycle *read = LIST_ADD(groups->arena, groups->cycles);
        read->cycle = cycle;
        if (!run || !said_in_cycle(run, groups->subject_id, &read->answers, groups->arena, job))
            return false;
    }
    return true;
}

ClaimGroups *claim_groups_new(const History *history, const Job *job) {
    const Run *run =
        history_open(history, &history->cycles.items[history->position], job->problems);
    g_autoptr(Roster) roster = run ? run_read_roster(run, job->problems) : NULL;
    if (!roster)
        return NULL;
    g_autoptr(ClaimGroups) groups = g_new0(ClaimGroups, 1);
    groups->arena = arena_new();
    const Tracked *client = roster_client(roster);
    if (!client)
        return g_steal_pointer(&groups);
    groups->subject_id = arena_strdup(groups->arena, client->subject.id);
    groups->subject_name = arena_strdup(groups->arena, client->subject.name);
    if (!claim_checks_read(history, groups->subject_id, &groups->checks, groups->arena, job) ||
        !read_cycles(groups, history, job))
        return NULL;
    make_groups(groups, roster);
    return g_steal_pointer(&groups);
}

void claim_groups_free(ClaimGroups *groups) {
    if (groups)
        arena_free(groups->arena);
    g_free(groups);
}

const ClaimGroup *claim_groups_find(const ClaimGroups *groups, const char *id, Problems *problems) {
    FOR_EACH (group, groups->all)
        if (text_equal((*group)->id, id))
            return *group;
    problems_add(problems, RULE_RECORD_UNKNOWN, AT_FIELD("id"),
                 "No claim has the id %s.\nTake the id from the list of claims.", QUOTE(id));
    return NULL;
}

static bool holds(const char *words, const char *folded) {
    g_autofree char *own = fold_text(words);
    return strstr(own, folded) != NULL;
}

ClaimGroupList claim_groups_select(const ClaimGroups *groups, ClaimState state,
                                   const char *search) {
    g_autofree char *folded = search ? fold_text(search) : NULL;
    ClaimGroupList found = {0};
    FOR_EACH (group, groups->all)
        if ((state == CLAIM_STATES || (*group)->state == state) &&
            (!folded || holds((*group)->words, folded)))
            *LIST_ADD(groups->arena, found) = *group;
    return found;
}

ClaimGroupList claim_groups_contradicting(const ClaimGroups *groups, const ClaimGroup *group) {
    ClaimGroupList found = {0};
    FOR_EACH (other, groups->all)
        if (found.count < CONTRADICTING_MAX && gists_contradict(group->gist, (*other)->gist))
            *LIST_ADD(groups->arena, found) = *other;
    return found;
}

static TextList facet_of(const Sighting *sighting, ClaimFacet facet) {
    const char *const *text = facet == FACET_WORDINGS   ? &sighting->claim->words
                              : facet == FACET_SURFACES ? &sighting->answer->surface
                                                        : &sighting->answer->prompt_id;
    return facet == FACET_SOURCES ? sighting->claim->sources : (TextList){(const char **)text, 1};
}

static int compare_counted(const void *left, const void *right) {
    const CountedText *a = left, *b = right;
    return a->answers != b->answers ? ORDER(b->answers, a->answers) : strcmp(a->text, b->text);
}

/* Links to one page differ in their tracking, from engine to engine. The caller frees it. */
static char *key_of(const char *text, ClaimFacet facet) {
    Host host;
    return facet == FACET_SOURCES && url_parse_web(text, &host) ? link_page_name(text, host.name)
                                                                : g_strdup(text);
}

CountedTexts claim_group_count(const ClaimGroup *group, ClaimFacet facet, Arena *arena) {
    g_autoptr(Interner) numbers = interner_new();
    CountedTexts counted = {0};
    FOR_EACH (sighting, group->sightings) {
        TextList texts = facet_of(sighting, facet);
        g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
        FOR_EACH (text, texts) {
            g_autofree char *key = key_of(*text, facet);
            uint32_t number = interner_add(numbers, key, NULL);
            if (number == counted.count)
                *LIST_ADD(arena, counted) = (CountedText){*text};
            counted.items[number].answers += g_hash_table_add(seen, GUINT_TO_POINTER(number));
        }
    }
    if (counted.count)
        qsort(counted.items, counted.count, sizeof *counted.items, compare_counted);
    else
        LIST_SET_EMPTY(arena, counted);
    return counted;
}
