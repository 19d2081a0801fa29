/* Gathers what the digest of one cycle says. */
#pragma once

#include "base/job.h"
#include "model/client.h"
#include "render/notice/digest.h"
#include "store/run.h"

/* Fills `notice`. `report_dir` may be NULL. */
bool digest_write(const Client *client, const Run *run, const char *report_dir, Notice *notice,
                  Arena *arena, const Job *job);
