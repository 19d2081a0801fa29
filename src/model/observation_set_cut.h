/* Taking the latest observations back out of a set. */
#pragma once

#include "model/observation_set.h"

/* Leaves a sound set as if only its first `count` had been added. False, with nothing changed,
 * where one of the others brought a new subject, name or set of conditions. */
bool observation_set_cut(ObservationSet *attempts, size_t count);
