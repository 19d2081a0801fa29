/* When an action's baseline is said to be old, or small. Both are rules of thumb. */
#pragma once

enum { BASELINE_DAYS_MAX = 14, BASELINE_ANSWERS_MIN = 10 };
