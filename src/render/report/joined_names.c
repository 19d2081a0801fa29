#include "render/report/joined_names.h"

#include "base/language.h"

enum { JOINED_MAX = 3 };

const char *joined_names(TextList names, Arena *arena) {
    if (names.count < 2)
        return names.count ? names.items[0] : "";
    size_t listed = MIN(names.count, JOINED_MAX) - 1, rest = names.count - listed;
    g_autofree char *first = text_list_join((TextList){names.items, listed}, ", ");
    return rest == 1 ? arena_printf(arena, TR("%s and %s"), first, names.items[listed])
                     : arena_printf(arena, TR_PLURAL(rest, "%s and %s more", "%s and %s more"),
                                    first, NUMBER(rest));
}
