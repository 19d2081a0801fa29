#include "json_mutator.h"

#include "base/json/shape.h"

#include <stdlib.h>
#include <string.h>

static const char *const ODD_VALUES[] = {
    "null", "true",       "false", "0",      "1",     "2",           "-1",
    "0.5",  "4294967296", "1e19",  "-1e300", "1e300", "3e11",        "[]",
    "{}",   "[0]",        "[{}]",  "\"\"",   "\" \"", "\"\\u0000\"", "\"é\\n😀\"",
};

/* Where a value lies: under `key` in an object, or at `index` in a list. */
typedef struct {
    json_t *parent;
    const char *key;
    size_t index;
    json_t *value;
} Slot;

static void gather(json_t *parent, GArray *slots) {
    Slot slot = {parent};
    json_object_foreach (parent, slot.key, slot.value) {
        g_array_append_val(slots, slot);
        gather(slot.value, slots);
    }
    json_array_foreach (parent, slot.index, slot.value) {
        g_array_append_val(slots, slot);
        gather(slot.value, slots);
    }
}

/* From nothing, libFuzzer often makes a word of its dictionary. The caller frees the result. */
static char *mutate_text(const char *text) {
    size_t room = strlen(text) + 64;
    g_autofree char *bytes = g_malloc(room);
    size_t length = LLVMFuzzerMutate((uint8_t *)bytes, g_strlcpy(bytes, text, room), room);
    return g_utf8_make_valid(bytes, (gssize)length);
}

static json_t *new_value(const json_t *old, const json_t *other, unsigned *seed) {
    int choice = rand_r(seed) % 6;
    if (choice == 0)
        return json_deep_copy(other);
    if (choice == 1 && json_is_integer(old))
        return json_integer(json_integer_value(old) ^ (rand_r(seed) % 16));
    if (choice == 1 || !json_is_string(old))
        return json_loads(ODD_VALUES[rand_r(seed) % G_N_ELEMENTS(ODD_VALUES)],
                          JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    g_autofree char *text = mutate_text(choice == 2 ? "" : json_string_value(old));
    return json_string(text);
}

static void change(Slot slot, Slot other, unsigned *seed) {
    int choice = rand_r(seed) % 8;
    if (choice == 0 && slot.key) {
        json_object_del(slot.parent, slot.key);
    } else if (choice == 0) {
        json_array_remove(slot.parent, slot.index);
    } else if (choice <= 2 && slot.key) {
        g_autofree char *key = choice == 1 && other.key ? g_strdup(other.key) : mutate_text("");
        json_object_set_new(slot.parent, key, json_deep_copy(other.value));
    } else if (choice <= 2) {
        json_array_append_new(slot.parent, json_deep_copy(slot.value));
    } else if (slot.key) {
        json_object_set_new(slot.parent, slot.key, new_value(slot.value, other.value, seed));
    } else {
        json_array_set_new(slot.parent, slot.index, new_value(slot.value, other.value, seed));
    }
}

size_t json_mutate(uint8_t *bytes, size_t length, size_t room, unsigned seed) {
    size_t start = length ? (size_t)rand_r(&seed) % length : 0, end = start;
    while (start && bytes[start - 1] != '\n')
        start--;
    while (end < length && bytes[end] != '\n')
        end++;
    while (start < end && g_ascii_isdigit(bytes[start]))
        start++;
    g_autoptr(json_t) root = json_loadb((char *)bytes + start, end - start, JSON_ALLOW_NUL, NULL);
    g_autoptr(GArray) slots = g_array_new(FALSE, FALSE, sizeof(Slot));
    gather(root, slots);
    if (!slots->len)
        return 0;
    Slot slot = g_array_index(slots, Slot, rand_r(&seed) % slots->len);
    change(slot, g_array_index(slots, Slot, rand_r(&seed) % slots->len), &seed);
    g_autofree char *line = json_dumps(root, JSON_COMPACT);
    size_t size = line ? strlen(line) : room + 1;
    if (start + size + (length - end) > room)
        return 0;
    memmove(bytes + start + size, bytes + end, length - end);
    memcpy(bytes + start, line, size);
    return start + size + (length - end);
}
