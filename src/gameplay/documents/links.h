// The objects that a level links to, each read once.
#ifndef JOY_GAMEPLAY_DOCUMENTS_LINKS_H
#define JOY_GAMEPLAY_DOCUMENTS_LINKS_H

#include "core/json/name_index.h"
#include "gameplay/documents/object.h"

typedef struct JoyLinks {
    JoyReadAsset read;
    void *context;
    JoyNameIndex paths;
    JoyObject **objects; // by the number of the path; NULL if it could not be had
    JoyJsonPool merged;  // of the last instance
} JoyLinks;

// `links` has its reader and nothing else, and must be freed whatever the result.
bool joy_links_begin(JoyLinks *links, const JoyLevel *level, JoyError *error);

// `resolved` lasts until the next call. An error's path starts inside the instance. An object that
// cannot be had is a fault only at its first use; later instances of it come back as they are.
bool joy_links_resolve(JoyLinks *links, const JoyEntityDefinition *instance,
                       JoyEntityDefinition *resolved, JoyError *error);

void joy_links_free(JoyLinks *links);

#endif
