// The look of soil close up, shared by the ground and the clods so that a load matches its heap.

#include "light.glsl"
#include "soils.glsl"

layout(set = 0, binding = 9) uniform sampler2D grainTexture;  // see render/plan/textures.hpp

struct Relief {
    vec3 slope;  // uphill on the bumps
    float open;  // low in the gaps between them
    float tint;
};

// A tile of the grain texture, laid on along the nearest axis so that it never stretches far. `at` counts in 2 m.
Relief grainRelief(vec3 at, vec3 normal, float tile) {
    vec3 weight = normal * normal * vec3(1, 1, 1.5);
    bool top = weight.z > max(weight.x, weight.y), alongY = !top && weight.x > weight.y;
    vec3 dx = dFdx(at), dy = dFdy(at);
    vec3 u = alongY ? vec3(at.y, dx.y, dy.y) : vec3(at.x, dx.x, dy.x);
    vec3 v = (top ? vec3(at.y, dx.y, dy.y) : vec3(at.z, dx.z, dy.z));
    v = vec3(tile + 0.001 + 0.998 * fract(v.x), v.yz) * soils.counts.z;
    float sharp = kRich ? 0.8 : 0.7;
    vec4 texel = textureGrad(grainTexture, vec2(u.x, v.x), sharp * vec2(u.y, v.y), sharp * vec2(u.z, v.z));
    vec2 slope = 4 * (texel.rg - 0.5);
    return Relief(top ? vec3(slope, 0) : alongY ? vec3(0, slope) : vec3(slope.x, 0, slope.y), texel.b, texel.a);
}

vec3 bumped(vec3 normal, vec3 slope) {
    return normalize(normal - slope + normal * dot(slope, normal));
}

// A stony soil's lumps run from rusty through its own colour to pale. In any other, only the highest tints are stones.
vec3 spoilColour(vec3 soil, float tint, float open, vec4 traits) {
    vec3 fines = mix(soil * (0.62 + 0.9 * tint), 0.5 * soil + vec3(0.15, 0.14, 0.125) * tint, clamp(12 * tint - 8.7, 0, 1));
    vec3 stones = soil * mix(vec3(0.5, 0.42, 0.36), vec3(1.75, 1.85, 1.95), tint);
    return mix(fines, stones, traits.y) * (0.26 + 0.8 * open);
}

// `damp` is 1 for soil that has just been laid open. As fines dry, they lay a pale film over it.
vec3 dried(vec3 soil, float damp, vec4 traits) {
    return mix(soil + vec3(0.05, 0.044, 0.028) * traits.w, soil * (0.64 + 0.16 * traits.w), damp);
}

// Matt, with the sheen of a film of water or of smeared clay.
vec3 shadeSoil(vec3 albedo, vec3 position, vec3 normal, float sun, float open, float shine) {
    vec3 light = shadeMatt(albedo, position, normal, sun, open);
    if (!kRich || shine < 0.03) return light;
    float facing = max(dot(normal, normalize(frame.eye.xyz - position)), 0.35);
    return light + shine * open * fresnel(0.04, facing) * reflection(position, normal, 0.4, sun);
}
