// Grass and pebbles: see render/ground/tufts.cpp. Each shrinks to its root as it nears instanceA.x from the eye, or under a print.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "inputs.glsl"
#include "soils.glsl"
#include "marks.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 surface;

void main() {
    vec3 root = placed(vertexCover.xyz);
    float size = fadeOut(0.55, 1.0, length(root) / instanceA.x);
    if (markKind(root.xy, fract((root.xy + frame.origin.xy) * soils.marks.w)) > 8) size = 0;
    position = mix(root, placed(vertexPosition), size);
    normal = vertexNormal;
    surface = vertexSurface;
    gl_Position = frame.toScreen * vec4(position, 1);
    gl_ClipDistance[0] = beforeSection(position);
}
