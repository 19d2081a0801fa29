#include "base/stepped.h"

typedef struct {
    uint32_t position;
    uint32_t number;
} Step;

Stepped *stepped_new(void) {
    return g_array_new(FALSE, FALSE, sizeof(Step));
}

static uint32_t number_after(const Stepped *stepped, guint steps) {
    return steps ? g_array_index(stepped, Step, steps - 1).number : 0;
}

static guint count_steps_before(const Stepped *stepped, uint32_t position) {
    guint low = 0, high = stepped->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(stepped, Step, middle).position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void stepped_set(Stepped *stepped, uint32_t position, uint32_t number) {
    if (number != number_after(stepped, stepped->len))
        g_array_append_vals(stepped, &(Step){position, number}, 1);
}

uint32_t stepped_get(const Stepped *stepped, uint32_t position) {
    return number_after(stepped, count_steps_before(stepped, position + 1));
}

void stepped_cut(Stepped *stepped, uint32_t count) {
    g_array_set_size(stepped, count_steps_before(stepped, count));
}
