// What every vertex shader may read: a Vertex of render/plan/mesh.hpp, and an Instance of render/plan/frame_plan.hpp.
#ifndef INPUTS_GLSL
#define INPUTS_GLSL

#include "frame.glsl"

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexSurface;
layout(location = 3) in vec4 vertexCover;
layout(location = 4) in vec4 instanceRotation;
layout(location = 5) in vec4 instancePosition;
layout(location = 6) in vec4 instanceA;
layout(location = 7) in vec4 instanceB;

vec3 placed(vec3 point) {
    return instancePosition.xyz + rotate(instanceRotation, point);
}

// Soil sets gl_ClipDistance[0] to this, so that a section cuts it away.
float beforeSection(vec3 position) {
    return dot(frame.section.xyz, position) + frame.section.w;
}
#endif
