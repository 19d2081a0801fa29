#include "render/explore/reasons.h"

#include "render/report/section_tone.h"

enum { REASONS_IN_LEAD = 3, QUOTES_EACH = 2 };

static void lead(Explorer *explorer, const BrandTone *own) {
    View *view = explorer->view;
    Cells sentences = {0};
    if (!own->mentions.count) {
        explorer_say(explorer, &sentences, TR("%s is not mentioned here, so it has no tone."),
                     explorer->client);
    } else if (!own->toned.count) {
        explorer_say(explorer, &sentences, TR("The tone of answers about %s is not measured."),
                     explorer->client);
    } else {
        *LIST_ADD(explorer->arena, sentences) = tone_say_counts(view, own);
        *LIST_ADD(explorer->arena, sentences) = tone_say_whose(view, own);
    }
    for (ReasonSide side = 0; side < REASON_SIDES; side++)
        if (own->reasons[side].count)
            *LIST_ADD(explorer->arena, sentences) =
                tone_say_reasons(view, own, side, REASONS_IN_LEAD);
    page_heading(explorer->page,
                 arena_printf(explorer->arena, TR("How answers speak of %s"), explorer->client));
    explorer_lead(explorer, sentences);
}

static ToneGaps gaps_of(ToneBoard board) {
    size_t mentions = 0, toned = 0, judged = 0;
    FOR_EACH (brand, board) {
        mentions += brand->mentions.count;
        toned += brand->toned.count;
        judged += brand->judged.count;
    }
    return (ToneGaps){toned < mentions, mentions && !judged};
}

static bool has_reasons(ToneBoard board) {
    FOR_EACH (brand, board)
        if (brand->reasons[SIDE_FOR].count || brand->reasons[SIDE_AGAINST].count)
            return true;
    return false;
}

ToneGaps explore_reasons(Explorer *explorer) {
    View *view = explorer->view;
    ToneBoard board = tone_board_of(explorer->attempts, explorer->results->toned, explorer->scope,
                                    explorer->results->client_id, explorer->arena);
    const BrandTone *own = tone_board_find(board, explorer->results->client_id);
    if (!own) {
        explorer_lead_with_nothing(explorer);
        return (ToneGaps){0};
    }
    lead(explorer, own);
    ToneGaps gaps = gaps_of(board);
    if (!tone_board_is_measured(board))
        return gaps;
    page_heading(explorer->page, TR("Tone"));
    tone_put_table(view, board);
    page_heading(explorer->page, TR("For and against"));
    if (!has_reasons(board))
        page_paragraph(explorer->page, "%s",
                       gaps.reasons ? TR("Reasons are not measured.")
                                    : TR("The judge found no reason in these answers."));
    tone_put_reasons(view, board, SIDE_FOR);
    tone_put_reasons(view, board, SIDE_AGAINST);
    tone_put_method(view);
    page_heading(explorer->page, TR("In the engines’ words"));
    tone_put_extracts(view, board, QUOTES_EACH, true);
    return gaps;
}
