#include "render/report/step_words.h"

#include "base/text.h"
#include "render/report/day_words.h"
#include "render/report/row_labels.h"

static const char *page_title(const RankedStep *step, Arena *arena) {
    switch (step->fault) {
    case STEP_FAULT_NOINDEX:
        return arena_printf(arena, TR("Take “noindex” off %s."), step->about);
    case STEP_FAULT_CHALLENGE:
        return arena_printf(arena, TR("Check that crawlers get past the bot check on %s."),
                            step->about);
    case STEP_FAULT_ERROR:
        return arena_printf(arena, TR("Mend the error on %s."), step->about);
    case STEP_FAULT_NOSNIPPET:
        return arena_printf(arena, TR("Take “nosnippet” off %s."), step->about);
    case STEP_FAULT_CANONICAL:
        return arena_printf(arena, TR("Check the canonical link of %s, which points elsewhere."),
                            step->about);
    default:
        return arena_printf(arena, TR("Make %s readable without scripts."), step->about);
    }
}

static const char *topic_title(const RankedStep *step, Arena *arena) {
    size_t count = step->prompt_ids.count;
    if (!step->question)
        return arena_printf(
            arena, TR_PLURAL(count, "Answer %s question on “%s”.", "Answer %s questions on “%s”."),
            NUMBER(count), step->about);
    return count == 1 ? arena_printf(arena, TR("Answer the question “%s”"), step->question)
                      : arena_printf(arena,
                                     TR_PLURAL(count, "Answer %s question, such as “%s”",
                                               "Answer %s questions, such as “%s”"),
                                     NUMBER(count), step->question);
}

const char *step_title(const RankedStep *step, const char *client, Arena *arena) {
    switch (step->kind) {
    case STEP_UNBLOCK_CRAWLER:
        return step->shown_by ? arena_printf(arena, TR("Unblock %s in robots.txt."),
                                             names_text(step->names, arena))
                              : TR("Mend robots.txt, whose error keeps crawlers out.");
    case STEP_UNBLOCK_PAGE:
        return page_title(step, arena);
    case STEP_REDIRECT:
        return arena_printf(arena, TR("Redirect the dead address %s."), step->about);
    case STEP_CORRECT_CLAIM:
        return step->about ? arena_printf(arena, TR("Correct the claim “%s”"), step->about)
                           : TR("Correct a wrong claim.");
    case STEP_GET_LISTED:
        return arena_printf(arena,
                            step->read_at.text ? TR("Get %s onto %s.")
                                               : TR("Get %s onto %s, if it is not there."),
                            client, step->about);
    case STEP_ANSWER_TOPIC:
        return topic_title(step, arena);
    default:
        return arena_printf(arena, TR("Win back the citations of %s."), step->about);
    }
}

static const char *blocked_sentence(const RankedStep *step, Arena *arena) {
    size_t count = step->answers.count;
    if (!count)
        return TR("No measured answer depends on it.");
    return arena_printf(
        arena,
        step->pages.count
            ? TR_PLURAL(count, "%s answer cites a blocked page.", "%s answers cite a blocked page.")
            : TR_PLURAL(count, "%s answer comes from an engine that is kept out.",
                        "%s answers come from an engine that is kept out."),
        NUMBER(count));
}

static const char *topic_sentence(const RankedStep *step, const char *client, Arena *arena) {
    size_t count = step->answers.count;
    return arena_printf(
        arena,
        step->is_by_names
            ? TR_PLURAL(count, "%s answer there names a rival, and none names %s.",
                        "%s answers there name a rival, and none names %s.")
            : TR_PLURAL(count, "%s answer there cites a rival’s site, and none that of %s.",
                        "%s answers there cite a rival’s site, and none that of %s."),
        NUMBER(count), client);
}

static const char *count_sentence(const RankedStep *step, const char *client, Arena *arena) {
    size_t count = step->answers.count;
    switch (step->kind) {
    case STEP_UNBLOCK_CRAWLER:
        return blocked_sentence(step, arena);
    case STEP_CORRECT_CLAIM:
        return arena_printf(arena, TR_PLURAL(count, "%s answer says it.", "%s answers say it."),
                            NUMBER(count));
    case STEP_ANSWER_TOPIC:
        return topic_sentence(step, client, arena);
    case STEP_WIN_BACK:
        return arena_printf(
            arena,
            TR_PLURAL(count, "Like for like, %s answer cited it in the cycle before, and none now.",
                      "Like for like, %s answers cited it in the cycle before, and none now."),
            NUMBER(count));
    default:
        break;
    }
    if (step->kind == STEP_UNBLOCK_PAGE && step->pages.count && count)
        return arena_printf(arena,
                            TR_PLURAL(count, "%s answer cites a page with the same fault.",
                                      "%s answers cite a page with the same fault."),
                            NUMBER(count));
    if (step->kind == STEP_GET_LISTED && !step->read_at.text)
        return arena_printf(arena,
                            TR_PLURAL(count, "%s answer that names a rival and not %s cites it.",
                                      "%s answers that name a rival and not %s cite it."),
                            NUMBER(count), client);
    return count
               ? arena_printf(arena, TR_PLURAL(count, "%s answer cites it.", "%s answers cite it."),
                              NUMBER(count))
               : TR("No answer is known to cite it.");
}

/* NULL where no fetch bears on it. */
static const char *reading_sentence(const RankedStep *step, const char *client, Arena *arena) {
    if (!step->read_at.text)
        return step->kind == STEP_GET_LISTED ? TR("The page was not read.") : NULL;
    const char *day = day_words_with_year(step->read_at.at, arena);
    switch (step->kind) {
    case STEP_CORRECT_CLAIM:
        return arena_printf(arena, TR("On %s, it stood on %s."), day, step->source);
    case STEP_GET_LISTED:
        return arena_printf(arena, TR("On %s, it named %s and not %s."), day,
                            names_text(step->names, arena), client);
    default:
        return arena_printf(arena, TR("It was checked on %s."), day);
    }
}

const char *step_reason(const RankedStep *step, const char *client, Arena *arena) {
    const char *count = count_sentence(step, client, arena);
    const char *reading = reading_sentence(step, client, arena);
    const char *reason = reading ? arena_printf(arena, "%s %s", count, reading) : count;
    return step->also_trains
               ? arena_printf(arena, "%s %s", reason, TR("Allowing it also allows training."))
               : reason;
}

const char *step_lack_title(StepLack lack) {
    static const char *const WORDS[] = {[LACK_RIVALS] = TR_LATER("Add the rivals to compare with."),
                                        [LACK_SOURCES] =
                                            TR_LATER("Collect answers with their sources."),
                                        [LACK_SITE_CHECK] = TR_LATER("Check the site."),
                                        [LACK_TRAFFIC] = TR_LATER("Import the site’s traffic.")};
    return TR(WORDS[lack]);
}

const char *step_lack_reason(StepLack lack) {
    static const char *const REASONS[] = {
        [LACK_RIVALS] = TR_LATER("None is tracked, so nothing shows where others are chosen."),
        [LACK_SOURCES] =
            TR_LATER("No answer has a known source, so nothing shows which pages to work on."),
        [LACK_SITE_CHECK] = TR_LATER("The site and the cited pages were not read, so blocked "
                                     "crawlers and dead addresses cannot show."),
        [LACK_TRAFFIC] =
            TR_LATER("Its analytics or logs would show whether assistants send visitors.")};
    return TR(REASONS[lack]);
}
