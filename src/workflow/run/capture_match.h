/* An observation that geoloop made repeats parts of its capture, which no review may change. */
#pragma once

#include "model/captures.h"
#include "model/observation.h"

/* Reports each such member that differs. `line` is the capture's in its journal. */
void observation_check_against_capture(const Observation *observation, const Capture *capture,
                                       size_t line, const Panel *panel, Check *check);
