// The state of the sky, and what happens to light on its way to the screen: haze, fog and the tone curve.
// Light is linear and already exposed: a white surface that faces a light of 1 gives 1.
// docs/contributor/scene.md has the method.
#ifndef AIR_GLSL
#define AIR_GLSL

#include "frame.glsl"

struct LampLight {
    vec4 position;   // w: the cosine at the edge of its cone
    vec4 direction;  // w: 1 over the rise in that cosine to full strength
    vec4 colour;     // on its axis, 1 m away
};

// Mirrors LightUniforms in render/sky/light_uniforms.hpp, which says what each field is.
layout(set = 0, binding = 4) uniform Light {
    vec4 toKey, key, sunward;
    vec4 ambient, ambientUp, ambientSunward;
    vec4 haze, hazeGlow, zenith;
    vec4 cloudLit, cloudShade, drift;
    vec4 toDisc, disc;
    vec4 lampState;
    LampLight lamps[16];
} sky;

vec3 toSun() {
    return sky.toKey.xyz;
}

float darkness() {
    return sky.toKey.w;
}

float wetness() {
    return sky.key.w;
}

// Water in the pores traps light, the more so in the channels that were dark already (Lekner and Dorf 1988).
vec3 wetted(vec3 albedo) {
    return albedo * (1 - wetness() * (0.56 - 0.5 * albedo));
}

// What the sky and the ground give a matt surface that sees all of both.
vec3 ambientLight(vec3 normal) {
    vec3 light = sky.ambient.rgb + sky.ambientUp.rgb * normal.z;
    return kRich ? light + sky.ambientSunward.rgb * dot(normal.xy, sky.sunward.xy) : light;
}

// The colour of an endless depth of air, which is the sky's at the horizon.
vec3 airColour(vec3 direction) {
    float lobe = 0.5 + 0.5 * dot(direction.xy, sky.sunward.xy);
    lobe *= lobe;
    lobe *= lobe;
    return sky.haze.rgb + sky.hazeGlow.rgb * (lobe * lobe);
}

// Beer's law. The light setting takes the fourth power of a series, which is within 0.01 of it.
float transmittance(float opticalDepth) {
    if (kRich) return exp(-opticalDepth);
    float root = 1 / (1 + opticalDepth * (0.25 + 0.036 * opticalDepth));
    root *= root;
    return root * root;
}

float clearness(vec3 position) {
    return transmittance(length(position) * sky.haze.w);
}

// The tone curve is kWhite x (x + kToe) / (x (x + kShoulder) + kPivot), in the form of Narkowicz (2016).
const float kWhite = 1.06, kToe = 0.06, kShoulder = 0.55, kPivot = 0.2;

vec3 toDisplay(vec3 light) {
    // What is very bright in one channel spills into the others, and so burns toward white.
    vec3 x = max(light, 0);
    if (kRich) x += 0.1 * max(max(x.r, max(x.g, x.b)) - 2.5, 0);
    vec3 toned = min(kWhite * x * (x + kToe) / (x * (x + kShoulder) + kPivot), 1);
    // This is within 0.025 of the sRGB curve, and costs far less than a power on a CPU.
    return 1.138 * sqrt(toned) - 0.138 * toned;
}

// The light that the tone curve turns into `colour`, times `strength`.
vec3 emitted(vec3 colour, float strength) {
    vec3 y = clamp(colour, 0, 0.9), a = kWhite - y, b = kWhite * kToe - kShoulder * y;
    return strength * (sqrt(b * b + 4 * kPivot * a * y) - b) / (2 * a);
}

// A warm light that is switched on at dusk. A strength of 1 is a lit window.
vec3 afterDark(float strength) {
    return vec3(1.1, 0.78, 0.4) * strength * smoothstep(0.25, 0.45, darkness());
}

// Koschmieder (1924): the air puts its own light in place of what it takes away.
vec3 throughHaze(vec3 light, vec3 position) {
    float range = length(position);
    vec3 air = airColour(position / (range + 1e-6));
    return toDisplay(mix(air, light, transmittance(range * sky.haze.w)));
}

// The share of a lamp's strength that leaves it along a unit vector: a bright middle that fades to the cone's edge.
float inCone(LampLight lamp, vec3 outward) {
    float rise = clamp((dot(outward, lamp.direction.xyz) - lamp.position.w) * lamp.direction.w, 0, 1);
    return rise * rise;
}

#endif
