// Sun, sky, haze and the tone curve. Light is linear, in units where a white surface facing a light of 1 shows 1.

#include "frame.glsl"

layout(set = 0, binding = 1) uniform sampler2DShadow shadowMap;
layout(set = 0, binding = 2) uniform sampler2D groundTexture;  // see render/textures.hpp for the channels
layout(set = 0, binding = 3) uniform sampler2D clodTexture;

const vec3 kSunLight = vec3(1.9, 1.74, 1.48);
const vec3 kSkyLight = vec3(0.52, 0.58, 0.68);
const vec3 kGroundLight = vec3(0.34, 0.28, 0.19);
const vec3 kHaze = vec3(0.33, 0.43, 0.52);
const vec3 kHorizon = vec3(0.68, 0.88, 1.2);
const vec3 kZenith = vec3(0.13, 0.3, 0.78);

// 1 in the sun and 0 in shadow. The look-up moves out along the normal, so that a surface does not shade itself.
float sunlight(vec3 position, vec3 normal) {
    vec3 map = (frame.toSun * vec4(position + normal * frame.sun.w * (kRich ? 2.2 : 1.4), 1)).xyz;
    vec3 at = vec3(map.xy * 0.5 + 0.5, map.z);
    float lit = 0;
    if (kRich) {
        // Filtered taps on a turned square.
        vec3 a = vec3(1.2, 0.4, 0) * frame.soil.w, b = vec3(-0.4, 1.2, 0) * frame.soil.w;
        lit = 0.2 * (textureLod(shadowMap, at, 0) + textureLod(shadowMap, at + a, 0) + textureLod(shadowMap, at - a, 0) +
                     textureLod(shadowMap, at + b, 0) + textureLod(shadowMap, at - b, 0));
    } else {
        lit = textureLod(shadowMap, at, 0);
    }
    vec3 fromMiddle = abs(vec3(map.xy, 2 * map.z - 1));
    return mix(lit, 1, smoothstep(0.9, 1.0, max(max(fromMiddle.x, fromMiddle.y), fromMiddle.z)));
}

// The light on a matt surface. `open` is the share of the sky that it sees; the rest is soil, which gives a little back.
vec3 diffuse(vec3 normal, float sun, float open) {
    vec3 ambient = mix(kGroundLight, kSkyLight, 0.5 + 0.5 * normal.z);
    return kSunLight * sun * max(dot(normal, frame.sun.xyz), 0) + mix(0.8 * kGroundLight, ambient, open);
}

vec3 skyColour(vec3 direction) {
    float low = 1 - max(direction.z, 0);
    low *= low;
    return mix(kZenith, kHorizon, low * low * low);
}

// The filmic curve of Narkowicz (2016), with its toe lifted so that a shaded trench is not black; then the gamma.
vec3 toDisplay(vec3 light) {
    vec3 x = 0.63 * light;
    vec3 toned = clamp(x * (2.51 * x + 0.07) / (x * (2.43 * x + 0.59) + 0.14), 0, 1);
    // Two square roots come within 0.02 of the sRGB curve, and cost far less than a power on a CPU.
    vec3 root = sqrt(toned);
    return mix(root, sqrt(root), 0.14);
}

vec3 throughHaze(vec3 light, vec3 position) {
    float depth = length(position) * frame.eye.w;
    return toDisplay(mix(light, kHaze, 0.6 * depth / (1 + depth)));
}
