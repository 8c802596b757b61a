// Machines, tools and props. Variant 1 is glass, which is blended over what lies behind it; 2 is an imported mesh.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"

layout(set = 0, binding = 15) uniform sampler2D grimeTexture;  // Slot::grime: see render/plan/solids.cpp

// See mesh.vert.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 surface;
layout(location = 3) in vec3 grime;
layout(location = 4) flat in vec4 finish;
layout(location = 5) flat in vec4 soil;
layout(location = 6) flat in vec3 marks;
layout(location = 7) in vec2 onImage;

layout(location = 0) out vec4 colour;

const vec3 kPrimer = vec3(0.07, 0.055, 0.045);  // what shows where paint is chipped

vec4 glass(vec3 face, float sun) {
    float reflectance = fresnel(0.07, abs(dot(normalize(position - frame.eye.xyz), face)));
    // Close to the eye, as from the seat, glass is all but clear.
    float opacity = mix(0.04, 0.36 + 0.6 * reflectance, smoothstep(1.5, 4.0, length(position)));
    vec3 tint = shadeDust(0.05 * surface.rgb, position, sun);
    return vec4(throughHaze(tint + reflection(position, face, 0.06, sun) * reflectance / (0.3 + reflectance), position), opacity);
}

// The normal of a surface that is raised by `height`, m (Mikkelsen 2010).
vec3 raised(vec3 face, float height) {
    vec3 dx = dFdx(position), dy = dFdy(position), r1 = cross(dy, face), r2 = cross(face, dx);
    float area = dot(dx, r1);
    return normalize((abs(area) + 1e-12) * face - sign(area) * (dFdx(height) * r1 + dFdy(height) * r2));
}

void main() {
    float blend = length(normal);
    vec3 face = normal / max(blend, 1e-4);
    if (kVariant == 2 && !gl_FrontFacing) face = -face;
    float sun = sunlight(position, face);
    if (kVariant == 1) {
        colour = glass(face, sun);
        return;
    }

    vec3 noise = texture(grimeTexture, grime.xy).rgb - 0.5;
    if (kRich) noise.b = 0.6 * noise.b + 0.7 * (texture(grimeTexture, 3.7 * grime.yx).g - 0.5);
    Material m = Material(0.85 * surface.rgb * (1 + marks.z * (0.8 * noise.r + 0.6 * noise.g + 0.5 * noise.b)), finish.x, finish.y, finish.z, surface.w);
    if (kVariant == 2) m.albedo *= pow(texture(ownTexture, onImage).rgb, vec3(2.2));

    // Across a bevel the blended normal is short, which finds the edges.
    float chipped = marks.y * smoothstep(0.27, 0.34, min(1 - blend, 0.2) + 0.7 * noise.g + 0.45 * noise.b + 0.3 * noise.r - (blend > 0.97 ? 0.25 : 0));
    m.albedo = mix(m.albedo, kPrimer, 0.85 * chipped);

    // A film of dust settles on what faces up and in corners, and rain draws it down in streaks. Mud is thrown up
    // from the ground: thin splashes first, and thick where it is lowest.
    float low = max(grime.z, 0), stick = finish.w * soil.w, corner = 1 - surface.w;
    float streak = kRich && kVariant == 0 ? (texture(grimeTexture, onImage).g - 0.5) * (1 - abs(face.z)) : 0;
    float film = (0.1 + 0.2 * max(face.z, 0) + 0.4 * low + 0.4 * corner) * (0.85 + 2 * noise.r + 0.9 * noise.g + 2.2 * streak);
    float dust = stick * clamp(film, 0, 0.8) * (1 - 0.5 * wetness());
    float depth = 0.45 * noise.r + 0.35 * noise.g + 0.4 * noise.b + 0.3 * streak + low * (0.42 + 0.15 * corner) - 0.4;
    float mud = min(1.15 * stick, 1) * (0.4 * smoothstep(-0.2, 0.0, depth) + 0.6 * smoothstep(-0.02, 0.05, depth));
    vec3 dried = mix(soil.rgb, vec3(soil.g), 0.25) * 1.15 + 0.012;
    m.albedo = mix(mix(m.albedo, dried, dust), mix(dried, 0.8 * soil.rgb, clamp(0.3 + 5 * depth, 0, 1)) * (1 + 0.8 * noise.b), mud);

    float dull = max(max(mud, chipped), min(1.5 * dust, 1));
    m.albedo = mix(m.albedo, wetted(m.albedo), max(mud, step(0.75, finish.x)));
    m.roughness = mix(m.roughness + 0.25 * marks.z * noise.g, 0.9, dull);
    m.roughness = clamp(m.roughness * (1 - 0.35 * wetness()), 0.05, 1);
    m.metal *= 1 - dull;
    m.coat = max(m.coat * (1 - dull), 0.8 * wetness() * soil.w);
    if (kRich) face = raised(face, 0.02 * mud * (depth + 0.2 * noise.b) + step(0.7, marks.z) * (0.012 * noise.g + 0.003 * noise.b));

    vec3 light = shade(m, position, face, sun);
    if (marks.x > 0) light = 0.4 * light + emitted(surface.rgb, marks.x);
    colour = vec4(throughHaze(light, position), 1);
}
