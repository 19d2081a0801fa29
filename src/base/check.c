#include "base/check.h"

#include "base/phrase.h"
#include "base/text.h"

bool check_report(Check *check, Rule rule, const char *pointer, const char *format, ...) {
    if (rule_gravity(rule) == GRAVITY_WARNING)
        check->warnings++;
    else
        check->errors++;
    if (!check->problems)
        return false;
    va_list arguments;
    va_start(arguments, format);
    Place place = check->place;
    place.pointer = pointer;
    problems_addv(check->problems, rule, place, format, arguments);
    va_end(arguments);
    return false;
}

const char *check_name_place(const Check *check, Place other) {
    if (!other.line)
        return other.file ? other.file : PHRASE("another new record");
    if (!other.file || text_equal(other.file, check->place.file))
        return arena_printf(check->arena, PHRASE("line %zu"), other.line);
    return arena_printf(check->arena, PHRASE("line %zu of %s"), other.line, other.file);
}
