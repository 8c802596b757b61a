// A raindrop, drawn out into the streak that the eye sees. See render/sky/rain.cpp.
// instancePosition: how far the drops have moved, as a share of the box; w: its side, m. instanceA: velocity; w: rain.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "air.glsl"
#include "inputs.glsl"

layout(location = 0) out vec2 corner;
layout(location = 1) flat out vec4 shown;

const float kPersistence = 0.035;  // of vision, s
const float kDry = 2.4;            // no drop is nearer the eye than this, and so none is in a cab, m

void main() {
    float side = instancePosition.w, rank = vertexNormal.z;
    vec3 centre = side * (fract(vertexPosition + instancePosition.xyz) - 0.5);
    float range = length(centre);
    float there = step(rank, instanceA.w) * smoothstep(kDry, kDry + 0.5, range) * fadeOut(0.4 * side, 0.5 * side, range);

    // A streak thinner than a pixel is drawn a pixel wide, and fainter.
    float width = 0.0003 * side, drawn = max(width, frame.eye.w * range);
    vec3 along = 0.5 * kPersistence * instanceA.xyz * (0.6 + fract(rank * 57));
    corner = vertexNormal.xy;
    vec3 offset = corner.x * drawn * normalize(cross(along, centre)) + corner.y * along;
    gl_Position = frame.toScreen * vec4(centre + (there > 0 ? offset : vec3(0)), 1);

    // A drop is a lens that shows the sky, and it sparkles in a lamp's beam.
    vec3 light = 0.8 * (sky.ambient.rgb + sky.ambientUp.rgb) + 0.1 * sky.key.rgb;
    for (int k = 0; kLamps && k < int(sky.lampState.x); ++k) {
        vec3 outward = centre - sky.lamps[k].position.xyz;
        light += 0.4 * sky.lamps[k].colour.rgb * inCone(sky.lamps[k], normalize(outward)) / (dot(outward, outward) + 1);
    }
    shown = vec4(toDisplay(light), there * (0.28 + 0.35 * fract(rank * 131)) * sqrt(width / drawn));
}
