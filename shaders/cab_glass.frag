// A cab's glass. See render/cab/cab_shell.hpp for surface and cover. a.x is 1 if it is seen from the seat, a.y is the rain,
// a.z the wiper's phase, and a.w the time that it takes over a radian of that, s.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "cab.glsl"

const float kPi = 3.14159265;

// 1 within the wiper's sweep.
float swept(vec2 at) {
    float reach = length(at) / max(surface.z, 1e-4);
    return smoothstep(0.28, 0.31, reach) * (1 - smoothstep(0.98, 1.01, reach)) * step(0, at.x) * step(0, at.y);
}

// Since the wiper last crossed this point, on its way out or back, s.
float sinceWiped(vec2 at) {
    float phase = acos(clamp(1 - atan(at.x, at.y) / (kPi / 4), -1, 1));
    return swept(at) < 0.5 ? 100 : a.w * min(mod(a.z - phase, 2 * kPi), mod(a.z + phase, 2 * kPi));
}

// One drop in some cells of a grid. A drop is a lens, and shows the sky at its foot and the ground at its top.
// x is how bright it is, and y how much of the pixel it covers.
vec2 drops(vec2 at, float cellSize) {
    vec2 cell = floor(at / cellSize);
    vec3 own = chances(cell, 1000 * cellSize);
    float life = frame.origin.w / 8 + own.x;
    vec3 chance = chances(cell, floor(life) + 50);
    vec2 centre = (cell + 0.3 + 0.4 * chance.xy) * cellSize;
    vec2 off = (at - centre) / (cellSize * (0.1 + 0.17 * chance.z * chance.z) * vec2(1, 1.15));
    float there = step(own.y, 0.2 + 0.4 * a.y) * step(5 * own.z, sinceWiped(centre)) * min(10 * (1 - fract(life)), 1);
    return vec2(fadeOut(-0.8, 0.35, off.y), there * (1 - smoothstep(0.75, 1.05, length(off))));
}

void main() {
    vec3 sight = normalize(position - frame.eye.xyz), face = normalize(normal);
    face = faceforward(face, sight, face);
    float sun = sunlight(position, normalize(normal));
    if (a.x == 0) {
        // It is tinted, and both of its faces reflect.
        float mirrored = fresnel(0.11, -dot(sight, face)), opacity = mix(0.3, 1, mirrored);
        vec3 tint = shadeDust(vec3(0.005, 0.022, 0.02), position, 0);
        colour = vec4(throughHaze(tint + mirrored * reflection(position, face, 0.06, sun) / opacity, position), opacity);
        return;
    }
    if (!kRich) discard;

    // Dust gathers toward the edges, and wherever the wiper does not reach.
    vec2 at = surface.xy;
    float edge = min(min(cover.x, 1 - cover.x) * surface.w, 0.6 * cover.y);
    float smears = 0.6 * smoothNoise(at * vec2(30, 9)).x + 0.4 * smoothNoise(at * 170).x;
    float dust = (0.012 + 0.04 * (1 - swept(at)) * smears + 0.16 * smears * (1 - smoothstep(0.02, 0.12, edge))) * (1 - 0.6 * a.y);
    colour = vec4(toDisplay(shadeDust(vec3(0.42, 0.39, 0.33), position, sun)), dust);

    // The windscreen has a shaded band along its top, and the other panes are tinted all over.
    float tint = surface.z > 0 ? 0.45 * smoothstep(0.76, 0.95, cover.y) : 0.11;
    colour = vec4(mix(colour.rgb, (1 - darkness()) * vec3(0.03, 0.13, 0.15), tint / (tint + dust)), tint + dust);
    if (a.y > 0) {
        vec2 large = drops(at, 0.021), small = drops(at, 0.009), drop = large.y > 0.8 * small.y ? large : small * vec2(1, 0.8);
        vec3 lens = toDisplay(shadeDust(vec3(mix(0.04, 1.0, drop.x * drop.x)), position, 0));
        colour = mix(colour, vec4(lens, 0.62), drop.y);
    }
}
