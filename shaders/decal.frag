// Variant 0 is spray paint, lit as the ground is. 1 is unlit. 2 is a see-through solid, and 3 only finds its depth.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"

layout(set = 0, binding = 15) uniform sampler2D grimeTexture;  // Slot::grime: see render/plan/solids.cpp

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 ink;  // linear for paint, and otherwise sRGB

layout(location = 0) out vec4 colour;

void main() {
    colour = kVariant == 3 ? vec4(0) : ink;
    if (kVariant == 0) {
        vec3 up = vec3(0, 0, 1), noise = texture(grimeTexture, 0.5 * (position.xy + frame.origin.xy)).rgb;
        vec3 light = shadeMatt(ink.rgb, position, up, sunlight(position, up), 1);
        colour = vec4(throughHaze(light, position), ink.a * clamp(0.05 + 0.7 * noise.g + noise.b, 0, 1));
    }
    if (kVariant == 2) {
        vec3 ray = position - frame.eye.xyz, face = normalize(normal);
        float range = length(ray), grazing = 1 - abs(dot(face, ray)) / range;
        float shade = 0.78 + 0.2 * face.z + 0.1 * face.x + 0.35 * grazing * grazing;
        colour = vec4(ink.rgb * shade, ink.a * (0.75 + 0.9 * grazing * grazing) * smoothstep(1.5, 3.5, range));
    }
}
