#include "suggest/labeller.h"

#include "base/url.h"
#include "suggest/claims.h"
#include "suggest/names.h"
#include "suggest/order.h"
#include "suggest/stance.h"

struct Labeller {
    const Roster *roster;
    Cues *cues;
    Names *names;
    GHashTable *owners; /* a main domain to a GArray of its subjects' positions */
};

/* What the mentions of one subject add up to. */
typedef struct {
    bool has[NAMING_CERTAIN + 1];
    unsigned stances[STANCE_WARNED + 1]; /* 0 for none, 1 for a doubtful one, 2 for a firm one */
} Evidence;

enum { DOUBTFUL = 1, FIRM = 2 };

typedef struct {
    Outline outline;
    Order order;
    size_t place; /* the first ranked place that ends after the current mention */
    Topics topics;
    Arena *arena;
} Reading;

Labeller *labeller_new(const Roster *roster) {
    Labeller *labeller = g_new(Labeller, 1);
    Cues *cues = cues_new();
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
    cues_free(labeller->cues);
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
static int64_t place_of(Reading *reading, const Mention *mention, Stance stance) {
    const Order *order = &reading->order;
    while (reading->place < order->places.count &&
           order->places.items[reading->place].end <= mention->words.first)
        reading->place++;
    if (reading->place == order->places.count ||
        mention->words.first < order->places.items[reading->place].first)
        return 0;
    const Word *first = order->places.items[reading->place].first;
    bool opens = mention->words.first == outline_sentence(&reading->outline, first)->words.first;
    bool is_in_clause =
        order->in_prose && (stance.kind == STANCE_NEUTRAL || stance.kind == STANCE_OFFERED ||
                            mention->words.first - first <= 1);
    return stance.heads || opens || is_in_clause ? (int64_t)reading->place + 1 : 0;
}

static void take_mention(Reading *reading, const Mention *mention, Suggestion *suggestion,
                         Evidence *evidence) {
    Arena *arena = reading->arena;
    const Sentence *sentence = outline_sentence(&reading->outline, mention->words.first);
    Stance stance = stance_of(mention->words, &reading->outline);
    int64_t place = place_of(reading, mention, stance);
    if (place && !suggestion->subject_position)
        suggestion->subject_position = place;
    if (place && stance.kind != STANCE_WARNED)
        stance = (Stance){STANCE_OFFERED, true, stance.heads};
    *LIST_ADD(arena, suggestion->mentions) = words_span(mention->words);
    evidence->stances[stance.kind] =
        MAX(evidence->stances[stance.kind], stance.firm ? FIRM : DOUBTFUL);

    Span passage = words_span(sentence->words);
    Spans *offers = &suggestion->recommendations;
    if (stance.kind == STANCE_OFFERED &&
        !(offers->count && offers->items[offers->count - 1].start == passage.start))
        *LIST_ADD(arena, *offers) = passage;
    bool heads_line = stance.heads && sentence->words.first == sentence->line->words.first &&
                      !reading->outline.run_together;
    if (stance.kind != STANCE_REFERENCE)
        *LIST_ADD(arena, reading->topics) = (Topic){
            {sentence->words.first, heads_line ? sentence->line->section_end : sentence->words.end},
            &suggestion->claims};
}

static bool is_naming_sure(const Evidence *evidence) {
    return evidence->has[NAMING_CERTAIN] ||
           !(evidence->has[NAMING_LIKELY] || evidence->has[NAMING_UNLIKELY]);
}

static bool is_stance_sure(const Evidence *evidence) {
    const unsigned *stances = evidence->stances;
    if (stances[STANCE_OFFERED])
        return stances[STANCE_OFFERED] == FIRM && stances[STANCE_WARNED] != FIRM;
    if (stances[STANCE_WARNED])
        return stances[STANCE_WARNED] == FIRM;
    return stances[STANCE_NEUTRAL] != DOUBTFUL && stances[STANCE_REFERENCE] != DOUBTFUL;
}

static void conclude(Suggestion *suggestion, const Evidence *evidence, const Reading *reading) {
    unsigned offered = evidence->stances[STANCE_OFFERED];
    unsigned warned = evidence->stances[STANCE_WARNED];
    suggestion->mentioned = suggestion->mentions.count > 0;
    suggestion->recommended = offered && (offered == FIRM || !warned);
    if (!suggestion->recommended)
        suggestion->recommendations.count = 0;
    suggestion->explicitly_ordered = reading->order.places.count > 0;
    suggestion->list_length = (int64_t)reading->order.places.count;
    suggestion->order_cues = reading->order.cues;

    suggestion->sure = is_naming_sure(evidence) && is_stance_sure(evidence) &&
                       !reading->order.doubtful && !reading->outline.markdown.is_plain &&
                       (reading->outline.understood || !suggestion->mentioned);

    if (suggestion->citation_urls.count > 1)
        suggestion->citation_urls = text_list_distinct(suggestion->citation_urls, reading->arena);
    if (!suggestion->citation_urls.count)
        LIST_SET_EMPTY(reading->arena, suggestion->citation_urls);
    if (!suggestion->claims.count)
        LIST_SET_EMPTY(reading->arena, suggestion->claims);
}

Suggestions labeller_suggest(const Labeller *labeller, const Answer *answer, Arena *arena) {
    const char *text = answer->text ? answer->text : "";
    Reading reading = {outline_read(text, answer->language, labeller->cues, arena), .arena = arena};
    reading.order = order_find(&reading.outline, arena);
    size_t count = labeller->roster->subjects.count;
    Suggestions all = {reading.outline.markdown.text, {ARENA_NEW(arena, Suggestion, count), count}};
    Evidence *evidence = ARENA_NEW(arena, Evidence, count);

    Mentions mentions = names_find(labeller->names, &reading.outline, arena);
    FOR_EACH (mention, mentions) {
        evidence[mention->subject].has[mention->naming] = true;
        if (mention->naming > NAMING_UNLIKELY)
            take_mention(&reading, mention, &all.subjects.items[mention->subject],
                         &evidence[mention->subject]);
    }
    claims_collect(reading.topics, &reading.outline, text, arena);
    add_citations(labeller,
                  answer->source_urls.items ? answer->source_urls
                                            : links_in(&reading.outline.markdown, arena),
                  all, arena);
    for (size_t subject = 0; subject < count; subject++)
        conclude(&all.subjects.items[subject], &evidence[subject], &reading);
    return all;
}
