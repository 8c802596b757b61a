// One particle for each instance, as the pieces of render/loose/clod_meshes.hpp, each shaped by the particle's seed.
//   instancePosition  w: its radius
//   instanceA         the normal of the mass that it lies in; w: its seed
//   instanceB         its kind of soil, how closely its neighbours are packed, and how long it has been falling
#version 450
#extension GL_GOOGLE_include_directive : require
#include "inputs.glsl"
#include "soils.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec4 normal;  // w: how far it is shaded as the mass, and not as itself
layout(location = 2) out vec4 local;   // texture coordinates; w: the share of the sky that it sees
layout(location = 3) flat out vec4 soil;  // w: its tint
layout(location = 4) flat out vec4 traits;
layout(location = 5) flat out vec4 mass;  // its normal; w: how angular the piece is
layout(location = 6) out vec3 lifted;     // where its shadow is looked up, so that fines do not shade each other

// Four numbers in 0..1, by the pcg4d hash of Jarzynski and Olano (2020).
vec4 dice(uint a, uint b) {
    uvec4 v = uvec4(a, b, a ^ 0x9e37u, b + 7u) * 1664525u + 1013904223u;
    v.x += v.y * v.w, v.y += v.z * v.x, v.z += v.x * v.y, v.w += v.y * v.z;
    v ^= v >> 16u;
    v.x += v.y * v.w, v.y += v.z * v.x, v.z += v.x * v.y, v.w += v.y * v.z;
    return vec4(v >> 8u) / 16777216.0;
}

void main() {
    uint seed = uint(instanceA.w);
    float fines = vertexCover.y, angular = vertexCover.z, radius = instancePosition.w;
    float packed_ = smoothstep(0.05, 0.2, instanceB.y) * (1 - smoothstep(0.05, 0.4, instanceB.z));
    vec3 outward = instanceA.xyz / max(length(instanceA.xyz), 0.55);
    vec4 build = dice(seed, 1000u + uint(vertexCover.x)), dent = dice(seed, uint(vertexCover.w));

    // Damp sand holds small lumps. In a fall, sand comes apart, and render/loose/dust.cpp draws the stream that it makes.
    vec4 own = kRich ? traitsOfKind(uint(instanceB.x)) : vec4(1);
    float sand = (1 - own.y) * step(own.w, 0.6), clumped = sand * smoothstep(0.2, 0.4, own.w);
    float running = sand * smoothstep(0.02, 0.2, instanceB.z);

    // A lump is dented, has a size and proportions of its own, and is cleft by two planes. Crumbs fly apart in a fall.
    vec3 corner = vertexPosition * (1 + (0.12 + 0.2 * angular) * (dent.w - 0.5)) + 0.24 * angular * (dent.xyz - 0.5);
    if (kRich) {
        vec3 cleft = normalize(build.wxy - 0.499), other = normalize(0.501 - build.zwx);
        corner -= angular * (cleft * max(dot(corner, cleft) - 0.5, 0) + other * max(dot(corner, other) - 0.55, 0));
    }
    float size = kRich ? vertexSurface.w * (0.55 + 0.95 * build.w * build.w) : 1.3;
    size *= (1 + 4 * clumped * build.w * build.w * build.w) * (1 - 0.6 * running);
    vec3 centre = vertexSurface.xyz * (1 + (1 + 2.5 * build.x) * min(instanceB.z, 0.8)) + (kRich ? 0.3 : 0) * (build.zxy - 0.5);
    vec3 lump = rotate(instanceRotation, centre + size * corner * (0.74 + 0.52 * build.xyz));

    // Fines spread along the face of a mass until they meet their neighbours'. With none, little holds them together.
    vec3 round_ = rotate(instanceRotation, vertexPosition);
    vec3 spread = mix(0.45, 1.9 - 0.35 * clumped, packed_) * (1 - running) * (round_ - 0.55 * packed_ * outward * dot(round_, outward));
    spread.z *= 1 + 2 * min(instanceB.z, 0.5);
    vec3 offset = mix(lump, spread, fines);

    position = instancePosition.xyz + radius * offset;
    gl_ClipDistance[0] = beforeSection(instancePosition.xyz);
    gl_Position = frame.toScreen * vec4(position, 1);
    if (kDepthOnly) return;

    normal = vec4(rotate(instanceRotation, vertexNormal), mix(0.3, 0.95, fines) * packed_);
    float height = dot(offset, outward), exposure = length(outward);
    local = vec4(radius * rotate(vec4(-instanceRotation.xyz, instanceRotation.w), offset) + 2 * build.xyz,
                 mix(1, clamp(0.45 + 0.3 * exposure + mix(0.3 * height, 0.2 + 0.08 * height, fines), 0.25, 1), packed_));
    soil = vec4(soils.colours[min(uint(instanceB.x), 7u)].rgb, mix(build.y, -1, step(0.5, fines)));
    traits = traitsOfKind(uint(instanceB.x));
    mass = vec4(outward, angular * (1 - fines));
    lifted = position + 1.5 * radius * fines * packed_ * outward;
}
