// A site's orthophoto: see render/ground/ground_photo.hpp.

layout(set = 0, binding = 16) uniform sampler2D wholePhoto;
layout(set = 0, binding = 17) uniform sampler2D nearPhoto;

// How far a point is outside a layer, m. It is below 0 inside.
float outsidePhoto(int layer, vec2 position) {
    vec2 outside = abs(position - soils.photos[layer].xy) - 0.5 * soils.photos[layer].zw;
    return max(outside.x, outside.y);
}

// `noise` shakes the look-up by about a texel, so that close to, texels have ragged edges and not a blur.
vec4 photoTexel(sampler2D map, int layer, vec2 position, vec2 noise) {
    vec2 scale = 1 / soils.photos[layer].zw, shaken = position + noise * min(2 * soils.photoTexels[layer], 1.5);
    vec2 dx = 0.55 * scale * dFdx(position), dy = 0.55 * scale * dFdy(position);
    return textureGrad(map, (shaken - soils.photos[layer].xy) * scale + 0.5, dx, dy);
}

// The albedo, and how much of the ground shows it. Its border runs on a little, and frays into the land round it.
vec4 photoAt(vec2 position, vec2 noise, bool hasNear) {
    vec4 texel = photoTexel(wholePhoto, 0, position, noise);
    if (hasNear) {
        float inside = -outsidePhoto(1, position) / (0.05 * min(soils.photos[1].z, soils.photos[1].w));
        texel = mix(texel, photoTexel(nearPhoto, 1, position, noise), clamp(inside, 0, 1));
    }
    vec3 root = texel.rgb / max(texel.a, 0.02);
    float border = clamp(1 - outsidePhoto(0, position) / (1.2 + 2.4 * abs(noise.x)), 0, 1);
    return vec4(root * root, border * smoothstep(0.15, 0.85, texel.a));
}

// As in render/ground/ground_photo.cpp.
float greenness(vec3 albedo) {
    return clamp((albedo.g / (0.75 * albedo.r + 0.25 * albedo.b + 1e-4) - 1.1) / 0.2, 0, 1) * step(albedo.b, albedo.g);
}
