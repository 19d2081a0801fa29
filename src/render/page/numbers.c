#include "render/page/numbers.h"

#include "base/text.h"

#include <math.h>

/* Allows for floating-point error, so that an exact half is always rounded up. */
static long hundredths(double share) {
    return lround(fabs(share) * 100 + 1e-9);
}

const char *percent_text(double share, Arena *arena) {
    if (isnan(share))
        return TR("not measured");
    long whole = hundredths(share);
    const char *bound = whole == 0 && share > 0 ? "<" : whole == 100 && share < 1 ? ">" : "";
    return arena_printf(arena, TR("%s%ld%%"), bound, *bound ? CLAMP(whole, 1, 99) : whole);
}

const char *signed_text(double change, Arena *arena) {
    long whole = hundredths(change);
    return change == 0 ? "0"
                       : arena_printf(arena, "%s%s%ld", change > 0 ? "+" : "−", whole ? "" : "<",
                                      MAX(whole, 1));
}

const char *range_text(Range range, Arena *arena) {
    return arena_printf(arena, TR("%s to %s"), percent_text(range.low, arena),
                        percent_text(range.high, arena));
}

const char *signed_range_text(Range range, Arena *arena) {
    return arena_printf(arena, TR("%s to %s"), signed_text(range.low, arena),
                        signed_text(range.high, arena));
}

const char *points_text(double change, Arena *arena) {
    size_t whole = change == 0 ? 0 : (size_t)MAX(hundredths(change), 1);
    return arena_printf(arena, TR_PLURAL(whole, "%s point", "%s points"),
                        signed_text(change, arena));
}
