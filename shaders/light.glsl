// Light on surfaces, from the sun or the moon, the sky and the lamps. For fragment shaders.
// `sun` is sunlight() at the point, and `open` the share of the sky that the point sees.
#ifndef LIGHT_GLSL
#define LIGHT_GLSL

#include "air.glsl"
#include "brdf.glsl"
#include "shade.glsl"

layout(set = 0, binding = 11) uniform sampler2D cloudTexture;  // see render/sky/sky_textures.hpp

struct Material {
    vec3 albedo;
    float roughness;  // as it looks, 0 to 1
    float metal;
    float coat;  // of lacquer or water, 0 to 1
    float open;
};

const float kCoatRoughness = 0.14;
const float kBounce = 0.8;  // the brightness of what hides the sky, as a share of the open ground's

int lampCount() {
    return kLamps ? int(sky.lampState.x) : 0;
}

// What a lamp gives a surface that faces it, by the inverse square. The 4 m^2 eases it close up.
vec3 lampLight(int k, vec3 position, out vec3 toLamp) {
    vec3 offset = sky.lamps[k].position.xyz - position;
    float squared = dot(offset, offset);
    toLamp = offset * inversesqrt(squared + 1e-6);
    return sky.lamps[k].colour.rgb * (inCone(sky.lamps[k], -toLamp) / (squared + 4));
}

// The eye adapts to a pool of lamplight apart from the dark round it, so what is close to a lamp keeps its colour.
vec3 adapted(vec3 lamplight) {
    float most = max(lamplight.r, max(lamplight.g, lamplight.b));
    return lamplight * inversesqrt(1 + 0.75 * most * most);
}

// The ambient light. What hides the sky is sunlit soil or paint, which gives some light back.
vec3 surroundLight(vec3 normal, float open) {
    return mix(kBounce * (sky.ambient.rgb - sky.ambientUp.rgb), ambientLight(normal), open);
}

vec3 shadeMatt(vec3 albedo, vec3 position, vec3 normal, float sun, float open) {
    open *= occlusion();
    vec3 light = sky.key.rgb * (sun * max(dot(normal, toSun()), 0)) + surroundLight(normal, open);
    vec3 lamplight = vec3(0);
    for (int k = 0; k < lampCount(); ++k) {
        // Lamps cast no shadows, so hollows are dimmed for them too.
        vec3 toLamp, lamp = lampLight(k, position, toLamp);
        lamplight += lamp * (max(dot(normal, toLamp), 0) * (0.4 + 0.6 * open));
    }
    return kLamps ? albedo * light + adapted(albedo * lamplight) : albedo * light;
}

// The sky, a dark band of trees and the ground, as a surface of some roughness mirrors them.
vec3 surroundings(vec3 direction, float roughness) {
    float low = 1 - max(direction.z, 0), blur = 0.02 + roughness * roughness;
    low *= low;
    vec3 above = mix(sky.zenith.rgb, kRich ? airColour(direction) : sky.haze.rgb, low * low);
    vec3 below = sky.ambient.rgb - sky.ambientUp.rgb;
    if (kRich) {
        vec2 at = 0.12 * direction.xy / (abs(direction.z) + 0.15) + sky.drift.xy;
        float cloud = smoothstep(0.0, 0.15, textureLod(cloudTexture, at, 1 + 8 * roughness).r - sky.drift.z);
        above = mix(above, mix(sky.cloudShade.rgb, sky.cloudLit.rgb, 0.4), 0.8 * cloud * (1 - low * low));
        below *= 0.5 + 0.5 * clamp(-5 * direction.z, 0, 1);
    }
    vec3 sharp = mix(below, above, clamp(0.5 + (direction.z - 0.04) / (2 * blur), 0, 1));
    return kRich ? mix(sharp, ambientLight(direction), roughness * roughness) : sharp;
}

float highlightOf(vec3 toLight, vec3 toEye, vec3 normal, float roughness) {
    float nh = max(dot(normal, normalize(toLight + toEye)), 0);
    return highlight(roughness, nh, abs(dot(normal, toEye)), max(dot(normal, toLight), 0));
}

// Cloud spreads the key light, and so its highlights.
float underCloud(float roughness) {
    return max(roughness, 0.6 * sky.zenith.w);
}

vec3 reflection(vec3 position, vec3 normal, float roughness, float sun) {
    vec3 toEye = normalize(frame.eye.xyz - position);
    vec3 light = surroundings(reflect(-toEye, normal), roughness) +
                 sky.key.rgb * (sun * highlightOf(toSun(), toEye, normal, underCloud(roughness)));
    for (int k = 0; kRich && k < lampCount(); ++k) {
        vec3 toLamp, lamp = lampLight(k, position, toLamp);
        light += lamp * highlightOf(toLamp, toEye, normal, max(roughness, 0.2));
    }
    return light;
}

// What a material sends to the eye of a light of 1.
vec3 reflected(Material m, vec3 f0, vec3 toLight, vec3 toEye, vec3 normal, float coatRoughness) {
    vec3 midway = normalize(toLight + toEye);
    float nl = max(dot(normal, toLight), 0), nv = abs(dot(normal, toEye)), nh = max(dot(normal, midway), 0);
    float grazing = kRich ? fresnel(0, dot(midway, toEye)) : 0;
    vec3 base = m.albedo * (0.96 * (1 - m.metal) * nl) + mix(f0, vec3(1), grazing) * highlight(m.roughness, nh, nv, nl);
    if (!kRich) return base;
    return mix(base, vec3(highlight(coatRoughness, nh, nv, nl)), m.coat * (0.04 + 0.96 * grazing));
}

vec3 shade(Material m, vec3 position, vec3 normal, float sun) {
    vec3 toEye = normalize(frame.eye.xyz - position), mirrored = reflect(-toEye, normal);
    vec3 f0 = mix(vec3(0.04), m.albedo, m.metal);
    float nv = abs(dot(normal, toEye)), open = m.open * occlusion();

    // The light setting has one lobe for the base and the coat.
    if (!kRich) m.roughness *= 1 - 0.3 * m.coat;
    vec2 share = surroundShare(m.roughness, nv);
    vec3 mirror = f0 * share.x + share.y;
    float mirrorOpen = mix(open, open * open, 1 - m.metal);
    vec3 light = m.albedo * (1 - m.metal) * (1 - mirror) * surroundLight(normal, open) +
                 mirror * mirrorOpen * surroundings(mirrored, m.roughness);
    if (kRich) light = mix(light, mirrorOpen * surroundings(mirrored, kCoatRoughness), 0.7 * m.coat * fresnel(0.04, nv));

    m.roughness = underCloud(m.roughness);
    light += sky.key.rgb * sun * reflected(m, f0, toSun(), toEye, normal, underCloud(kCoatRoughness));
    vec3 lamplight = vec3(0);
    for (int k = 0; k < lampCount(); ++k) {
        vec3 toLamp, lamp = lampLight(k, position, toLamp) * (0.4 + 0.6 * open);
        lamplight += lamp * (kRich ? reflected(m, f0, toLamp, toEye, normal, 0.25) : m.albedo * max(dot(normal, toLamp), 0));
    }
    return kLamps ? light + adapted(lamplight) : light;
}

// Schlick's form of the phase function, scaled to a mean of 1. `cosine` is 1 when looking toward the light.
float forwardScatter(float cosine, float bias) {
    float across = 1 - bias * cosine;
    return (1 - bias * bias) / (across * across);
}

vec3 shadeDust(vec3 albedo, vec3 position, float sun) {
    vec3 sight = normalize(position - frame.eye.xyz);
    vec3 light = sky.ambient.rgb + 0.4 * sky.ambientUp.rgb +
                 sky.key.rgb * (sun * (0.3 + 0.25 * forwardScatter(dot(sight, toSun()), 0.55)));
    for (int k = 0; k < lampCount(); ++k) {
        vec3 toLamp, lamp = lampLight(k, position, toLamp);
        light += lamp * (0.15 + 0.15 * forwardScatter(dot(sight, toLamp), 0.55));
    }
    return albedo * light;
}

#endif
