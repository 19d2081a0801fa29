/* Topics on which the answers cite rivals' pages and none of the client's. Where that shows
 * nothing, they are judged by whom they name. */
#include "base/text.h"
#include "measure/answers.h"
#include "measure/slices.h"
#include "workflow/steps/parts.h"

/* The answers that have the client, and those that have a rival. */
typedef struct {
    ObservationEntries own, rivals;
    bool is_by_names;
} Presence;

typedef struct {
    size_t with_rival;
    bool has_client;
} QuestionPresence;

static ObservationEntries citing(const Citations *citations, Owner owner, Arena *arena) {
    return counted_answers(counter_find(citations->owners, OWNER_NAMES[owner]), arena);
}

static GHashTable *set_of(ObservationEntries answers) {
    GHashTable *set = g_hash_table_new(NULL, NULL);
    FOR_EACH (answer, answers)
        g_hash_table_add(set, (void *)*answer);
    return set;
}

/* A source that hides where it leads could be the client's, so its answer shows nothing. */
static ObservationEntries citing_rivals_openly(const Citations *citations, Arena *arena) {
    g_autoptr(GHashTable) hidden = set_of(citing(citations, OWNER_UNKNOWN, arena));
    ObservationEntries all = citing(citations, OWNER_RIVAL, arena), open = {0};
    FOR_EACH (answer, all)
        if (!g_hash_table_contains(hidden, *answer))
            *LIST_ADD(arena, open) = *answer;
    return open;
}

/* Those of `all` that the answers have, the commonest first. */
static CountedList among(CountedList all, GHashTable *answers, Arena *arena) {
    CountedList found = {0};
    FOR_EACH (item, all) {
        Counted own = {(*item)->key, (*item)->text, (*item)->kind};
        ObservationEntries citing_it = counted_answers(*item, arena);
        FOR_EACH (answer, citing_it)
            own.count += g_hash_table_contains(answers, *answer);
        if (own.count) {
            Counted *kept = ARENA_NEW(arena, Counted, 1);
            *kept = own;
            *LIST_ADD(arena, found) = kept;
        }
    }
    counted_list_sort(found);
    return found;
}

static void add_evidence(StepSearch *search, RankedStep *step, CountedList all_pages,
                         CountedList all_searches) {
    Arena *arena = search->arena;
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) answers = set_of(step->answers);
    CountedList pages = among(all_pages, answers, scratch);
    CountedList searches = among(all_searches, answers, scratch);
    for (size_t i = 0; i < MIN(pages.count, STEP_EVIDENCE_MAX); i++)
        *LIST_ADD(arena, step->pages) = (StepCount){pages.items[i]->key, pages.items[i]->count};
    for (size_t i = 0; i < MIN(searches.count, STEP_EVIDENCE_MAX); i++)
        *LIST_ADD(arena, step->searches) =
            (StepCount){searches.items[i]->text, searches.items[i]->count};
}

/* For a client that is cited more often than named, as a publisher is, a citation will do. */
static Presence presence_by_names(const StepSearch *search, Arena *arena) {
    const Citations *citations = search->results->citations;
    g_autoptr(Arena) scratch = arena_new();
    Answers answers = answers_of(search->attempts, scratch);
    Presence presence = {.is_by_names = true};
    FOR_EACH (first, search->answers) {
        ObservationEntries answer = answers_find(&answers, *first);
        if (citations_gap(citations, answer).count)
            *LIST_ADD(arena, presence.rivals) = *first;
        FOR_EACH (attempt, answer)
            if ((*attempt)->marks & MARK_MENTIONED &&
                text_equal(observation_set_subject_conditions(search->attempts,
                                                              (*attempt)->subject_conditions)
                               ->subject_id,
                           citations->client_id))
                *LIST_ADD(arena, presence.own) = *first;
    }
    ObservationEntries cited = citing(citations, OWNER_CLIENT, scratch);
    if (cited.count > presence.own.count)
        FOR_EACH (answer, cited)
            *LIST_ADD(arena, presence.own) = *answer;
    return presence;
}

/* Where the client is in the topic at all, one answer to a question is too little to go by. */
static ObservationEntries unanswered(const Slice *topic, const QuestionPresence *questions,
                                     bool has_client, Arena *arena) {
    ObservationEntries answers = {0};
    FOR_EACH (answer, topic->attempts) {
        const QuestionPresence *question = &questions[(*answer)->prompt];
        if (!question->has_client && (!has_client || question->with_rival >= STEP_ANSWERS_MIN))
            *LIST_ADD(arena, answers) = *answer;
    }
    return answers;
}

/* It passes over the topics in `settled`, and adds to them each that gets a step. */
static void add_topics(StepSearch *search, Presence presence, GHashTable *settled, Arena *scratch) {
    QuestionPresence *questions =
        ARENA_NEW(scratch, QuestionPresence, search->panel->prompts.count);
    FOR_EACH (answer, presence.own)
        questions[(*answer)->prompt].has_client = true;
    FOR_EACH (answer, presence.rivals)
        questions[(*answer)->prompt].with_rival++;

    Slices own_topics = slices_of(search->attempts, presence.own, PER_TOPIC, scratch);
    Slices topics = slices_of(search->attempts, presence.rivals, PER_TOPIC, scratch);
    CountedList pages = counter_rank_kind(search->results->citations->pages, OWNER_RIVAL, scratch);
    CountedList searches = counter_rank(search->results->searching->queries, scratch);
    FOR_EACH (topic, topics) {
        ObservationEntries answers = unanswered(
            topic, questions, slices_find(own_topics, topic->key).count > 0, search->arena);
        if (answers.count < STEP_ANSWERS_MIN || !g_hash_table_add(settled, (char *)topic->key))
            continue;
        RankedStep *step =
            steps_add(&search->steps, STEP_ANSWER_TOPIC, topic->key, topic->key, search->arena);
        step->is_by_names = presence.is_by_names;
        step_touch(step, search->attempts, answers, search->panel, search->arena);
        if (text_equal(topic->key, "general") && step->prompt_ids.count)
            step->question = panel_find_prompt(search->panel, step->prompt_ids.items[0])->text;
        add_evidence(search, step, pages, searches);
    }
}

void steps_find_topics(StepSearch *search) {
    const Citations *citations = search->results->citations;
    g_autoptr(Arena) scratch = arena_new();
    Presence cited = {citing(citations, OWNER_CLIENT, scratch),
                      citing_rivals_openly(citations, scratch)};
    g_autoptr(GHashTable) settled = g_hash_table_new(g_str_hash, g_str_equal);
    add_topics(search, cited, settled, scratch);
    add_topics(search, presence_by_names(search, scratch), settled, scratch);
}
