#include "workflow/verify/verification.h"

void verification_add_unchecked(Verification *verification, const char *ref, const char *reason,
                                Place place) {
    Arena *arena = verification->arena;
    *LIST_ADD(arena, verification->unchecked) =
        (Unchecked){arena_strdup(arena, ref), reason,
                    place.file ? arena_take(arena, g_path_get_basename(place.file)) : NULL,
                    (int64_t)place.line};
}
