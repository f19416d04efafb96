// The whole C API of joysim.
#ifndef JOYSIM_JOYSIM_H
#define JOYSIM_JOYSIM_H

#ifdef __cplusplus
extern "C" {
#endif

#include "joysim/backend.h"
#include "joysim/base.h"
#include "joysim/body.h"
#include "joysim/character.h"
#include "joysim/checkpoint.h"
#include "joysim/color.h"
#include "joysim/config.h"
#include "joysim/debug.h"
#include "joysim/destructible.h"
#include "joysim/document.h"
#include "joysim/durable.h"
#include "joysim/entity.h"
#include "joysim/environment.h"
#include "joysim/event.h"
#include "joysim/joint.h"
#include "joysim/level.h"
#include "joysim/loop.h"
#include "joysim/math.h"
#include "joysim/navigation.h"
#include "joysim/object.h"
#include "joysim/particles.h"
#include "joysim/query.h"
#include "joysim/random.h"
#include "joysim/recording.h"
#include "joysim/runtime.h"
#include "joysim/schema.h"
#include "joysim/sdf.h"
#include "joysim/shape.h"
#include "joysim/state.h"
#include "joysim/structure.h"
#include "joysim/terrain.h"
#include "joysim/terrain_colliders.h"
#include "joysim/vehicle.h"
#include "joysim/world.h"

#ifdef __cplusplus
}
#endif

#endif
