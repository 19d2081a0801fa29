#include "workflow/verify/verification.h"

void findings_add_unchecked(Findings *findings, const char *ref, const char *reason, Place place) {
    Arena *arena = findings->arena;
    *LIST_ADD(arena, findings->unchecked) = (Unchecked){
        arena_strdup(arena, ref), reason,
        place.file ? arena_take(arena, g_path_get_basename(place.file)) : NULL, place.line};
}
