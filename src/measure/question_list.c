#include "measure/question_list.h"

#include "base/text.h"

#include <stdlib.h>

static int compare_brands(const void *left, const void *right, void *client_id) {
    const BrandMentions *a = left, *b = right;
    int order = rate_compare(b->mentions, a->mentions);
    return order ? order
                 : text_equal(b->subject->subject_id, client_id) -
                       text_equal(a->subject->subject_id, client_id);
}

static QuestionDetail detail_of(const Results *results, const Prompt *prompt,
                                ObservationEntries attempts, Arena *arena) {
    const ObservationSet *set = results->report->attempts;
    Slices subjects = slices_of(set, attempts, PER_SUBJECT, arena);
    ObservationEntries own = slices_find(subjects, results->client_id);
    QuestionDetail detail = {prompt, attempts, own, attempts_rate(own, METRIC_MENTION),
                             slices_of(set, own, PER_SURFACE, arena)};
    FOR_EACH (subject, subjects) {
        Rate mentions = attempts_rate(subject->attempts, METRIC_MENTION);
        uint32_t row = subject->attempts.items[0]->subject_conditions;
        if (mentions.of)
            *LIST_ADD(arena, detail.brands) = (BrandMentions){
                observation_set_subject_conditions(set, row), subject->attempts, mentions};
    }
    g_qsort_with_data(detail.brands.items, (int)detail.brands.count, sizeof(BrandMentions),
                      compare_brands, (void *)results->client_id);
    return detail;
}

QuestionDetail question_detail_of(const Results *results, Scope scope, const Prompt *prompt,
                                  Arena *arena) {
    const ObservationSet *set = results->report->attempts;
    Slices questions =
        slices_of(set, attempts_in_scope(set, (Scope){scope.surface}, arena), PER_QUESTION, arena);
    return detail_of(results, prompt, slices_find(questions, prompt->id), arena);
}

static Rate best_mentions(const QuestionDetail *question) {
    return question->brands.count ? question->brands.items->mentions : (Rate){0};
}

/* Of two equally weak questions, the one that another brand is winning matters more. */
static int compare_questions(const void *left, const void *right) {
    const QuestionDetail *a = left, *b = right;
    int order = rate_compare(a->mentions, b->mentions);
    order = order ? order : rate_compare(best_mentions(b), best_mentions(a));
    return order ? order : ORDER(a->prompt, b->prompt);
}

static int compare_topics(const void *left, const void *right) {
    const TopicDetail *a = left, *b = right;
    int order = rate_compare(a->mentions, b->mentions);
    order = order ? order : ORDER(b->mentions.of, a->mentions.of);
    return order ? order : strcmp(a->name, b->name);
}

static void add_question(QuestionList *list, TopicDetail *topic, QuestionDetail question,
                         Arena *arena) {
    *LIST_ADD(arena, topic->questions) = question;
    rate_add(&topic->mentions, question.mentions);
    FOR_EACH (attempt, question.own)
        *LIST_ADD(arena, topic->own) = *attempt;
    list->count++;
    list->answered += question.mentions.of > 0;
    list->never += question.mentions.of && !question.mentions.count;
}

QuestionList question_list_of(const Results *results, Scope scope, Arena *arena) {
    const ObservationSet *set = results->report->attempts;
    ObservationEntries all = attempts_in_scope(set, scope, arena);
    ObservationEntries own =
        slices_find(slices_of(set, all, PER_SUBJECT, arena), results->client_id);
    Slices questions = slices_of(set, all, PER_QUESTION, arena);
    Slices surfaces = slices_of(set, own, PER_SURFACE, arena);
    QuestionList list = {0};
    FOR_EACH (surface, surfaces) {
        TextList *kind =
            attempts_rate(surface->attempts, METRIC_MENTION).of ? &list.surfaces : &list.silent;
        *LIST_ADD(arena, *kind) = surface->key;
    }
    g_autoptr(Interner) topics = interner_new();
    FOR_EACH (prompt, results->report->panel->prompts) {
        if (!scope_has_prompt(scope, prompt))
            continue;
        uint32_t number = interner_add(topics, prompt->cohort, NULL);
        if (number == list.topics.count)
            LIST_ADD(arena, list.topics)->name = prompt->cohort;
        add_question(&list, &list.topics.items[number],
                     detail_of(results, prompt, slices_find(questions, prompt->id), arena), arena);
    }
    FOR_EACH (topic, list.topics)
        qsort(topic->questions.items, topic->questions.count, sizeof(QuestionDetail),
              compare_questions);
    if (list.topics.count)
        qsort(list.topics.items, list.topics.count, sizeof(TopicDetail), compare_topics);
    return list;
}
