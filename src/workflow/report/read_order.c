#include "workflow/report/read_order.h"

#include "suggest/names.h"

struct OrderReader {
    MentionOrder *order;
    const Roster *roster;
    Names *names;
};

/* One tracked brand in one answer. */
typedef struct {
    const ObservationEntry *attempt; /* NULL where the answer has no label for it */
    const Word *likely;              /* where it is first named */
    const Word *unlikely;            /* the first of the words that are probably not the brand */
} Appearance;

OrderReader *order_reader_new(MentionOrder *order, const ObservationSet *attempts,
                              const Roster *roster, Arena *arena) {
    *order = (MentionOrder){attempts};
    if (roster->subjects.count < 2)
        return NULL;
    order->places = ARENA_NEW(arena, int32_t, observation_set_count(attempts));
    return g_memdup2(&(OrderReader){order, roster, names_new(roster, cues_shared())},
                     sizeof(OrderReader));
}

void order_reader_free(OrderReader *reader) {
    if (!reader)
        return;
    names_free(reader->names);
    g_free(reader);
}

static Appearance *read_labels(const OrderReader *reader, ObservationEntries answer,
                               Arena *scratch) {
    Appearance *brands = ARENA_NEW(scratch, Appearance, reader->roster->subjects.count);
    FOR_EACH (attempt, answer) {
        const Tracked *tracked =
            roster_find(reader->roster, observation_set_subject_conditions(
                                            reader->order->attempts, (*attempt)->subject_conditions)
                                            ->subject_id);
        if (tracked)
            brands[tracked - reader->roster->subjects.items].attempt = *attempt;
    }
    return brands;
}

static void add_names(const OrderReader *reader, const Outline *outline, Appearance *brands,
                      Arena *scratch) {
    Mentions mentions = names_find(reader->names, outline, scratch);
    FOR_EACH (mention, mentions) {
        Appearance *brand = &brands[mention->subject];
        const Word **first = mention->naming > NAMING_UNLIKELY ? &brand->likely : &brand->unlikely;
        if (mention->naming != NAMING_NONE && !*first)
            *first = mention->words.first;
    }
}

static bool is_named(const Appearance *brand) {
    return brand->attempt ? (brand->attempt->marks & MARK_MENTIONED) != 0 : brand->likely != NULL;
}

static bool may_be_named(const Appearance *brand) {
    return !brand->attempt || is_named(brand);
}

static size_t count_if(const Appearance *brands, size_t count, bool (*test)(const Appearance *)) {
    size_t found = 0;
    for (size_t i = 0; i < count; i++)
        found += test(&brands[i]);
    return found;
}

/* Of a brand that is named: a label that says so settles a doubtful word. */
static const Word *first_word(const Appearance *brand) {
    return brand->likely ? brand->likely : brand->unlikely;
}

static bool is_lost(const Appearance *brand) {
    return is_named(brand) && !first_word(brand);
}

static int32_t place_of(const Appearance *own, const Appearance *brands, size_t count) {
    if (!is_named(own))
        return MENTION_PLACE_UNNAMED;
    int32_t place = 1;
    for (const Appearance *other = brands; other < brands + count; other++)
        place += other != own && is_named(other) && first_word(other) < first_word(own);
    return place;
}

/* Only a labelled brand gets a place. One that is not named has none, and one that is named alone
 * is first wherever it stands. */
static bool needs_text(const Appearance *labelled, size_t count) {
    return count_if(labelled, count, is_named) && count_if(labelled, count, may_be_named) > 1;
}

bool order_reader_needs_text(const OrderReader *reader, ObservationEntries answer, Arena *scratch) {
    return needs_text(read_labels(reader, answer, scratch), reader->roster->subjects.count);
}

bool order_reader_read(const OrderReader *reader, ObservationEntries answer, const Outline *outline,
                       Arena *scratch) {
    const MentionOrder *order = reader->order;
    size_t count = reader->roster->subjects.count;
    Appearance *brands = read_labels(reader, answer, scratch);
    if (needs_text(brands, count))
        add_names(reader, outline, brands, scratch);
    if (count_if(brands, count, is_named) > 1 && count_if(brands, count, is_lost))
        return false;
    for (const Appearance *brand = brands; brand < brands + count; brand++)
        if (brand->attempt)
            order->places[observation_set_position(order->attempts, brand->attempt)] =
                place_of(brand, brands, count);
    return true;
}
