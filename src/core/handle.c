#include "core/handle.h"

#include <stdatomic.h>

static atomic_uint next_identity;

uint32_t joy_next_identity(void) { return next_identity++; }

void joy_seed_stamps(uint32_t first) { next_identity = first; }
