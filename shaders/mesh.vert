// Any rigid mesh.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(push_constant) uniform Placement {
    vec4 rotation, position;
} placement;

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec4 vertexSurface;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 surface;
layout(location = 3) out vec3 local;

void main() {
    position = placement.position.xyz + rotate(placement.rotation, vertexPosition);
    normal = rotate(placement.rotation, vertexNormal);
    surface = vertexSurface;
    local = vertexPosition;
    gl_Position = frame.toScreen * vec4(position, 1);
}
