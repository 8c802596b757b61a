// Leaves, lit by the normals in their picture. See plantTexture() in render/sky/sky_textures.hpp.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "air.glsl"
#include "shade.glsl"

layout(location = 0) in vec2 at;
layout(location = 1) flat in vec4 albedo;  // see plant.vert
layout(location = 2) flat in vec3 sun;
layout(location = 3) flat in vec3 air;

layout(location = 0) out vec4 colour;

void main() {
    vec4 texel = texture(ownTexture, at);
    vec3 leaf = texel.rgb / (texel.a + 1e-3);
    vec2 lean = 2 * leaf.rg - 1;
    float facing = dot(vec3(lean, 1 - 0.8 * dot(lean, lean)), sun);

    // Some light comes through a leaf from behind.
    vec3 light = leaf.b * (sky.key.rgb * (1.2 * max(facing, 0) + 0.12) + 1.3 * (sky.ambient.rgb + sky.ambientUp.rgb * lean.y));
    colour = vec4(toDisplay(mix(air, albedo.rgb * light, albedo.w)), min(1.25 * texel.a, 1));
}
