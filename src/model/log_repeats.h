/* The requests that two access logs both hold, where one was cut a little before the other's end.
 */
#pragma once

#include "model/traffic.h"

/* Gives `later` a copy of its crawls, or else of its referrals, without those requests, and says
 * how many they were. Logs that only touch share none. */
size_t log_drop_repeats(const TrafficImport *earlier, TrafficImport *later, bool of_crawls,
                        Arena *arena);
