// The whole C API of joysim.
#ifndef JOYSIM_JOYSIM_H
#define JOYSIM_JOYSIM_H

#include "joysim/base.h"
#include "joysim/body.h"
#include "joysim/character.h"
#include "joysim/checkpoint.h"
#include "joysim/debug.h"
#include "joysim/event.h"
#include "joysim/joint.h"
#include "joysim/level.h"
#include "joysim/math.h"
#include "joysim/query.h"
#include "joysim/recording.h"
#include "joysim/shape.h"
#include "joysim/state.h"
#include "joysim/vehicle.h"
#include "joysim/world.h"

#endif
