#include "workflow/run/dating.h"

#include <string.h>

#define REMEDY "Check this computer's clock, and the clock and zone that dated the answers."

static bool has_warned(const Problems *problems) {
    for (size_t i = problems_count(problems); i-- > 0;)
        if (strcmp(problems_get(problems, i)->remedy, REMEDY) == 0)
            return true;
    return false;
}

Moment dating_not_before(Micros earliest, const char *deed, const Job *job, Arena *arena) {
    if (earliest > job->now && !has_warned(job->problems))
        problems_add(job->problems, RULE_TIME_FUTURE, NOWHERE,
                     "This computer's clock says %s, which is earlier than what the %s rests on. "
                     "So the %s is dated %s.\n" REMEDY,
                     TIME_TEXT(job->now), deed, deed, TIME_TEXT(earliest));
    return moment_from(MAX(job->now, earliest), arena);
}
