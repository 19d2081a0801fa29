/* A region of memory that is freed all at once. Records and their strings live in one. */
#pragma once

#include <glib.h>
#include <stddef.h>

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Forgets everything allocated, and keeps the ordinary blocks for reuse. */
void arena_reset(Arena *arena);

/* Zeroed memory. Never NULL, even for a size of 0. */
void *arena_alloc(Arena *arena, size_t size);
#define ARENA_NEW(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

/* Copies `length` bytes and closes them with a NUL. */
char *arena_strndup(Arena *arena, const char *text, size_t length);
/* NULL gives NULL. */
char *arena_strdup(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Moves a string from g_malloc into the arena. NULL gives NULL. */
char *arena_take(Arena *arena, char *text);
