// Any rigid mesh, into the shadow map.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(push_constant) uniform Placement {
    vec4 rotation, position;
} placement;

layout(location = 0) in vec3 vertexPosition;

void main() {
    gl_Position = frame.toSun * vec4(placement.position.xyz + rotate(placement.rotation, vertexPosition), 1);
}
