// Fences, huts, buildings and hills.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 surface;  // see scenery.vert
layout(location = 3) in vec3 cover;
layout(location = 4) in vec3 local;

layout(location = 0) out vec4 colour;

// Woods among pasture and corn.
vec3 farmland(vec4 noise) {
    vec3 fields = mix(vec3(0.07, 0.11, 0.035), vec3(0.2, 0.18, 0.075), smoothstep(0.55, 0.62, noise.a));
    return mix(fields, vec3(0.014, 0.03, 0.013), smoothstep(0.5, 0.53, noise.r));
}

void main() {
    if (!kRich) {
        colour = vec4(surface.rgb, 1);
        return;
    }
    vec3 face = normalize(normal);
    vec4 noise = texture(cloudTexture, cover.z > 0.5 ? local.xy / 5000 : vec2(local.x + local.y, 0.25 * local.z) / 9, -1);

    // Corrugations 0.28 m apart, which fade before they are finer than the pixels.
    float phase = 22.4 * (local.x + local.y), ribs = cover.x * fadeOut(0.7, 2.0, fwidth(phase));
    vec3 shaded = normalize(face + 0.6 * ribs * clamp(2 * sin(phase), -1, 1) * cross(face, vec3(0, 0, 1)));

    // Streaks of weathering, and mud splashed up from the ground.
    vec3 albedo = surface.rgb * (0.82 + 0.3 * noise.a) * (1 + 0.15 * ribs * cos(phase));
    albedo = mix(albedo, vec3(0.15, 0.11, 0.07), 0.45 * fadeOut(0.0, 0.9 * noise.r + 1e-4, local.z));
    albedo = mix(albedo, farmland(noise), cover.z);

    vec3 sight = normalize(position - frame.eye.xyz);
    float gloss = (1 - surface.a) * (1 - surface.a) * fresnel(0.1, -dot(sight, shaded));
    vec3 light = shadeMatt(albedo, position, shaded, sunlight(position, face), 1) +
                 gloss * surroundings(reflect(sight, shaded), surface.a) + afterDark(cover.y);
    colour = vec4(throughHaze(light, position), 1);
}
