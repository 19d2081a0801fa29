/* Taking the latest keys back out of an interner. */
#pragma once

#include "base/interner.h"

/* Forgets every key from number `count` on. The texts that it lent stay valid. */
void interner_cut(Interner *interner, uint32_t count);
