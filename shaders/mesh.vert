// Any rigid mesh. Its instance is as render/plan/solids.hpp makes it; position.w picks the pattern of its dirt.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "inputs.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 surface;     // colour; w: the share of the sky that it sees
layout(location = 3) out vec3 grime;       // where it is on the grime texture; z: how low it is, 1 at the ground
layout(location = 4) flat out vec4 finish; // roughness, metal, clear coat, and how well dirt sticks
layout(location = 5) flat out vec4 soil;   // its colour; w: how much of it there is
layout(location = 6) flat out vec3 marks;  // how much it glows, is chipped at its edges, and is mottled
layout(location = 7) out vec2 onImage;      // or for a mesh with no image, where it is among the streaks

// In the order of Finish, in physics/collision/shape.hpp.
const int kPaint = 0, kSteel = 1, kGlow = 7, kLens = 8, kPolished = 9, kStone = 10;
const vec4 kFinishes[11] = {
    vec4(0.45, 0, 0.7, 0.8),   vec4(0.58, 0.45, 0, 1), vec4(0.14, 1, 0, 0),     vec4(0.8, 0, 0, 0.75),
    vec4(0.05, 0, 0, 0),       vec4(0.5, 0, 0, 0.6),   vec4(1, 0, 0, 0.3),      vec4(0.4, 0, 0, 0),
    vec4(0.25, 0, 1, 0),       vec4(0.4, 0.6, 0, 0.6), vec4(0.95, 0, 0, 0.75)};
const float kImported = 16;  // from here up, a finish is this plus its metalness, with its roughness in cover.y

void main() {
    position = placed(vertexPosition);
    gl_Position = frame.toScreen * vec4(position, 1);
    if (kDepthOnly) return;

    int kind = int(vertexSurface.w + 0.5);
    finish = kFinishes[min(kind, kStone)];
    if (kVariant == 2) finish = vec4(max(vertexCover.y, 0.08), vertexSurface.w - kImported, 0, 0.7);
    normal = rotate(instanceRotation, vertexNormal);
    onImage = kVariant == 2 ? vertexCover.zw : vec2(0.5 * (vertexPosition.x + vertexPosition.y), 0.04 * vertexPosition.z);
    soil = instanceA;

    float height = position.z - instanceB.x;
    float ground = soil.w > 0 ? 1 / (1 + height * height) : 0;  // which hides the low sky
    surface = vec4(vertexSurface.rgb, (1 - 0.9 * vertexCover.x) * (1 - 0.3 * ground));

    // Soil scours steel along its own path, which is square to y.
    vec3 p = vertexPosition;
    grime.xy = kind == kPolished ? vec2(0.9 * p.y, 0.12 * (p.x + p.z)) : (p.xz + vec2(0.6, 0.8) * p.y) * (kind == kStone ? 0.6 : 0.42);
    grime.xy += instancePosition.w * vec2(0.377, 0.619);
    grime.z = max(1 - height / 1.5, instanceB.z > 0 ? instanceB.z : -1);

    // A coloured lens is dimmer than a white one, and so keeps its colour.
    marks.x = kind == kGlow ? 1 : (kind == kLens ? mix(1.5, 8.0, vertexSurface.b) * instanceB.y : 0);
    if (kind == kLens && instanceB.y == 0) surface.rgb *= 0.45;
    marks.y = kind == kPaint ? soil.w : 0;
    marks.z = kind == kStone ? 0.75 : (kind == kSteel || kind == kPolished ? 0.65 : 0.1);
}
