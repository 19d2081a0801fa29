/* Captures as serp, keyword and evidence records. Each function appends one line of JSON. */
#pragma once

#include "measure/positions.h"

void render_serp_record(const Panel *panel, const Capture *capture, GString *out);
void render_evidence_record(const Panel *panel, const Capture *capture, GString *out);
void render_keyword_record(const Panel *panel, const Keyword *keyword, const Tracked *tracked,
                           GString *out);
