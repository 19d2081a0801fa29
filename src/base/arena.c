#include "base/arena.h"

#include <stdalign.h>
#include <string.h>

/* ASan sees only whole blocks, unless it is told which of their bytes are in use. */
#if defined(__SANITIZE_ADDRESS__) || g_macro__has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
enum { GAP = 8 };
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
enum { GAP = 0 };
#endif

enum { BLOCK_SIZE = 64 * 1024, LARGE_SIZE = BLOCK_SIZE / 4, ALIGNMENT = 8 };

typedef struct Block {
    struct Block *next;
    alignas(ALIGNMENT) char bytes[];
} Block;

struct Arena {
    Block *used;  /* of BLOCK_SIZE; the first is being filled */
    Block *spare; /* of BLOCK_SIZE */
    Block *large; /* one allocation each */
    size_t room;
};

static void push(Block **list, Block *block) {
    block->next = *list;
    *list = block;
}

static Block *pop(Block **list) {
    Block *block = *list;
    *list = block->next;
    return block;
}

static void free_blocks(Block **list) {
    while (*list)
        g_free(pop(list));
}

Arena *arena_new(void) {
    return g_new0(Arena, 1);
}

void arena_reset(Arena *arena) {
    free_blocks(&arena->large);
    while (arena->used) {
        ASAN_POISON_MEMORY_REGION(arena->used->bytes, BLOCK_SIZE);
        push(&arena->spare, pop(&arena->used));
    }
    arena->room = 0;
}

void arena_free(Arena *arena) {
    if (!arena)
        return;
    arena_reset(arena);
    free_blocks(&arena->spare);
    g_free(arena);
}

static inline char *reserve(Arena *arena, size_t wanted) {
    size_t size = (MAX(wanted, 1) + GAP + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > LARGE_SIZE) {
        push(&arena->large, g_malloc(sizeof(Block) + wanted));
        return arena->large->bytes;
    }
    if (size > arena->room) {
        push(&arena->used,
             arena->spare ? pop(&arena->spare) : g_malloc(sizeof(Block) + BLOCK_SIZE));
        ASAN_POISON_MEMORY_REGION(arena->used->bytes, BLOCK_SIZE);
        arena->room = BLOCK_SIZE;
    }
    char *memory = arena->used->bytes + (BLOCK_SIZE - arena->room);
    arena->room -= size;
    ASAN_UNPOISON_MEMORY_REGION(memory, wanted);
    return memory;
}

/* The system zeroes a large one page by page, so that room which is never used costs no memory. */
void *arena_alloc(Arena *arena, size_t size) {
    if (size <= LARGE_SIZE)
        return memset(reserve(arena, size), 0, size);
    push(&arena->large, g_malloc0(sizeof(Block) + size));
    return arena->large->bytes;
}

char *arena_strndup(Arena *arena, const char *text, size_t length) {
    char *copy = memcpy(reserve(arena, length + 1), text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_strdup(Arena *arena, const char *text) {
    return text ? arena_strndup(arena, text, strlen(text)) : NULL;
}

char *arena_take(Arena *arena, char *text) {
    char *copy = arena_strdup(arena, text);
    g_free(text);
    return copy;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_take(arena, text);
}
