#include "workflow/collect/request_budget.h"

#include "base/os/folder_lock.h"
#include "base/phrase.h"
#include "base/text.h"
#include "store/state_file.h"

enum { RESERVED_AT_ONCE = 10 };

#define MONTH_MEMBERS(Struct)                                                 \
    MEMBER(Struct, month, "month", &TEXT_SHAPE, "a UTC month, like 2026-09"), \
        MEMBER(Struct, requests, "requests", &TALLY_SHAPE, "the requests counted in it")

static const Member USE_MEMBERS[] = {
    MONTH_MEMBERS(MonthlyUse),
    MEMBER(MonthlyUse, cap, "cap", &COUNT_OR_NULL_SHAPE, "the most that are allowed"),
};
const Shape MONTHLY_USE_OR_NULL_SHAPE = {OBJECT_OF(MonthlyUse, USE_MEMBERS), .nullable = true};

typedef struct {
    const char *month;
    int64_t requests;
    UnknownMembers unknown;
} MonthCount;

typedef struct {
    LIST_OF(MonthCount) months;
    UnknownMembers unknown;
} Counts;

static const Member COUNT_MEMBERS[] = {MONTH_MEMBERS(MonthCount)};
static const Shape COUNT = {OBJECT_OF(MonthCount, COUNT_MEMBERS), KEEPING_UNKNOWN(MonthCount)};
static const Member MEMBERS[] = {
    MEMBER(Counts, months, "months", LIST_SHAPE_OF(&COUNT), "the count of each month")};
static const Shape COUNTS = {OBJECT_OF(Counts, MEMBERS), KEEPING_UNKNOWN(Counts)};

struct RequestBudget {
    char *client_dir; /* NULL when nothing is counted */
    char *path;
    Problems *problems;
    int64_t cap;
    TimeText month;
    int64_t counted;  /* on disk for that month, when it was last read */
    int64_t reserved; /* those of them that this budget may still send */
};

int64_t monthly_use_left(const MonthlyUse *use) {
    return use->cap ? MAX(use->cap - use->requests, 0) : INT64_MAX;
}

const char *monthly_use_text(const MonthlyUse *use, Arena *arena) {
    return use->cap ? arena_printf(arena,
                                   PHRASE("The client has used %s of its monthly cap of %s in %s."),
                                   NUMBER((size_t)use->requests),
                                   COUNTED((size_t)use->cap, "request"), use->month)
                    : arena_printf(arena,
                                   PHRASE("The client has used %s in %s, and has no monthly cap."),
                                   COUNTED((size_t)use->requests, "request"), use->month);
}

void monthly_use_warn_of_cap(const MonthlyUse *use, Problems *problems) {
    problems_add(
        problems, RULE_CAP_REACHED, NOWHERE,
        "The client's cap of %s is spent for %s, so what is due is not asked.\n"
        "Wait for the next month, or raise the cap with " NAME_OPERATION("client.cadence") ".",
        COUNTED((size_t)use->cap, "request"), use->month);
}

static TimeText this_month(void) {
    TimeText month = time_format_day(time_day(time_now()));
    month.text[strlen("2026-09")] = '\0';
    return month;
}

/* Adds the month to `counts` where it is new. */
static MonthCount *find_month(Counts *counts, const char *month, Arena *arena) {
    Counts longer = {0};
    FOR_EACH (count, counts->months) {
        if (text_equal(count->month, month))
            return count;
        *LIST_ADD(arena, longer.months) = *count;
    }
    MonthCount *added = LIST_ADD(arena, longer.months);
    added->month = month;
    counts->months = longer.months;
    return added;
}

static bool read_count(RequestBudget *budget) {
    g_autoptr(Arena) arena = arena_new();
    Counts *counts = state_file_read(budget->path, &COUNTS, arena, budget->problems);
    budget->month = this_month();
    budget->counted = counts ? find_month(counts, budget->month.text, arena)->requests : 0;
    return counts != NULL;
}

/* Reserves as many as `wanted` within the cap, or gives back where that is negative. */
static bool change_count(RequestBudget *budget, int64_t wanted) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(FolderLock) lock = folder_lock_exclusive(budget->client_dir, budget->problems);
    Counts *counts = lock ? state_file_read(budget->path, &COUNTS, arena, budget->problems) : NULL;
    if (!counts)
        return false;
    MonthCount *count = find_month(counts, budget->month.text, arena);
    int64_t left = monthly_use_left(&(MonthlyUse){.requests = count->requests, budget->cap});
    int64_t change = MIN(wanted, left);
    count->requests = MAX(count->requests + change, 0);
    if (change && !state_file_write(budget->path, &COUNTS, counts, budget->problems))
        return false;
    budget->counted = count->requests;
    budget->reserved += change;
    return true;
}

static RequestBudget *request_budget_of_client(const Client *client, const char *dir,
                                               Problems *problems) {
    g_autoptr(RequestBudget) budget = g_new0(RequestBudget, 1);
    if (!client || !client->tracking)
        return g_steal_pointer(&budget);
    *budget = (RequestBudget){g_strdup(dir),
                              g_build_filename(dir, TRACKING_FOLDER, "requests.json", NULL),
                              problems, client->tracking->monthly_cap};
    return read_count(budget) ? g_steal_pointer(&budget) : NULL;
}

RequestBudget *request_budget_of_run(const Run *run, const Job *job) {
    g_autoptr(History) history = history_of_run_whole(run, job);
    return history ? request_budget_of_client(history->client, history->client_dir, job->problems)
                   : NULL;
}

void request_budget_free(RequestBudget *budget) {
    if (!budget)
        return;
    if (budget->reserved)
        change_count(budget, -budget->reserved);
    g_free(budget->client_dir);
    g_free(budget->path);
    g_free(budget);
}

static MonthlyUse use_of(const RequestBudget *budget) {
    return (MonthlyUse){budget->month.text, budget->counted - budget->reserved, budget->cap};
}

MonthlyUse *request_budget_use(const RequestBudget *budget, Arena *arena) {
    if (!budget->client_dir)
        return NULL;
    MonthlyUse *use = ARENA_NEW(arena, MonthlyUse, 1);
    *use = use_of(budget);
    use->month = arena_strdup(arena, use->month);
    return use;
}

MonthlyUse *monthly_use_of_client(const Client *client, const char *dir, Arena *arena,
                                  Problems *problems) {
    g_autoptr(RequestBudget) budget = request_budget_of_client(client, dir, problems);
    return budget ? request_budget_use(budget, arena) : NULL;
}

int64_t request_budget_left(const RequestBudget *budget) {
    MonthlyUse use = use_of(budget);
    return monthly_use_left(&use);
}

bool request_budget_reserve(RequestBudget *budget) {
    if (!budget->client_dir)
        return true;
    bool is_new_month = !text_equal(budget->month.text, this_month().text);
    if (is_new_month && !(change_count(budget, -budget->reserved) && read_count(budget)))
        return false;
    return budget->reserved || (change_count(budget, RESERVED_AT_ONCE) && budget->reserved);
}

void request_budget_spend(RequestBudget *budget) {
    budget->reserved -= budget->client_dir != NULL;
}
