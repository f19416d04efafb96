// Objects (.joyobject): an entity in a file of its own, of which levels hold linked instances.
// Entities come and go as UTF-8 JSON.
#ifndef JOYSIM_OBJECT_H
#define JOYSIM_OBJECT_H

#include "joysim/level.h"

// An object that has passed validation. It never changes.
typedef struct JoyObject JoyObject;

// As for a level.
JoyStatus joy_object_parse(const char *text, size_t size, JoyObject **object, JoyError *error);
JoyStatus joy_object_serialize(const JoyObject *object, JoyBytes *text, JoyError *error);
void joy_object_destroy(JoyObject *object); // NULL is accepted

// A new entity that links to the object at this asset path, with the object's name and transform.
JoyStatus joy_object_create_instance(const JoyObject *object, const char *path, const char *id,
                                     JoyBytes *entity, JoyError *error);

// The unlinked entity that an instance stands for: its own id, name and transform, and the object's
// type, tags and components under its overrides.
JoyStatus joy_object_resolve_instance(const JoyObject *object, const char *instance, size_t size,
                                      JoyBytes *entity, JoyError *error);

// Lent by a reader until its next call, or until the function that called it returns.
typedef struct JoyAssetText {
    const char *text;
    size_t size;
} JoyAssetText;

// Gives the text at an asset path and true, or else the reason in its place and false.
typedef bool (*JoyReadAsset)(void *context, const char *path, JoyAssetText *asset);

// A new level in which every instance is resolved. Each path is read once, at its first use.
JoyStatus joy_level_resolve_objects(const JoyLevel *level, JoyReadAsset read, void *context,
                                    JoyLevel **resolved, JoyError *error);

// JOY_OK for a path that stays inside assets/ on every system and, unless there are none, ends in
// one of the extensions (lower case, with the dot) in any case. Otherwise JOY_INVALID_ARGUMENT.
JoyStatus joy_check_asset_path(const char *path, const char *const *extensions,
                               uint32_t extension_count, JoyError *error);

#endif
