// searchGrid in the package drives the search a move at a time.
#ifndef JOY_HOST_WASM_NAVIGATION_H
#define JOY_HOST_WASM_NAVIGATION_H

#include "gameplay/navigation/frontier.h"

#endif
