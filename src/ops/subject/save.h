/* What a page needs of subject.preview, whose result is SubjectMatches, and of subject.save. */
#pragma once

#include "ops/subject/subject.h"
#include "workflow/setup/subject_matches.h"

/* For their field "basedOn". It changes with anything about the subject. */
const char *subject_stamp(const Tracked *tracked, Arena *arena);
