// The shape of a `physics` or `collider` component.
#ifndef JOY_GAMEPLAY_COMPONENTS_COLLIDER_SHAPE_H
#define JOY_GAMEPLAY_COMPONENTS_COLLIDER_SHAPE_H

#include "core/json/json.h"
#include "joysim/body.h"

// Joy knows those before FORM_CAPSULE.
typedef enum ColliderForm {
    FORM_BOX,
    FORM_SPHERE,
    FORM_PLANE,
    FORM_CAPSULE,
    FORM_CYLINDER,
    FORM_HULL,
    FORM_COMPOUND,
    FORM_MESH,
    FORM_HEIGHTFIELD,
    FORM_SDF,
    FORM_COUNT,
} ColliderForm;

// Reads `shape`, which must be one of the first `count` forms.
bool joy_read_collider_form(const cJSON *record, uint32_t count, uint32_t *form, JoyError *error);

// Fails if the form cannot be stretched by this scale.
bool joy_check_collider_scale(ColliderForm form, JoyVec3 scale, JoyError *error);

// Reads the sizes that the form has a use for, unscaled. Release `body->shared` afterwards.
bool joy_read_collider_shape(const cJSON *record, ColliderForm form, JoyBodyOptions *body,
                             JoyError *error);

#endif
