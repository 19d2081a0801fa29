#include "measure/tones.h"

#include "base/interner.h"
#include "base/markup/visible_line.h"
#include "base/text.h"

static BrandTone *find_brand(ToneBoard board, const char *subject_id) {
    FOR_EACH (brand, board)
        if (text_equal(brand->subject->subject_id, subject_id))
            return brand;
    return NULL;
}

const BrandTone *tone_board_find(ToneBoard board, const char *subject_id) {
    return find_brand(board, subject_id);
}

static CountedReason *find_reason(CountedReasons reasons, ReasonTopic topic) {
    FOR_EACH (reason, reasons)
        if (reason->topic == topic)
            return reason;
    return NULL;
}

const CountedReason *brand_tone_reason(const BrandTone *brand, ReasonSide side, ReasonTopic topic) {
    return find_reason(brand->reasons[side], topic);
}

bool tone_board_is_measured(ToneBoard board) {
    FOR_EACH (brand, board)
        if (brand->toned.count || brand->judged.count)
            return true;
    return false;
}

/* An answer that gives a reason twice counts once. */
static void add_answer(QuotedAnswers *said, Quotation quote, Arena *arena) {
    if (said->answers.count && said->answers.items[said->answers.count - 1] == quote.attempt)
        return;
    *LIST_ADD(arena, said->answers) = quote.attempt;
    if (quote.text)
        *LIST_ADD(arena, said->quotes) = quote;
}

static void add_mention(BrandTone *brand, const TonedMention *mention, Arena *arena) {
    const ObservationEntry *attempt = mention->attempt;
    if (mention->tone) {
        ObservationEntries *by = mention->is_reviewed ? &brand->reviewed : &brand->machine;
        *LIST_ADD(arena, brand->toned) = attempt;
        *LIST_ADD(arena, *by) = attempt;
        add_answer(&brand->tones[mention->tone], (Quotation){attempt, mention->quote}, arena);
    }
    if (mention->is_judged)
        *LIST_ADD(arena, brand->judged) = attempt;
    FOR_EACH (reason, mention->reasons) {
        CountedReasons *side = &brand->reasons[reason->in_favour ? SIDE_FOR : SIDE_AGAINST];
        CountedReason *counted = find_reason(*side, reason->topic);
        counted = counted ? counted : LIST_ADD(arena, *side);
        counted->topic = reason->topic;
        add_answer(&counted->said, (Quotation){attempt, reason->quote}, arena);
    }
}

static int compare_quotes(const void *left, const void *right, void *repeats) {
    return ORDER(GPOINTER_TO_SIZE(g_hash_table_lookup(repeats, ((const Quotation *)right)->text)),
                 GPOINTER_TO_SIZE(g_hash_table_lookup(repeats, ((const Quotation *)left)->text)));
}

/* Extracts that differ only in their markup read the same, so each takes the first one's text. */
static void unify_quotes(QuotedAnswers *said) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) firsts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    FOR_EACH (quote, said->quotes) {
        const char *words = markdown_visible_line(quote->text, scratch);
        const char *first = g_hash_table_lookup(firsts, words);
        if (first)
            quote->text = first;
        else
            g_hash_table_insert(firsts, g_strdup(words), (char *)quote->text);
        arena_reset(scratch);
    }
}

static void rank_quotes(QuotedAnswers *said) {
    if (!said->quotes.count)
        return;
    unify_quotes(said);
    g_autoptr(GHashTable) repeats = g_hash_table_new(g_str_hash, g_str_equal);
    size_t kept = 0;
    FOR_EACH (quote, said->quotes) {
        size_t before = GPOINTER_TO_SIZE(g_hash_table_lookup(repeats, quote->text));
        g_hash_table_insert(repeats, (char *)quote->text, GSIZE_TO_POINTER(before + 1));
        if (!before)
            said->quotes.items[kept++] = *quote;
    }
    said->quotes.count = kept;
    g_qsort_with_data(said->quotes.items, (int)kept, sizeof(Quotation), compare_quotes, repeats);
}

/* "Other" says least, so it comes last however common it is. */
static int compare_reasons(const void *left, const void *right) {
    const CountedReason *a = left, *b = right;
    bool by_topic = a->topic == REASON_OTHER || b->topic == REASON_OTHER ||
                    a->said.answers.count == b->said.answers.count;
    return by_topic ? ORDER(a->topic, b->topic)
                    : ORDER(b->said.answers.count, a->said.answers.count);
}

static void rank(BrandTone *brand) {
    for (Tone tone = TONE_POSITIVE; tone <= TONE_NEGATIVE; tone++)
        rank_quotes(&brand->tones[tone]);
    for (ReasonSide side = 0; side < REASON_SIDES; side++) {
        CountedReasons reasons = brand->reasons[side];
        FOR_EACH (reason, reasons)
            rank_quotes(&reason->said);
        if (reasons.count)
            qsort(reasons.items, reasons.count, sizeof(CountedReason), compare_reasons);
    }
}

static int compare_brands(const void *left, const void *right, void *client_id) {
    const BrandTone *a = left, *b = right;
    int order = ORDER(text_equal(b->subject->subject_id, client_id),
                      text_equal(a->subject->subject_id, client_id));
    order = order ? order : ORDER(b->mentions.count, a->mentions.count);
    return order ? order : strcmp(a->subject->subject_id, b->subject->subject_id);
}

static BrandTone *brand_of(ToneBoard *board, Interner *ids, const ObservationSet *attempts,
                           const ObservationEntry *attempt, Arena *arena) {
    const SubjectConditions *subject =
        observation_set_subject_conditions(attempts, attempt->subject_conditions);
    uint32_t number = interner_add(ids, subject->subject_id, NULL);
    if (number == board->count)
        *LIST_ADD(arena, *board) = (BrandTone){subject};
    return &board->items[number];
}

ToneBoard tone_board_of(const ObservationSet *attempts, TonedMentions mentions, Scope scope,
                        const char *client_id, Arena *arena) {
    ToneBoard board = {0};
    g_autoptr(Interner) ids = interner_new();
    for (size_t i = 0; i < observation_set_count(attempts); i++) {
        const ObservationEntry *attempt = observation_set_get(attempts, i);
        if (attempt->status != STATUS_VALID || !scope_has_attempt(scope, attempts, attempt))
            continue;
        BrandTone *brand = brand_of(&board, ids, attempts, attempt, arena);
        if (attempt->marks & MARK_MENTIONED)
            *LIST_ADD(arena, brand->mentions) = attempt;
    }
    FOR_EACH (mention, mentions)
        if (scope_has_attempt(scope, attempts, mention->attempt))
            add_mention(brand_of(&board, ids, attempts, mention->attempt, arena), mention, arena);
    FOR_EACH (brand, board)
        rank(brand);
    if (board.count)
        g_qsort_with_data(board.items, (int)board.count, sizeof(BrandTone), compare_brands,
                          (void *)client_id);
    return board;
}
