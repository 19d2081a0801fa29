#include "suggest/labeller.h"

#include "base/url.h"
#include "suggest/claims.h"
#include "suggest/names.h"
#include "suggest/order.h"
#include "suggest/verdict.h"

struct Labeller {
    const Roster *roster;
    const Cues *cues;
    Names *names;
    GHashTable *owners; /* a main domain to a GArray of its subjects' positions */
};

/* What the mentions of one subject add up to. */
typedef struct {
    bool has[NAMING_CERTAIN + 1];
    Verdict verdict;
} MentionTally;

typedef struct {
    Outline outline;
    Order order;
    size_t place; /* the first ranked place that ends after the current mention */
    Topics topics;
    Arena *arena;
} Labelling;

Labeller *labeller_new(const Roster *roster) {
    Labeller *labeller = g_new(Labeller, 1);
    const Cues *cues = cues_shared();
    *labeller = (Labeller){
        roster, cues, names_new(roster, cues),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref)};
    for (size_t subject = 0; subject < roster->subjects.count; subject++) {
        const char *domain = roster->subjects.items[subject].domain;
        if (!g_hash_table_contains(labeller->owners, domain))
            g_hash_table_insert(labeller->owners, (char *)domain,
                                g_array_new(FALSE, FALSE, sizeof subject));
        g_array_append_val(g_hash_table_lookup(labeller->owners, domain), subject);
    }
    return labeller;
}

void labeller_free(Labeller *labeller) {
    if (!labeller)
        return;
    g_hash_table_unref(labeller->owners);
    names_free(labeller->names);
    g_free(labeller);
}

static TextList links_in(const Markdown *markdown, Arena *arena) {
    TextList urls = {0};
    FOR_EACH (run, markdown->runs)
        if (run->url && run->kind != MARKDOWN_IMAGE)
            *LIST_ADD(arena, urls) = run->url;
    return urls;
}

static void add_citations(const Labeller *labeller, TextList urls, Suggestions all, Arena *arena) {
    FOR_EACH (url, urls) {
        Host host;
        if (!url_parse_web(*url, &host))
            continue;
        for (const char *rest = host.name; strchr(rest, '.'); rest = strchr(rest, '.') + 1) {
            const GArray *owners = g_hash_table_lookup(labeller->owners, rest);
            for (size_t i = 0; owners && i < owners->len; i++)
                *LIST_ADD(arena,
                          all.subjects.items[g_array_index(owners, size_t, i)].citation_urls) =
                    *url;
        }
    }
}

/* The place that a mention holds, from 1, or 0. */
static int64_t place_of(Labelling *labelling, const Mention *mention, Stance stance) {
    const Order *order = &labelling->order;
    while (labelling->place < order->places.count &&
           order->places.items[labelling->place].end <= mention->words.first)
        labelling->place++;
    if (labelling->place == order->places.count ||
        mention->words.first < order->places.items[labelling->place].first)
        return 0;
    const Word *first = order->places.items[labelling->place].first;
    bool opens = mention->words.first == outline_sentence(&labelling->outline, first)->words.first;
    bool is_in_clause =
        order->in_prose && (stance.kind == STANCE_NEUTRAL || stance.kind == STANCE_OFFERED ||
                            mention->words.first - first <= 1);
    return stance.heads || opens || is_in_clause ? (int64_t)labelling->place + 1 : 0;
}

static void take_mention(Labelling *labelling, const Mention *mention, Suggestion *suggestion,
                         MentionTally *tally) {
    Arena *arena = labelling->arena;
    const Sentence *sentence = outline_sentence(&labelling->outline, mention->words.first);
    Stance stance = stance_of(mention->words, &labelling->outline);
    int64_t place = place_of(labelling, mention, stance);
    if (place && !suggestion->subject_position)
        suggestion->subject_position = place;
    if (place && stance.kind != STANCE_WARNED)
        stance = (Stance){STANCE_OFFERED, true, stance.heads};
    *LIST_ADD(arena, suggestion->mentions) = words_span(mention->words);
    verdict_add(&tally->verdict, stance);

    Span passage = words_span(sentence->words);
    Spans *offers = &suggestion->recommendations;
    if (stance.kind == STANCE_OFFERED &&
        !(offers->count && offers->items[offers->count - 1].start == passage.start))
        *LIST_ADD(arena, *offers) = passage;
    bool heads_line = stance.heads && sentence->words.first == sentence->line->words.first &&
                      !labelling->outline.run_together;
    if (stance.kind != STANCE_REFERENCE)
        *LIST_ADD(arena, labelling->topics) = (Topic){
            {sentence->words.first, heads_line ? sentence->line->section_end : sentence->words.end},
            &suggestion->claims};
}

static void read_question(const Labeller *labeller, const Answer *answer, MentionTally *tally,
                          Arena *arena) {
    Outline outline = outline_read(answer->question, answer->language, labeller->cues, arena);
    Mentions mentions = names_find(labeller->names, &outline, arena);
    FOR_EACH (mention, mentions)
        if (mention->naming > NAMING_UNLIKELY)
            verdict_add_asked(&tally[mention->subject].verdict,
                              stance_of(mention->words, &outline));
}

/* An everyday word that clearly heads an offer is hardly ever anything but the company. */
static bool is_naming_sure(const MentionTally *tally) {
    if (tally->has[NAMING_CERTAIN])
        return true;
    bool heads_clear_offer = tally->verdict.heads_offer && tally->verdict.firm[STANCE_OFFERED];
    return !tally->has[NAMING_UNLIKELY] && (!tally->has[NAMING_LIKELY] || heads_clear_offer);
}

static void conclude(Suggestion *suggestion, const MentionTally *tally,
                     const Labelling *labelling) {
    suggestion->mentioned = suggestion->mentions.count > 0;
    suggestion->recommended = verdict_recommends(&tally->verdict);
    if (!suggestion->recommended)
        suggestion->recommendations.count = 0;
    suggestion->explicitly_ordered = labelling->order.places.count > 0;
    suggestion->list_length = (int64_t)labelling->order.places.count;
    suggestion->order_cues = labelling->order.cues;

    suggestion->sure = is_naming_sure(tally) && verdict_is_sure(&tally->verdict) &&
                       !labelling->order.doubtful && !labelling->outline.markdown.is_plain &&
                       (labelling->outline.understood || !suggestion->mentioned);

    if (suggestion->citation_urls.count > 1)
        suggestion->citation_urls = text_list_distinct(suggestion->citation_urls, labelling->arena);
    if (!suggestion->citation_urls.count)
        LIST_SET_EMPTY(labelling->arena, suggestion->citation_urls);
    if (!suggestion->claims.count)
        LIST_SET_EMPTY(labelling->arena, suggestion->claims);
}

Suggestions labeller_suggest(const Labeller *labeller, const Answer *answer, Arena *arena) {
    const char *text = answer->text ? answer->text : "";
    Labelling labelling = {outline_read(text, answer->language, labeller->cues, arena),
                           .arena = arena};
    labelling.order = order_find(&labelling.outline, arena);
    size_t count = labeller->roster->subjects.count;
    Suggestions all = {labelling.outline.markdown.text,
                       {ARENA_NEW(arena, Suggestion, count), count}};
    MentionTally *tally = ARENA_NEW(arena, MentionTally, count);

    Mentions mentions = names_find(labeller->names, &labelling.outline, arena);
    FOR_EACH (mention, mentions) {
        tally[mention->subject].has[mention->naming] = true;
        if (mention->naming > NAMING_UNLIKELY)
            take_mention(&labelling, mention, &all.subjects.items[mention->subject],
                         &tally[mention->subject]);
    }
    if (answer->question)
        read_question(labeller, answer, tally, arena);
    claims_collect(labelling.topics, &labelling.outline, text, arena);
    add_citations(labeller,
                  answer->source_urls.items ? answer->source_urls
                                            : links_in(&labelling.outline.markdown, arena),
                  all, arena);
    for (size_t subject = 0; subject < count; subject++)
        conclude(&all.subjects.items[subject], &tally[subject], &labelling);
    return all;
}
