// What is laid on the ground or seen through: see render/plan/decals.hpp. instanceA tints it, and instanceB.x is how far
// the ground may stand above it without hiding it, m.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "inputs.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 ink;

invariant gl_Position;

void main() {
    position = placed(vertexPosition);
    normal = rotate(instanceRotation, vertexNormal);
    ink = kVariant >= 2 ? instanceA : vertexSurface * instanceA;

    // Moving it toward the eye changes its depth, and not its place in the picture.
    vec3 ray = position - frame.eye.xyz;
    float nearer = instanceB.x / max(abs(ray.z), 0.12 * length(ray) + 1e-4);
    gl_Position = frame.toScreen * vec4(position - min(nearer, 0.3) * ray, 1);
}
