// A patch of the ground, or the soil in a bed.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(push_constant) uniform Placement {
    vec4 rotation, position;  // position.w: 1 if the mesh moves, and so takes its textures with it
} placement;

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexSurface;
layout(location = 3) in vec4 vertexCover;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 surface;
layout(location = 3) out vec4 cover;
layout(location = 4) out vec3 at;  // texture coordinates, m

void main() {
    position = placement.position.xyz + rotate(placement.rotation, vertexPosition);
    normal = rotate(placement.rotation, vertexNormal);
    surface = vertexSurface;
    cover = vertexCover;
    at = placement.position.w > 0 ? vertexPosition : position + frame.eye.xyz;
    gl_Position = frame.toScreen * vec4(position, 1);
}
