#include "store/cache_file.h"

#include "base/interner.h"
#include "base/os/fs.h"
#include "store/bag.h"

#include <string.h>

enum { CACHE_BYTES_MAX = 256 * 1000 * 1000 };

CacheBody cache_file_read(CacheFile file, Arena *arena) {
    g_autofree char *path = g_build_filename(file.dir, file.name, NULL);
    g_autoptr(Problems) ignored = problems_new();
    g_autoptr(GString) stored = fs_read_file(path, CACHE_BYTES_MAX, ignored);
    uint64_t checksum = 0;
    if (!stored || stored->len < sizeof checksum)
        return (CacheBody){0};
    const char *body = stored->str + sizeof checksum;
    size_t length = stored->len - sizeof checksum;
    memcpy(&checksum, stored->str, sizeof checksum);
    return checksum == hash_bytes(body, length, file.key)
               ? (CacheBody){memcpy(arena_alloc(arena, length), body, length), length}
               : (CacheBody){0};
}

CacheBody cache_file_write(CacheFile file, GVariant *value, Arena *arena) {
    size_t length = g_variant_get_size(value);
    char *body = arena_alloc(arena, length);
    g_variant_store(value, body);
    uint64_t checksum = hash_bytes(body, length, file.key);
    g_autoptr(GString) stored = g_string_new_len((const char *)&checksum, sizeof checksum);
    g_string_append_len(stored, body, (gssize)length);
    g_autofree char *path = g_build_filename(file.dir, file.name, NULL);
    g_autoptr(Problems) ignored = problems_new();
    if (!bag_holds_folder(file.dir))
        fs_publish_bytes(path, FS_REPLACE, stored->str, stored->len, ignored);
    return (CacheBody){body, length};
}
