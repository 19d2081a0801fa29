/* What the engines say: the tone, the reasons for and against, and a claim that is wrong. Where no
 * judge gave reasons, the most repeated sentences about the client stand in for them. */
#include "base/markup/markdown.h"
#include "base/markup/visible_line.h"
#include "render/brief/parts.h"
#include "render/report/section_tone.h"
#include "render/report/tone_words.h"

enum { QUOTE_WORDS_MAX = 30, REASONS_MAX = 2 };

static int compare_sayings(const void *left, const void *right, void *unused G_GNUC_UNUSED) {
    return ORDER(((const Saying *)right)->count, ((const Saying *)left)->count);
}

static bool is_in_scope(const Brief *brief, const ObservationEntry *attempt) {
    return scope_has_attempt(brief->scope, brief->view->results->report->attempts, attempt);
}

static Sayings rank_sayings(const Brief *brief, Sayings all) {
    Sayings ranked = {0};
    FOR_EACH (saying, all) {
        Saying kept = {0};
        FOR_EACH (utterance, *saying)
            if (is_in_scope(brief, utterance->attempt))
                *LIST_ADD(brief->arena, kept) = *utterance;
        if (kept.count)
            *LIST_ADD(brief->arena, ranked) = kept;
    }
    if (ranked.count)
        g_qsort_with_data(ranked.items, (int)ranked.count, sizeof(Saying), compare_sayings, NULL);
    return ranked;
}

/* Its first wording is quoted, since the others were measured against that one. */
static Cell quote_of(const Brief *brief, Saying saying, const char *repeats) {
    const ObservationEntry *first = saying.items[0].attempt;
    const ObservationSet *all = brief->view->results->report->attempts;
    Arena *arena = brief->arena;
    const char *surface =
        observation_set_subject_conditions(all, first->subject_conditions)->conditions.surface;
    const char *source = arena_printf(arena, "%s, %s", brief_engine(brief, surface),
                                      brief_day(brief, first->observed_at));
    Cell quote = {
        arena_printf(arena, TR("“%s”"), brief_clip(brief, saying.items[0].text, QUOTE_WORDS_MAX)),
        saying.count > 1 ? arena_printf(arena, "%s · %s", source, repeats) : source};
    if (brief->view->drilldowns)
        cell_link(&quote, source, drilldowns_add_answer(brief->view->drilldowns, first), arena);
    ObservationEntries attempts = {0};
    FOR_EACH (utterance, saying)
        *LIST_ADD(arena, attempts) = utterance->attempt;
    if (saying.count > 1)
        cell_link(&quote, repeats, brief_link_answers(brief, quote.text, attempts), arena);
    return quote;
}

/* The client's wrong claim that the most answers make. It is empty where there is none. */
static Saying commonest_wrong_claim(const Brief *brief) {
    const Results *results = brief->view->results;
    g_autoptr(Interner) texts = interner_new();
    Sayings claims = {0};
    FOR_EACH (claim, results->claims) {
        const SubjectConditions *key = observation_set_subject_conditions(
            results->report->attempts, claim->attempt->subject_conditions);
        if (!text_equal(key->subject_id, brief->standing->subject->subject_id) ||
            !is_in_scope(brief, claim->attempt))
            continue;
        const char *text = markdown_parse(claim->fact->claim, brief->arena).text;
        uint32_t number = interner_add(texts, text, NULL);
        Saying *same =
            number < claims.count ? &claims.items[number] : LIST_ADD(brief->arena, claims);
        if (!same->count || same->items[same->count - 1].attempt != claim->attempt)
            *LIST_ADD(brief->arena, *same) = (Utterance){claim->attempt, text};
    }
    Saying commonest = {0};
    FOR_EACH (claim, claims)
        commonest = claim->count > commonest.count ? *claim : commonest;
    return commonest;
}

static bool repeats_claim(const Brief *brief, Saying saying, Saying wrong) {
    const char *claim =
        wrong.count ? g_strchomp(arena_strdup(brief->arena, wrong.items[0].text)) : NULL;
    FOR_EACH (utterance, saying)
        if (claim && (strstr(utterance->text, claim) || strstr(claim, utterance->text)))
            return true;
    return false;
}

static Cells quote_sayings(const Brief *brief, Saying wrong, size_t room) {
    Sayings sayings = rank_sayings(brief, brief->view->results->sayings);
    Cells quotes = {0};
    FOR_EACH (saying, sayings) {
        bool is_lone = saying->count == 1 && quotes.count;
        if (is_lone || quotes.count >= room)
            break;
        if (!repeats_claim(brief, *saying, wrong))
            *LIST_ADD(brief->arena, quotes) = quote_of(
                brief, *saying,
                arena_strdup(brief->arena, TR_COUNT(saying->count, "in similar words in %s answer",
                                                    "in similar words in %s answers")));
    }
    return quotes;
}

static bool is_quoted(Cells quotes, const char *text) {
    FOR_EACH (quote, quotes)
        if (text_equal(quote->text, text))
            return true;
    return false;
}

static bool is_in_readers_language(const Brief *brief, const ObservationEntry *attempt) {
    const Prompt *prompt = observation_set_prompt(brief->view->results->report->attempts, attempt);
    return g_str_has_prefix(prompt->language, LANGUAGE_NAMES[language_in_use()]);
}

/* Where some extracts are in the reader's language, one of those is quoted. An extract that holds
 * the wrong claim would pass it off as a reason. */
static void add_reason(const Brief *brief, Cells *quotes, const CountedReason *reason,
                       ReasonSide side, Saying wrong) {
    bool can_be_read = false;
    FOR_EACH (quotation, reason->said.quotes)
        can_be_read |= is_in_readers_language(brief, quotation->attempt);
    FOR_EACH (quotation, reason->said.quotes) {
        if (can_be_read && !is_in_readers_language(brief, quotation->attempt))
            continue;
        Utterance said = {quotation->attempt, markdown_visible_line(quotation->text, brief->arena)};
        Cell quote = quote_of(brief, (Saying){&said, 1}, NULL);
        if (repeats_claim(brief, (Saying){&said, 1}, wrong) || is_quoted(*quotes, quote.text))
            continue;
        quote.note = arena_printf(
            brief->arena, side == SIDE_FOR ? TR("In favour: %s · %s") : TR("Against: %s · %s"),
            reason_title(reason->topic), quote.note);
        *LIST_ADD(brief->arena, *quotes) = quote;
        return;
    }
}

/* The commonest reason of each side. With room for one, it is the one that more answers give. */
static Cells quote_reasons(const Brief *brief, const BrandTone *own, Saying wrong, size_t room) {
    size_t answers[REASON_SIDES] = {0};
    for (ReasonSide side = 0; side < REASON_SIDES; side++)
        if (own->reasons[side].count)
            answers[side] = own->reasons[side].items->said.answers.count;
    if (room == 1)
        answers[answers[SIDE_FOR] < answers[SIDE_AGAINST] ? SIDE_FOR : SIDE_AGAINST] = 0;
    Cells quotes = {0};
    for (ReasonSide side = 0; room && side < REASON_SIDES; side++)
        if (answers[side])
            add_reason(brief, &quotes, own->reasons[side].items, side, wrong);
    return quotes;
}

static Cells say_tone(const Brief *brief, const BrandTone *own) {
    Cells sentences = {0};
    if (own->toned.count) {
        *LIST_ADD(brief->arena, sentences) = tone_say_counts(brief->view, own);
        *LIST_ADD(brief->arena, sentences) = tone_say_whose(brief->view, own);
    }
    for (ReasonSide side = 0; brief->room.quotes && side < REASON_SIDES; side++)
        if (own->reasons[side].count)
            *LIST_ADD(brief->arena, sentences) =
                tone_say_reasons(brief->view, own, side, MIN(brief->room.quotes, REASONS_MAX));
    return sentences;
}

static Cells choose_quotes(const Brief *brief, const BrandTone *own) {
    Saying wrong = commonest_wrong_claim(brief);
    Sayings recurring = rank_sayings(brief, brief->view->results->checked_wrong);
    bool recurs = recurring.count && recurring.items->count > wrong.count;
    wrong = recurs ? *recurring.items : wrong;
    size_t room = brief->room.quotes - (wrong.count && brief->room.quotes);
    bool has_reasons = own->reasons[SIDE_FOR].count || own->reasons[SIDE_AGAINST].count;
    Cells quotes =
        has_reasons ? quote_reasons(brief, own, wrong, room) : quote_sayings(brief, wrong, room);
    if (wrong.count) {
        Cell quote =
            quote_of(brief, wrong,
                     arena_strdup(brief->arena,
                                  recurs ? TR_COUNT(wrong.count, "in similar words in %s answer",
                                                    "in similar words in %s answers")
                                         : TR_COUNT(wrong.count, "in %s checked answer",
                                                    "in %s checked answers")));
        quote.detail = TR("Checked, and wrong.");
        *LIST_ADD(brief->arena, quotes) = quote;
    }
    return quotes;
}

void brief_put_quotes(const Brief *brief) {
    View *view = brief->view;
    const BrandTone *found =
        tone_board_find(tone_board_in(view), brief->standing->subject->subject_id);
    BrandTone own = found ? *found : (BrandTone){0};
    Cells sentences = say_tone(brief, &own);
    Cells quotes = view->presentation.is_public ? (Cells){0} : choose_quotes(brief, &own);
    if (sentences.count || quotes.count)
        page_subheading(view->page, TR("What the engines say"));
    if (sentences.count) {
        page_open_box(view->page, "run-on");
        page_findings(view->page, sentences);
        page_close_box(view->page);
    }
    FOR_EACH (quote, quotes)
        page_quote(view->page, *quote);
}
