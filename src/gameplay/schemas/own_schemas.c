// The schemas that come with joysim. Each is a run of pieces of JSON, so that several can share
// some.
#include <string.h>

#include "core/buffer.h"
#include "gameplay/schemas/catalog.h"

// clang-format off
static const char PHYSICS[] = JSON_TEXT({"type":"physics","label":"Physics","category":"Physics",
    "description":"A rigid body with a box, a sphere or a plane for its shape.",
    "presets":[
        {"id":"physics.box","label":"Solid box","data":{"shape":"box","mass":0,"halfExtents":[0.5,0.5,0.5]}},
        {"id":"physics.sphere","label":"Solid ball","data":{"shape":"sphere","mass":0,"radius":0.5}}],
    "fields":[
        {"name":"shape","kind":"choice","choices":["box","sphere","plane"],"required":true},
        {"name":"mass","kind":"number","unit":"kg","min":0,"step":1,"default":0,"description":"Without mass the body is fixed, as a plane must be."},
        {"name":"halfExtents","kind":"vector3","label":"half size","unit":"m","min":0,"minExclusive":true,"step":0.25,"default":[0.5,0.5,0.5],"when":{"field":"shape","equals":["box"]}},
        {"name":"radius","kind":"number","unit":"m","min":0,"minExclusive":true,"step":0.25,"default":0.5,"when":{"field":"shape","equals":["sphere"]},"description":"The entity's scale must be the same on every axis."},);

static const char MATERIAL[] = JSON_TEXT(
    {"name":"friction","kind":"number","min":0,"step":0.05,"default":0.5},
    {"name":"restitution","kind":"number","min":0,"max":1,"step":0.05,"default":0},
    {"name":"linearDamping","kind":"number","label":"damping of travel","min":0,"max":1,"step":0.01,"default":0.01},
    {"name":"angularDamping","kind":"number","label":"damping of spin","min":0,"max":1,"step":0.01,"default":0.1}]});

static const char VEHICLE[] = JSON_TEXT({"type":"vehicle","label":"Vehicle","category":"Physics","requires":["physics"],
    "description":"Sprung wheels under the entity's body. Its scale must be the same on every axis.",
    "presets":[{"id":"vehicle.four-wheel","label":"Car with rear drive","data":{"wheels":[
        {"position":[-0.75,-0.05,0.75],"steering":true,"brake":true},
        {"position":[0.75,-0.05,0.75],"steering":true,"brake":true},
        {"position":[-0.75,-0.05,-0.75],"driven":true,"brake":true},
        {"position":[0.75,-0.05,-0.75],"driven":true,"brake":true}]}}],
    "fields":[
        {"name":"wheels","kind":"list","required":true,"items":[
            {"name":"position","kind":"vector3","unit":"m","step":0.05,"required":true},
            {"name":"radius","kind":"number","unit":"m","min":0,"minExclusive":true,"step":0.05,"default":0.35},
            {"name":"steering","kind":"boolean","default":false},
            {"name":"driven","kind":"boolean","default":false},
            {"name":"brake","kind":"boolean","default":false},
            {"name":"suspensionRestLength","kind":"number","label":"spring length","unit":"m","min":0,"step":0.05,"default":0.3},
            {"name":"suspensionStiffness","kind":"number","label":"spring stiffness","min":0,"step":1,"default":30},
            {"name":"dampingCompression","kind":"number","label":"bump damping","min":0,"step":0.1,"default":4.4},
            {"name":"dampingRelaxation","kind":"number","label":"rebound damping","min":0,"step":0.1,"default":2.3},
            {"name":"maxSuspensionTravel","kind":"number","label":"spring travel","unit":"m","min":0,"step":0.05,"default":0.3},
            {"name":"maxSuspensionForce","kind":"number","label":"spring force limit","unit":"N","min":0,"step":100,"default":100000},
            {"name":"frictionSlip","kind":"number","label":"tyre grip","min":0,"step":0.1,"description":"Left out, it is the vehicle's."},
            {"name":"rollInfluence","kind":"number","label":"lean in corners","min":0,"max":1,"step":0.01,"default":0.01}]},
        {"name":"engineForce","kind":"number","label":"drive force","unit":"N","min":0,"step":10,"default":400},
        {"name":"maxSteer","kind":"number","label":"steering lock","unit":"rad","min":0,"max":1.5707963267948966,"step":0.05,"default":0.45},
        {"name":"brakeForce","kind":"number","label":"brake strength","unit":"N","min":0,"step":1,"default":20},
        {"name":"frictionSlip","kind":"number","label":"tyre grip","min":0,"step":0.1,"default":5}]});

static const char COLLIDER[] = JSON_TEXT({"type":"collider","label":"Collider","category":"Physics",
    "description":"A rigid body of any shape. A field that is left out here comes from Physics, if the entity has that.",
    "presets":[
        {"id":"collider.capsule","label":"Capsule","data":{"shape":"capsule"}},
        {"id":"collider.cylinder","label":"Cylinder","data":{"shape":"cylinder"}},
        {"id":"collider.sensor","label":"Trigger zone","data":{"shape":"box","sensor":true}},
        {"id":"collider.platform","label":"Moving platform","data":{"shape":"box","halfExtents":[1,0.1,1],"kinematic":true}},
        {"id":"collider.hull","label":"Wedge","data":{"shape":"hull","points":[-1,0,-1,1,0,-1,-1,0,1,1,0,1,-1,1,1,1,1,1]}},
        {"id":"collider.compound","label":"Mallet","data":{"shape":"compound","parts":[{"shape":"capsule","radius":0.1},{"shape":"box","halfExtents":[0.4,0.2,0.2],"position":[0,0.6,0]}]}},
        {"id":"collider.ring","label":"Ring","data":{"shape":"sdf","sdf":{"shape":"torus"}}},
        {"id":"collider.mesh","label":"Triangles","data":{"shape":"mesh","positions":[-1,0,-1,1,0,-1,-1,0,1,1,0,1],"indices":[0,2,1,1,2,3]}},
        {"id":"collider.heightfield","label":"Mound","data":{"shape":"heightfield","spacing":[1,1],"columns":3,"rows":3,"heights":[0,0,0,0,0.5,0,0,0,0]}}],
    "fields":[
        {"name":"shape","kind":"choice","choices":["box","sphere","plane","capsule","cylinder","hull","compound","mesh","heightfield","sdf"],"default":"box"},
        {"name":"sdf","kind":"record","label":"distance field","required":true,"when":{"field":"shape","equals":["sdf"]},"fields":[
            {"name":"shape","kind":"choice","choices":["box","sphere","capsule","cylinder","torus"],"required":true},
            {"name":"halfExtents","kind":"vector3","label":"half size","unit":"m","min":0,"minExclusive":true,"default":[0.5,0.5,0.5],"when":{"field":"shape","equals":["box"]}},
            {"name":"radius","kind":"number","unit":"m","min":0,"minExclusive":true,"default":0.5,"when":{"field":"shape","equals":["sphere","capsule","cylinder"]}},
            {"name":"halfHeight","kind":"number","label":"half height","unit":"m","min":0,"default":0.5,"when":{"field":"shape","equals":["capsule","cylinder"]}},
            {"name":"majorRadius","kind":"number","label":"radius of the ring","unit":"m","min":0,"minExclusive":true,"default":0.5,"when":{"field":"shape","equals":["torus"]}},
            {"name":"minorRadius","kind":"number","label":"radius of the tube","unit":"m","min":0,"minExclusive":true,"default":0.15,"when":{"field":"shape","equals":["torus"]}}]},
        {"name":"parts","kind":"list","required":true,"when":{"field":"shape","equals":["compound"]},"items":[
            {"name":"shape","kind":"choice","choices":["box","sphere","capsule","cylinder","hull"],"default":"box"},);

static const char SIZES[] = JSON_TEXT(
    {"name":"halfExtents","kind":"vector3","label":"half size","unit":"m","min":0,"minExclusive":true,"default":[0.5,0.5,0.5],"when":{"field":"shape","equals":["box"]}},
    {"name":"radius","kind":"number","unit":"m","min":0,"minExclusive":true,"default":0.5,"when":{"field":"shape","equals":["sphere","capsule","cylinder"]}},
    {"name":"halfHeight","kind":"number","label":"half height","unit":"m","min":0,"default":0.5,"when":{"field":"shape","equals":["capsule","cylinder"]}},
    {"name":"points","kind":"list","description":"x, y, z, x, y, z...","required":true,"when":{"field":"shape","equals":["hull"]}},
    {"name":"sensor","kind":"boolean","description":"Detects and never pushes.","default":false},);

static const char PART[] = JSON_TEXT(
    {"name":"position","kind":"vector3","unit":"m","default":[0,0,0]},
    {"name":"rotation","kind":"vector3","unit":"rad","default":[0,0,0]},
    {"name":"friction","kind":"number","min":0},
    {"name":"restitution","kind":"number","min":0,"max":1},
    {"name":"category","kind":"number","integer":true,"min":-2147483648,"max":4294967295},
    {"name":"mask","kind":"number","integer":true,"min":-2147483648,"max":4294967295}]},);

static const char BODY[] = JSON_TEXT(
    {"name":"positions","kind":"list","description":"x, y, z, x, y, z...","required":true,"when":{"field":"shape","equals":["mesh"]}},
    {"name":"indices","kind":"list","description":"Three for each triangle.","when":{"field":"shape","equals":["mesh"]}},
    {"name":"spacing","kind":"list","description":"[x, z]","unit":"m","required":true,"when":{"field":"shape","equals":["heightfield"]}},
    {"name":"columns","kind":"number","integer":true,"min":2,"required":true,"when":{"field":"shape","equals":["heightfield"]}},
    {"name":"rows","kind":"number","integer":true,"min":2,"required":true,"when":{"field":"shape","equals":["heightfield"]}},
    {"name":"heights","kind":"list","description":"Row after row.","unit":"m","required":true,"when":{"field":"shape","equals":["heightfield"]}},
    {"name":"mass","kind":"number","unit":"kg","min":0,"default":0},
    {"name":"density","kind":"number","description":"Instead of a mass.","unit":"kg/m^3","min":0,"default":0},
    {"name":"centerOfMass","kind":"vector3","label":"centre of mass","unit":"m"},
    {"name":"kinematic","kind":"boolean","description":"Moves as it is told.","default":false},
    {"name":"bullet","kind":"boolean","description":"Is swept against moving bodies too.","default":false},
    {"name":"velocity","kind":"vector3","unit":"m/s","default":[0,0,0]},
    {"name":"angularVelocity","kind":"vector3","label":"spin","unit":"rad/s","default":[0,0,0]},
    {"name":"gravityScale","kind":"number","label":"gravity scale","default":1},
    {"name":"lockPosition","kind":"list","label":"position locks","default":[false,false,false]},
    {"name":"lockRotation","kind":"list","label":"rotation locks","default":[false,false,false]},);

static const char FILTER[] = JSON_TEXT(
    {"name":"category","kind":"number","integer":true,"min":-2147483648,"max":4294967295,"default":1},
    {"name":"mask","kind":"number","description":"The categories that it meets.","integer":true,"min":-2147483648,"max":4294967295,"default":4294967295},
    {"name":"group","kind":"number","description":"Bodies in one group other than 0 never meet.","integer":true,"min":0,"max":4294967295,"default":0},
    {"name":"contacts","kind":"boolean","description":"Reports what it touches.","default":false});

static const char ENABLED[] = JSON_TEXT(,{"name":"enabled","kind":"boolean","default":true});

static const char JOINT[] = JSON_TEXT({"type":"joint","label":"Joint","category":"Physics",
    "description":"Holds the entity's body to another or to the world. Points and axes are in the entity's own space.",
    "presets":[
        {"id":"joint.hinge","label":"Hinge","data":{"type":"hinge"}},
        {"id":"joint.ball","label":"Ball and socket","data":{"type":"ball"}},
        {"id":"joint.slider","label":"Slider","data":{"type":"slider","limits":[-1,1]}},
        {"id":"joint.fixed","label":"Weld","data":{"type":"fixed"}},
        {"id":"joint.rope","label":"Rope","data":{"type":"distance","anchor":[0,2,0],"limits":[0,2]}}],
    "fields":[);

static const char JOINT_FIELDS[] = JSON_TEXT(
    {"name":"type","kind":"choice","choices":["ball","hinge","slider","fixed","distance"],"required":true},
    {"name":"bodyA","kind":"text","label":"other entity","description":"Its id. Left out, it is the world."},
    {"name":"anchor","kind":"vector3","description":"The pivot, or the far end of a distance joint.","unit":"m"},
    {"name":"anchorA","kind":"vector3","label":"anchor on the other body","description":"In that body's space.","unit":"m"},
    {"name":"anchorB","kind":"vector3","label":"anchor on this body","unit":"m"},
    {"name":"axis","kind":"vector3","default":[0,1,0],"when":{"field":"type","equals":["ball","hinge","slider"]}},
    {"name":"limits","kind":"list","description":"[min, max]","when":{"field":"type","equals":["ball","hinge","slider","distance"]}},
    {"name":"swingLimit","kind":"number","label":"swing limit","unit":"rad","min":0,"max":3.141592653589793,"when":{"field":"type","equals":["ball"]}},
    {"name":"motor","kind":"record","when":{"field":"type","equals":["ball","hinge","slider","distance"]},"fields":[
        {"name":"speed","kind":"number","required":true},
        {"name":"maxForce","kind":"number","label":"force limit","min":0}]},
    {"name":"spring","kind":"record","when":{"field":"type","equals":["ball","hinge","slider","distance"]},"fields":[
        {"name":"hertz","kind":"number","min":0,"required":true},
        {"name":"dampingRatio","kind":"number","label":"damping ratio","min":0,"default":1},
        {"name":"target","kind":"number"}]},
    {"name":"overloadForce","kind":"number","label":"overload force","unit":"N","min":0},
    {"name":"breakForce","kind":"number","label":"breaking force","unit":"N","min":0},
    {"name":"collide","kind":"boolean","default":false},
    {"name":"key","kind":"number","description":"Finds the joint in the world.","integer":true,"min":0,"max":9007199254740991});

static const char MORE_JOINTS[] = JSON_TEXT(,{"name":"more","kind":"list","label":"more joints","items":[);

static const char CHARACTER[] = JSON_TEXT({"type":"character","label":"Character","category":"Physics",
    "description":"An upright capsule that walks, climbs steps and jumps.",
    "presets":[{"id":"character.person","label":"Person","data":{}}],
    "fields":[
        {"name":"radius","kind":"number","unit":"m","min":0.01,"max":100,"default":0.3},
        {"name":"halfHeight","kind":"number","label":"half height","unit":"m","min":0,"max":100,"default":0.6},
        {"name":"stepHeight","kind":"number","label":"highest step","unit":"m","min":0,"max":100,"default":0.3},
        {"name":"maxSlope","kind":"number","label":"steepest slope","unit":"rad","min":0,"max":1.5,"default":0.7853981633974483},
        {"name":"mass","kind":"number","unit":"kg","min":0,"minExclusive":true,"default":80},);

static const char DESTRUCTIBLE[] = JSON_TEXT({"type":"destructible","label":"Destructible","category":"Physics",
    "description":"Chunks that take damage, hold each other up and fall as debris. The entity stands at the middle of its base.",
    "presets":[
        {"id":"destructible.wall","label":"Wall","data":{"shape":"wall"}},
        {"id":"destructible.building","label":"Building","data":{"shape":"building","floors":2}}],
    "fields":[
        {"name":"shape","kind":"choice","choices":["wall","building","chunks"],"default":"wall"},
        {"name":"size","kind":"vector3","description":"Left out, a wall is 8, 3, 0.5 and a building 8, 6, 8.","unit":"m","min":0,"minExclusive":true,"when":{"field":"shape","equals":["wall","building"]}},
        {"name":"chunkSize","kind":"vector3","label":"largest chunk","unit":"m","min":0,"minExclusive":true,"default":[1,1,1],"when":{"field":"shape","equals":["wall","building"]}},
        {"name":"thickness","kind":"number","unit":"m","min":0,"minExclusive":true,"default":0.5,"when":{"field":"shape","equals":["building"]}},
        {"name":"floors","kind":"number","description":"The last is the roof.","integer":true,"min":0,"max":1000,"default":0,"when":{"field":"shape","equals":["building"]}},
        {"name":"chunks","kind":"list","required":true,"when":{"field":"shape","equals":["chunks"]},"items":[
            {"name":"id","kind":"text","required":true},
            {"name":"center","kind":"vector3","label":"centre","unit":"m","required":true},
            {"name":"size","kind":"vector3","unit":"m","min":0,"minExclusive":true,"default":[1,1,1]},
            {"name":"material","kind":"text"},
            {"name":"hitPoints","kind":"number","label":"hit points","min":0,"minExclusive":true}]},
        {"name":"material","kind":"text","default":"masonry"},
        {"name":"hitPoints","kind":"number","label":"hit points","min":0,"minExclusive":true,"default":100},
        {"name":"collapses","kind":"boolean","description":"Chunks fall when they lose their support.","default":true},
        {"name":"support","kind":"record","fields":[
            {"name":"groundHeight","kind":"number","label":"ground height","unit":"m","default":0},
            {"name":"maximumCantileverDistance","kind":"number","label":"longest overhang","unit":"m","min":0,"default":4},
            {"name":"contactTolerance","kind":"number","label":"widest gap","unit":"m","min":0,"default":0.0001}]},
        {"name":"density","kind":"number","unit":"kg/m^3","min":0,"minExclusive":true,"default":1000},
        {"name":"maxDebris","kind":"number","label":"most debris","integer":true,"min":0,"max":65536,"default":256},
        {"name":"debrisLifetime","kind":"number","label":"life of debris","unit":"s","min":0,"minExclusive":true,"default":10},
        {"name":"blastImpulse","kind":"number","label":"blast impulse","unit":"N s/m^2","min":0,"default":3000},
        {"name":"impactThreshold","kind":"number","label":"harmless impact","unit":"N s","min":0,"default":0},
        {"name":"impactDamage","kind":"number","label":"impact damage","description":"Hit points for each N s above the harmless.","min":0,"default":0},
        {"name":"friction","kind":"number","min":0,"step":0.05,"default":0.5},
        {"name":"restitution","kind":"number","min":0,"max":1,"step":0.05,"default":0},);

static const char ENVIRONMENT[] = JSON_TEXT({"type":"environment","label":"Environment","category":"Lighting",
    "description":"The level's clock, with its sun, moon and wind.",
    "presets":[{"id":"environment.day","label":"Summer morning","data":{}}],
    "fields":[
        {"name":"timeOfDay","kind":"number","label":"time of day","description":"Noon is 0.5.","min":0,"max":0.9999999999999999,"default":0.35},
        {"name":"dayLengthSeconds","kind":"number","label":"length of a day","unit":"s","min":0,"default":1200},
        {"name":"latitudeDegrees","kind":"number","label":"latitude","unit":"deg","min":-90,"max":90,"default":42},
        {"name":"axialTiltDegrees","kind":"number","label":"axial tilt","unit":"deg","min":-45,"max":45,"default":23.44},
        {"name":"dayOfYear","kind":"number","label":"day of the year","min":1,"max":366,"default":172},
        {"name":"northRadians","kind":"number","label":"north","unit":"rad","default":0},
        {"name":"timeScale","kind":"number","label":"pace of the sun","min":0,"default":1},
        {"name":"wind","kind":"record","fields":[
            {"name":"speed","kind":"number","unit":"m/s","min":0,"default":4},
            {"name":"directionRadians","kind":"number","label":"direction","unit":"rad","default":0},
            {"name":"gustStrength","kind":"number","label":"gust strength","min":0,"max":1,"default":0.25},
            {"name":"gustPeriodSeconds","kind":"number","label":"gust period","unit":"s","min":0,"minExclusive":true,"default":8}]}]});

// These two have no defaults: it is the host that reads them.
static const char RENDER[] = JSON_TEXT({"type":"render","label":"Render","category":"Rendering",
    "description":"What the host draws: a plain shape or an asset.",
    "presets":[
        {"id":"render.primitive","label":"Plain shape","data":{"shape":"box","size":[1,1,1],"color":[0.6,0.6,0.6]}},
        {"id":"render.mesh","label":"Model","data":{"asset":""}}],
    "fields":[
        {"name":"shape","kind":"choice","choices":["box","sphere","plane","capsule","cylinder"]},
        {"name":"size","kind":"vector3","unit":"m","min":0},
        {"name":"color","kind":"color","min":0},
        {"name":"asset","kind":"asset","assetKinds":["form","formlab","forminst"]},
        {"name":"parameters","kind":"record"}]});

static const char LIGHT[] = JSON_TEXT({"type":"light","label":"Light","category":"Lighting",
    "description":"A point of light for the host to draw.",
    "presets":[{"id":"light.point","label":"Lamp","data":{"enabled":true,"color":[1,1,1],"intensity":5,"range":10,"castsShadow":false}}],
    "fields":[
        {"name":"enabled","kind":"boolean"},
        {"name":"color","kind":"color","min":0},
        {"name":"intensity","kind":"number","min":0},
        {"name":"range","kind":"number","unit":"m","min":0},
        {"name":"castsShadow","kind":"boolean","label":"shadows"}]});

// NULL ends each schema.
static const char *const PIECES[] = {
    PHYSICS, MATERIAL, NULL,
    VEHICLE, NULL,
    COLLIDER, SIZES, PART, SIZES, BODY, FILTER, ENABLED, ",", MATERIAL, NULL,
    JOINT, JOINT_FIELDS, MORE_JOINTS, JOINT_FIELDS, "]}]}", NULL,
    CHARACTER, FILTER, ENABLED, "]}", NULL,
    DESTRUCTIBLE, FILTER, "]}", NULL,
    ENVIRONMENT, NULL,
    RENDER, NULL,
    LIGHT, NULL,
};
// clang-format on

static const uint8_t SCHEMA_COUNTS[] = {[JOY_SCHEMAS_BUILT_IN] = 2, [JOY_SCHEMAS_ALL] = 9};

JoyStatus joy_catalog_add_own(JoyCatalog *catalog, JoySchemaSet schemas, JoyError *error) {
                        JoyStatus status = JOY_OK;
                        const char *const *piece = PIECES;
                        for (int i = 0; status == JOY_OK && i < SCHEMA_COUNTS[schemas];
                             i++, piece++) {
                            JoyBuffer text = {0};
                            for (; *piece; piece++) {
                                joy_buffer_append(&text, *piece, strlen(*piece));
                            }
                            status =
                                text.failed
                                    ? joy_fail_out_of_memory(error)
                                    : joy_catalog_register(catalog, (const char *)text.bytes.items,
                                                           text.bytes.count, error);
                            joy_buffer_free(&text);
                        }
                        return status;
}
