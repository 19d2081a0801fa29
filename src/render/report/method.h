/* The method in words: what each metric means, and what no figure can show. */
#pragma once

#include "measure/tally.h"
#include "render/page/page.h"

typedef LIST_OF(const Metric) Metrics;
#define METRIC_LIST(...)                      \
    ((Metrics){(const Metric[]){__VA_ARGS__}, \
               sizeof((const Metric[]){__VA_ARGS__}) / sizeof(Metric)})

const char *metric_title(Metric metric);

/* `shown` says of each metric whether the page has used it. `particular` limits come before those
 * of every result. */
void method_put(Page *page, const bool shown[METRICS], Basis basis, TextList particular);
