/* The demo's traffic, which data/demo/traffic.json invents. */
#pragma once

#include "base/job.h"
#include "store/run.h"

bool demo_add_traffic(const Run *run, GRand *rng, const Job *job);
