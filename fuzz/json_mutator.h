/* Changes JSON so that it stays JSON. Changing bytes at random seldom gets past the parser. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* libFuzzer's own change of bytes, in place. Gives the new length. */
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);

/* Changes one value of one line, in place. Gives the new length, or 0 when it changed nothing. */
size_t json_mutate(uint8_t *bytes, size_t length, size_t room, unsigned seed);
