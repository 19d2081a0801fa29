#include "base/problems.h"

#include "base/text.h"

/* A list of ten thousand bad links needs no more than this to be understood. */
enum { PROBLEMS_A_LINE = 50 };

/* Counts the lines of one severity against the cap. */
typedef struct {
    Place last;
    size_t lines;
    size_t on_last_line;
    bool dropped;
} Quota;

struct Problems {
    Arena *arena;
    LIST_OF(Problem) kept;
    Quota error_quota;
    Quota warning_quota;
    size_t errors;
    Gravity worst;
};

Problems *problems_new(void) {
    Problems *problems = g_new0(Problems, 1);
    problems->arena = arena_new();
    return problems;
}

void problems_free(Problems *problems) {
    if (problems)
        arena_free(problems->arena);
    g_free(problems);
}

static bool quota_admits(Quota *quota, Place place) {
    if (place.line && place.line == quota->last.line && place.record == quota->last.record &&
        text_equal(place.file, quota->last.file))
        return ++quota->on_last_line <= PROBLEMS_A_LINE;
    if (quota->lines == PROBLEM_LINES_MAX) {
        quota->dropped = true;
        return false;
    }
    quota->lines++;
    quota->on_last_line = 1;
    return true;
}

void problems_addv(Problems *problems, Rule rule, Place place, const char *format,
                   va_list arguments) {
    Gravity gravity = rule_gravity(rule);
    problems->worst = MAX(problems->worst, gravity);
    problems->errors += gravity != GRAVITY_WARNING;
    Quota *quota = gravity == GRAVITY_WARNING ? &problems->warning_quota : &problems->error_quota;
    if (gravity <= GRAVITY_REFUSAL && !quota_admits(quota, place))
        return;
    place.file = arena_strdup(problems->arena, place.file);
    place.pointer = arena_strdup(problems->arena, place.pointer);
    place.field = arena_strdup(problems->arena, place.field);
    quota->last = place;
    char *what = arena_take(problems->arena, g_strdup_vprintf(format, arguments));
    char *remedy = strrchr(what, '\n');
    if (remedy)
        *remedy++ = '\0';
    *LIST_ADD(problems->arena, problems->kept) = (Problem){rule, place, what, remedy ? remedy : ""};
}

bool problems_add(Problems *problems, Rule rule, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    problems_addv(problems, rule, place, format, arguments);
    va_end(arguments);
    return false;
}

void problems_copy(Problems *problems, const Problems *from) {
    FOR_EACH (problem, from->kept)
        problems_add(problems, problem->rule, problem->place, "%s\n%s", problem->what,
                     problem->remedy);
}

bool problems_pass_failures(Problems *problems, const Problems *from) {
    FOR_EACH (problem, from->kept)
        if (rule_gravity(problem->rule) == GRAVITY_FAILURE)
            return problems_add(problems, problem->rule, problem->place, "%s\n%s", problem->what,
                                problem->remedy);
    return true;
}

void problems_mark_following(Problems *problems, size_t first) {
    for (size_t i = first; i < problems->kept.count; i++)
        problems->kept.items[i].follows = true;
}

size_t problems_count(const Problems *problems) {
    return problems->kept.count;
}

const Problem *problems_get(const Problems *problems, size_t position) {
    return &problems->kept.items[position];
}

bool problems_has(const Problems *problems, Rule rule, const char *file) {
    for (size_t i = 0; i < problems_count(problems); i++) {
        const Problem *problem = problems_get(problems, i);
        if (problem->rule == rule && g_strcmp0(problem->place.file, file) == 0)
            return true;
    }
    return false;
}

size_t problems_errors(const Problems *problems) {
    return problems->errors;
}

bool problems_has_rule(const Problems *problems, Rule rule) {
    for (size_t i = 0; i < problems_count(problems); i++)
        if (problems_get(problems, i)->rule == rule)
            return true;
    return false;
}

Gravity problems_worst(const Problems *problems) {
    return problems->worst;
}

bool problems_errors_dropped(const Problems *problems) {
    return problems->error_quota.dropped;
}

bool problems_warnings_dropped(const Problems *problems) {
    return problems->warning_quota.dropped;
}
