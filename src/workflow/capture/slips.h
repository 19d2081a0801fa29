/* The slips of a person who files many answers in a row. Each may also be meant, so only a careful
 * submission is refused for one, at the field "careful". */
#pragma once

#include "workflow/capture/submission.h"

/* Reports a paste that shows another engine than `stated`. Call it on the capture as it was read.
 */
void slips_check_engine(const Capture *read, const char *stated, Check *check);
/* Reports a paste that would be set aside for an outcome that says there was no answer. */
void slips_check_outcome(const Submission *submission, const Prompt *prompt, Check *check);
/* Under the lock: reports an answer, or a proof of no Overview, that the run already has. */
void slips_check_repeat(const OpenRun *open_run, const Filing *filing, Check *check);
