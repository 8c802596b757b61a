// The ground: dry crust with patches of grass. The variant adds cut faces and loose spoil.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "soil.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 surface;  // see GroundPatch in render/ground_patch.hpp
layout(location = 3) in vec3 local;

layout(location = 0) out vec4 colour;

// Turns a pattern against the grid, and still repeats, since its entries are whole numbers.
const mat2 kSkew = mat2(2, 1, -1, 2);

// `broad`, `middle` and `fine` are the ground texture at three scales.
vec3 undisturbedColour(vec4 broad, vec4 middle, vec4 fine, float upright) {
    vec3 dry = mix(frame.soil.rgb, vec3(0.27, 0.21, 0.14), 0.72);
    vec3 crust = dry * (0.45 + 0.5 * middle.g + 0.3 * broad.g + 0.3 * fine.r) * (0.4 + 1.2 * fine.a);

    // Grass thickens beyond the site's rim, and is trodden out beside the work.
    vec2 beyond = max(frame.site.xy - position.xy, position.xy - frame.site.zw);
    float lush = 0.55 * broad.r + 0.42 * middle.r + 0.3 * fine.g + 0.22 * smoothstep(-2.0, 2.0, max(beyond.x, beyond.y));
    float grass = smoothstep(0.0, 0.1, lush + 0.3 * fine.b - 0.72 - 0.3 * surface.w - 0.5 * (1 - upright));
    vec3 blades = mix(vec3(0.14, 0.132, 0.055), vec3(0.068, 0.1, 0.032), smoothstep(0.55, 1.0, lush - 0.5 * (middle.g - 0.5)));
    vec3 clean = mix(crust, blades * (0.4 + 1.45 * fine.b), grass);

    // Hard by the work, fine spill has stained it.
    return mix(clean, frame.soil.rgb * (0.5 + fine.a), 0.85 * smoothstep(0.2, 0.7, surface.w + 0.5 * surface.w * (fine.r - 0.5)));
}

// Dark topsoil, then paler beds that follow the starting surface.
vec3 cutColour(float depth, float waver, float beds) {
    vec3 subsoil = frame.soil.rgb * mix(vec3(0.6, 0.56, 0.54), vec3(1.25, 1.24, 1.1), smoothstep(0.36, 0.64, beds));
    return mix(frame.soil.rgb * vec3(0.48, 0.5, 0.55), subsoil, smoothstep(0.2, 0.32, depth + 0.25 * waver));
}

void main() {
    vec3 at = position + frame.eye.xyz;
    vec3 face = normalize(normal), shaded = face;
    vec4 broad = texture(groundTexture, at.xy / 128 * kSkew);
    vec4 fine = texture(groundTexture, at.xy / 4, -0.5);
    vec4 middle = kRich ? texture(groundTexture, kSkew * at.xy / 32) : mix(broad.grba, fine, 0.6);
    if (kRich) broad.rg += 0.5 * (texture(groundTexture, at.xy / 1024).gr - 0.5);

    vec3 albedo = undisturbedColour(broad, middle, fine, face.z);
    if (kRich || kVariant) {
        Relief relief = kVariant ? clodRelief(at / 2, face) : flatRelief(at / 2);
        float roughness = kRich ? 0.2 : 0;
        if (kVariant) {
            float ragged = 0.6 * relief.tint + 0.8 * fine.g - 0.2;  // about 0..1
            float cut = smoothstep(0.006, 0.02, surface.y - 0.02 * ragged);
            float steep = smoothstep(0.68, 0.5, face.z) * cut;
            float loose = smoothstep(0.0, 0.012, max(surface.x, -surface.y) - 0.006 - 0.03 * (1 - ragged)) * (1 - steep);
            float beds = textureLod(groundTexture, vec2((at.x + at.y) / 128, (surface.y + 0.1 * middle.r) / 2), 0.5).g;
            vec3 bank = cutColour(surface.y, middle.g - 0.5, beds) * (0.55 + 0.4 * relief.open + 0.24 * relief.tint);
            albedo = mix(albedo, bank, cut);
            albedo = mix(albedo, spoilColour(relief.tint, relief.open) * (0.75 + 0.5 * middle.g), loose);
            albedo *= 1 - 0.38 * smoothstep(0.0, 0.6, surface.y);  // damper below the surface
            roughness = mix(mix(roughness, 0.35, cut), 0.8, loose);
        }
        shaded = bumped(face, roughness * relief.slope);
    }

    vec3 fromMachine = position - frame.machine.xyz;
    float open = surface.z * (1 - 0.75 * frame.machine.w * smoothstep(10.0, 2.0, dot(fromMachine, fromMachine)));
    colour = vec4(throughHaze(albedo * diffuse(shaded, sunlight(position, face), open), position), 1);
}
