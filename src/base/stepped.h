/* A number for each position of a long list, where it seldom differs from the one before. Only the
 * changes take memory. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* Every number is 0 at first. g_array_copy and g_array_unref serve it. */
typedef GArray Stepped;

Stepped *stepped_new(void);
/* Sets the number from `position` on, which is past every position set so far. */
void stepped_set(Stepped *stepped, uint32_t position, uint32_t number);
uint32_t stepped_get(const Stepped *stepped, uint32_t position);
/* Forgets what was set from position `count` on. */
void stepped_cut(Stepped *stepped, uint32_t count);
