// A clod is lit partly as itself and partly as the mass that it lies in, so that a load reads as one body of earth.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "soil.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 normal;  // see clod.vert for these
layout(location = 2) in vec4 local;
layout(location = 3) flat in vec4 soil;
layout(location = 4) flat in vec4 traits;
layout(location = 5) flat in vec4 mass;
layout(location = 6) in vec3 lifted;

layout(location = 0) out vec4 colour;

void main() {
    vec3 facet = normalize(cross(dFdy(position), dFdx(position)) + vec3(0, 0, 1e-15));
    vec3 own = normalize(mix(normal.xyz, facet, 0.8 * mass.w));
    vec3 face = normalize(mix(own, mass.xyz, normal.w)), shaded = face;
    bool fines = soil.w < 0;
    float tint = fines ? 0.42 : mix(0.25 + 0.4 * soil.w, soil.w, traits.y), pores = 0.8;
    if (kRich) {
        // Fines have the soil's whole grain. A lump has it finer and fainter, and a stone next to none.
        Relief relief = grainRelief(local.xyz * (fines ? 0.5 : 1), own, traits.x);
        float grain = fines ? 1 : 0.55 - 0.45 * traits.y;
        shaded = bumped(face, 0.7 * grain * relief.slope);
        tint = mix(tint, relief.tint, grain);
        pores = mix(0.9, relief.open, grain);
    }
    vec3 albedo = wetted(1.1 * spoilColour(dried(soil.rgb, 1, traits), tint, pores * (0.6 + 0.45 * local.w), traits));
    colour = vec4(throughHaze(shadeSoil(albedo, position, shaded, sunlight(lifted, face), local.w, traits.z), position), 1);
}
