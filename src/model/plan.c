#include "model/plan.h"

#include "base/os/digest.h"
#include "model/conditions.h"

#include <stdlib.h>

enum { METHOD_SURFACES = 4, METHOD_SESSIONS = 3, DEFAULT_DAYS = 6 };

static bool is_day(const char *text) {
    int32_t day = 0;
    return time_parse_day(text, &day);
}

static const TextForm DAY_FORM = {is_day, RULE_TIMESTAMP, "a real day",
                                  "Write it like 2026-09-10."};
static const Shape DAY = {SHAPE_TEXT, .form = &DAY_FORM};
static const Shape SURFACES = {SHAPE_LIST, .items = &SURFACE_SHAPE, .unique = true, .most = 100};
static const Shape SESSIONS = {SHAPE_COUNT, .most = PLAN_SESSIONS_MAX};
static const Shape DAYS = {SHAPE_COUNT, .most = PLAN_DAYS_MAX};
static const Member MEMBERS[] = {
    MEMBER(Plan, surfaces, "surfaces", &SURFACES, "the surfaces to ask"),
    MEMBER(Plan, sessions, "sessions", &SESSIONS, "how often each question is asked on each"),
    MEMBER(Plan, days, "days", &DAYS, "the number of days to spread the attempts over"),
    MEMBER(Plan, start, "start", &DAY, "the first of those days"),
    MEMBER(Plan, seed, "seed", &TALLY_SHAPE, "the number that fixes the order"),
};

const Shape PLAN_OR_NULL_SHAPE = {OBJECT_OF(Plan, MEMBERS), KEEPING_UNKNOWN(Plan),
                                  .nullable = true};

Plan plan_default(int32_t today, Arena *arena) {
    Plan plan = {.sessions = METHOD_SESSIONS,
                 .days = DEFAULT_DAYS,
                 .start = arena_strdup(arena, DAY_TEXT(today)),
                 .seed = 1};
    for (size_t i = 0; i < METHOD_SURFACES; i++)
        *LIST_ADD(arena, plan.surfaces) = PUBLIC_SURFACES[i];
    return plan;
}

/* SHA-256, so that a stored seed gives the same order on any machine and in any release. */
static uint64_t shuffle_key_of(const Plan *plan, const char *surface, const Prompt *prompt) {
    g_autofree char *name =
        g_strdup_printf("%lld %s %s", (long long)plan->seed, surface, prompt->id);
    Digest digest = digest_of_text(name);
    digest.hex[16] = '\0';
    return g_ascii_strtoull(digest.hex, NULL, 16);
}

static int compare_planned(const void *left, const void *right) {
    const Planned *a = left;
    const Planned *b = right;
    if (a->day != b->day)
        return a->day < b->day ? -1 : 1;
    if (a->session_number != b->session_number)
        return a->session_number < b->session_number ? -1 : 1;
    return ORDER(a->shuffle_key, b->shuffle_key);
}

/* Each session goes through the questions in the same shuffled order, which keeps the repeats of a
 * question as far apart as they can be. */
static void lay_out_surface(const Plan *plan, const Panel *panel, const char *surface,
                            Planned *out) {
    int64_t questions = (int64_t)panel->prompts.count;
    int64_t attempts = questions * plan->sessions;
    int32_t start = 0;
    time_parse_day(plan->start, &start);
    for (int64_t i = 0; i < questions; i++) {
        const Prompt *prompt = &panel->prompts.items[i];
        out[i] = (Planned){prompt, surface, .shuffle_key = shuffle_key_of(plan, surface, prompt)};
    }
    qsort(out, (size_t)questions, sizeof *out, compare_planned);
    for (int64_t i = 0; i < attempts; i++) {
        out[i] = out[i % questions];
        out[i].session_number = (uint32_t)(i / questions + 1);
        out[i].day = start + (int32_t)(i * plan->days / attempts);
    }
}

PlannedList plan_lay_out(const Plan *plan, const Panel *panel, Arena *arena) {
    size_t each = panel->prompts.count * (size_t)plan->sessions;
    size_t count = each * plan->surfaces.count;
    PlannedList all = {ARENA_NEW(arena, Planned, count), count};
    for (size_t i = 0; i < plan->surfaces.count; i++)
        lay_out_surface(plan, panel, plan->surfaces.items[i], all.items + i * each);
    qsort(all.items, all.count, sizeof *all.items, compare_planned);
    return all;
}
