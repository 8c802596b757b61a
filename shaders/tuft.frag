// Grass and pebbles. Variant 1 takes the colours of cut and fill, as the ground under them does.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"
#include "soils.glsl"
#include "grade.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 surface;  // the linear colour, and how open it is to the sky

layout(location = 0) out vec4 colour;

void main() {
    vec3 light = shadeMatt(wetted(surface.rgb), position, normalize(normal), sunlight(position, vec3(0, 0, 1)), surface.a);
    colour = vec4(throughHaze(light, position), 1);
    if (kVariant == 1) colour.rgb = inked(colour.rgb, 1.2 * colour.g, gradeAt(position.xy));
}
