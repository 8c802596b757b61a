// The sky, with a glow round the sun, a layer of cloud, and far hills for the eye to steer by.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"

layout(location = 0) in vec3 ray;

layout(location = 0) out vec4 colour;

void main() {
    vec3 direction = normalize(ray);
    float fromSun = 1 - dot(direction, frame.sun.xyz);
    vec3 light = skyColour(direction) + kSunLight * 0.004 / (fromSun + 0.001);
    if (kRich) {
        float cloud = texture(groundTexture, 0.07 * direction.xy / (abs(direction.z) + 0.12)).r;
        light = mix(light, vec3(1.5), 0.8 * smoothstep(0.52, 0.8, cloud) * smoothstep(0.0, 0.15, direction.z));
    }
    float ridge = 0.07 * (textureLod(groundTexture, 0.2 * direction.xy, 0).r - 0.25);
    float hill = smoothstep(0.001, -0.001, direction.z - ridge);
    light = mix(light, kHorizon * mix(vec3(1), vec3(0.52, 0.58, 0.62), smoothstep(-0.012, 0.015, direction.z)), hill);
    colour = vec4(toDisplay(light), 1);
}
