// `joysim format` and `joysim validate`.
#include <stdio.h>

#include "core/json/fields.h"
#include "gameplay/components/components.h"
#include "gameplay/documents/links.h"
#include "host/runner.h"
#include "joysim/runtime.h"
#include "joysim/schema.h"

typedef struct Validation {
    JoyReview review; // first, so that a report finds the rest
    const JoyFile *file;
    const JoyAssetSource *assets;
    JoyCatalog *catalog;
    JoyWorld *trial_world; // holds one entity's body at a time
    JoyBuffer issues;
} Validation;

static bool ends_with(const char *name, const char *ending) {
    return strlen(name) >= strlen(ending) &&
           strcmp(name + strlen(name) - strlen(ending), ending) == 0;
}

// By its extension or, with neither of the two, by its keys.
static bool holds_object(const JoyFile *file, const cJSON *root) {
    return ends_with(file->name, ".joyobject") ||
           (!ends_with(file->name, ".joylevel") && json_member(root, "entity") &&
            !json_member(root, "entities"));
}

JoyStatus joy_run_format(const JoyFile *file, JoyBytes *text, JoyError *error) {
    *text = (JoyBytes){0};
    JoyReview review = {.error = error};
    JoyLevel *level = joy_level_open((const char *)file->data, file->size, error);
    bool written = false;
    if (level && holds_object(file, level->root)) {
        written = joy_object_review(level, &review) &&
                  joy_object_serialize((JoyObject *)level, text, error) == JOY_OK;
    } else if (level) {
        written =
            joy_level_review(level, &review) && joy_level_serialize(level, text, error) == JOY_OK;
    }
    joy_level_destroy(level);
    // Nothing could open such a file again.
    if (written && !joy_json_check_size(text->size, error)) {
        joy_bytes_free(text);
        joy_error_prefix(error, "once formatted, ");
        written = false;
    }
    if (!written) {
        joy_error_prefix(error, "%s: ", file->name);
    }
    return written ? JOY_OK : error->status;
}

static void list_issue(JoyReview *review) {
    Validation *validation = (Validation *)review;
    joy_buffer_print(&validation->issues, "%s: %s\n", validation->file->name,
                     review->error->message);
}

// The catalog writes wheels.1.radius where a document's paths have wheels[1].radius.
static void fail_as_component_issue(const JoyComponentIssue *issue, JoyError *error) {
    char path[sizeof error->path];
    snprintf(path, sizeof path, "components%s", joy_json_path_step(issue->component).text);
    for (const char *step = issue->field; step;) {
        size_t length = strcspn(step, ".");
        bool is_index = strspn(step, "0123456789") == length;
        snprintf(path + strlen(path), sizeof path - strlen(path), "%s%.*s%s", is_index ? "[" : ".",
                 (int)length, step, is_index ? "]" : "");
        step = step[length] ? step + length + 1 : NULL;
    }
    joy_fail(error, JOY_INVALID_DOCUMENT, path, "is invalid: %s", issue->message);
}

// Records that are no objects have been reported already.
static bool review_components(Validation *validation, const cJSON *components) {
    JoyError *error = validation->review.error;
    JoyJsonWriter writer = {.one_line = true};
    joy_json_open(&writer, NULL, '{');
    joy_json_open(&writer, "components", '{');
    for (const cJSON *record = cJSON_IsObject(components) ? components->child : NULL; record;
         record = record->next) {
        if (cJSON_IsObject(record)) {
            joy_json_write_value(&writer, record->string, record);
        }
    }
    joy_json_close(&writer, '}');
    joy_json_close(&writer, '}');
    JoyBytes text = {0};
    JoyComponentIssues issues = {0};
    bool checked = joy_json_finish(&writer, &text, error) == JOY_OK &&
                   joy_catalog_validate_entity(validation->catalog, (const char *)text.data,
                                               text.size, &issues, error) == JOY_OK;
    for (uint32_t i = 0; i < issues.count; i++) {
        fail_as_component_issue(&issues.items[i], error);
        joy_review_goes_on(&validation->review, false);
    }
    joy_component_issues_free(&issues);
    joy_bytes_free(&text);
    return joy_review_goes_on(&validation->review, checked);
}

// What no schema can say, such as that a plane has no mass or that a sphere's scale is uniform.
static bool review_body(Validation *validation, const JoyEntityDefinition *entity) {
    JoyBody body = {0};
    bool is_made = joy_create_entity_body(validation->trial_world, entity->components,
                                          &entity->transform, &body, validation->review.error);
    if (body.id != 0.0) {
        joy_world_remove_body(validation->trial_world, body);
    }
    return joy_review_goes_on(&validation->review, is_made);
}

// An instance is checked as what it resolves to, if it is sound enough for that.
static bool review_entity(Validation *validation, JoyLinks *links,
                          const JoyEntityDefinition *entity) {
    JoyReview *review = &validation->review;
    review->id = cJSON_GetStringValue(json_member(entity->json, "id"));
    JoyEntityDefinition resolved = *entity;
    if (entity->id && review->place == JOY_IN_LEVEL_ENTITY &&
        !joy_links_resolve(links, entity, &resolved, review->error)) {
        return joy_review_goes_on(review, false);
    }
    if (resolved.template_path) {
        return true;
    }
    uint32_t earlier_faults = review->fault_count;
    return review_components(validation, resolved.components) &&
           (!entity->id || review->fault_count > earlier_faults ||
            review_body(validation, &resolved));
}

// Those checks see one entity at a time. Only a runtime finds the rest, such as a joint's other
// end.
static bool review_runtime(Validation *validation, const JoyLevel *level) {
    JoyRuntime *runtime = NULL;
    JoyStatus status =
        joy_start_level(level, validation->assets, &runtime, validation->review.error);
    joy_runtime_destroy(runtime);
    validation->review.place = JOY_AT_ROOT;
    return joy_review_goes_on(&validation->review, status == JOY_OK);
}

static void review_file(Validation *validation, JoyLevel *level) {
    JoyReview *review = &validation->review;
    bool is_object = holds_object(validation->file, level->root);
    JoyLinks links = {.read = validation->assets->read, .context = validation->assets->context};
    bool goes_on =
        (is_object ? joy_object_review(level, review) : joy_level_review(level, review)) &&
        joy_links_begin(&links, level, review->error);
    review->place = is_object ? JOY_IN_OBJECT_ENTITY : JOY_IN_LEVEL_ENTITY;
    for (review->index = 0; goes_on && review->index < level->entities.count; review->index++) {
        goes_on = review_entity(validation, &links, &level->entities.items[review->index]);
    }
    joy_links_free(&links);
    if (goes_on && !is_object && review->fault_count == 0) {
        review_runtime(validation, level);
    }
}

JoyStatus joy_run_validate(const JoyFile *file, const JoyAssetSource *assets, JoyBytes *issues,
                           JoyError *error) {
    *error = (JoyError){0};
    Validation validation = {{.error = error, .report = list_issue}, file, assets};
    JoyLevel *level = NULL;
    JoyWorldOptions options = joy_world_defaults();
    if (joy_catalog_create(JOY_SCHEMAS_ALL, &validation.catalog, error) == JOY_OK &&
        joy_world_create(&options, &validation.trial_world, error) == JOY_OK) {
        level = joy_level_open((const char *)file->data, file->size, error);
    }
    if (level) {
        review_file(&validation, level);
    } else {
        joy_review_goes_on(&validation.review, false);
    }
    joy_level_destroy(level);
    joy_catalog_destroy(validation.catalog);
    joy_world_destroy(validation.trial_world);
    // A review ends when memory runs out, so that is then its last error.
    validation.issues.failed |= error->status == JOY_OUT_OF_MEMORY;
    if (joy_buffer_finish(&validation.issues, issues, error) != JOY_OK) {
        joy_error_prefix(error, "%s: ", file->name);
        return error->status;
    }
    return JOY_OK;
}
