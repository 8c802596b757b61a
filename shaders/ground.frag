// The ground. A patch pays only for what it has, by the bits of its variant.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "soil.glsl"
#include "marks.glsl"
#include "photo.glsl"
#include "grade.glsl"

const bool kWorked = (kVariant & 1) != 0;    // cut faces, rock, spoil and banks
const bool kMarked = (kVariant & 2) != 0;    // prints and grooves
const bool kWet = (kVariant & 4) != 0;       // puddles and mud
const bool kUnshaded = (kVariant & 8) != 0;  // no shadow reaches it
const bool kTinted = (kVariant & 16) != 0;   // it is coloured by its compaction
const bool kPhoto = (kVariant & 32) != 0;    // the site has an orthophoto
const bool kNearPhoto = (kVariant & 64) != 0;  // and that has a sharper part
const bool kGraded = (kVariant & 128) != 0;  // cut, fill and the survey's gaps are shown

// See render/plan/textures.hpp.
layout(set = 0, binding = 8) uniform sampler2D groundTexture;
layout(set = 0, binding = 13) uniform sampler2D yardTexture;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 surface;  // see GroundPatch in render/ground/ground_patch.hpp
layout(location = 3) in vec4 cover;
layout(location = 4) in vec3 at;
layout(location = 5) flat in vec4 looseTraits;

layout(location = 0) out vec4 colour;

// Turns a pattern against the grid, and still repeats in 1024 m, since its entries are whole numbers.
const mat2 kSkew = mat2(2, 1, -1, 2);

struct Skin {
    vec3 albedo;
    vec3 slope;  // uphill on its bumps
    float shine;
    vec3 soil;    // the colour that a tread would press out of it
    float grass;  // how much of it is
    float photo;  // how much of it the photo showed before it was disturbed
};

float ramp(float from, float to, float x) {
    return clamp((x - from) / (to - from), 0, 1);
}

// `at`, bent by slow waves so that the tiles of a texture do not line up. These too repeat in 1024 m.
vec3 wandering() {
    if (!kRich) return at;
    vec4 turns = at.xy * mat4x2(23, 47, 53, -19, -61, 71, 83, 43) / 1024;
    vec4 waves = sin(6.2831853 * (turns - round(turns)));  // Vulkan bounds a sine's error only within half a turn of 0
    return at + vec3(0.6 * waves.xy + 0.3 * waves.zw, 0);
}

// The land round the site: a meadow, and further off, fields under different crops.
vec3 landColour(vec4 yard, float broad, float beyond) {
    vec3 meadow = mix(vec3(0.062, 0.098, 0.028), vec3(0.125, 0.13, 0.048), ramp(0.3, 0.8, 0.5 * (yard.b + broad)));
    vec2 field = mat2(0.0075, -0.003, 0.002, 0.011) * (position.xy - soils.site.xy);
    field = floor(field + vec2(0.37 * floor(field.y), 0));
    float crop = fract(field.x * 0.618 + field.y * (0.379 + 0.173 * field.x));
    vec3 sown = mix(vec3(0.05, 0.088, 0.028), vec3(0.21, 0.175, 0.07), crop * crop * crop);
    return mix(meadow, sown, ramp(45, 48, beyond)) * (0.3 + 1.4 * yard.g);
}

Skin undisturbed(vec4 yard, float broad, float upright, float pictured) {
    vec2 outside = max(soils.site.xy - position.xy, position.xy - soils.site.zw);
    float beyond = max(outside.x, outside.y);
    float lush = max(mix(-3, 3.4 - 2.4 * broad - 5 * (1 - upright), soils.crust.w), 0.7 * beyond + 0.4);
    float grass = ramp(0.0, 0.5, lush + 2.6 * (yard.b + yard.a - 1) + 1.5 * (yard.g - 0.5) - 0.4);
    if (kWorked) grass *= ramp(0.09, 0.03, surface.y);  // a deep rut tears it
    if (kPhoto) grass = beyond > 0 ? mix(grass, 1, min(4 * pictured, 1)) : grass * (1 - pictured);
    vec3 crust = soils.crust.rgb * (2 * yard.r);
    if (kRich) crust *= mix(vec3(0.72, 0.68, 0.63), vec3(1.24, 1.28, 1.33), broad);
    return Skin(mix(crust, landColour(yard, broad, beyond), grass), vec3(0), 0, mix(soils.layers[0].rgb, crust, 0.55), grass, pictured);
}

// The photo gives the colour, and the soil or the grass the grain. It is gone wherever the ground has been touched.
void addPhoto(inout Skin skin, vec4 photo, vec4 yard, float marked) {
    float touched = marked, green = greenness(photo.rgb);
    if (kWorked) touched = max(touched, max(ramp(0.004, 0.02, abs(surface.y) + surface.x), ramp(0.02, 0.15, cover.w)));
    float shown = photo.a * (1 - touched);
    skin.albedo = mix(skin.albedo, photo.rgb * mix(2 * yard.r, 0.3 + 1.4 * yard.g, green), shown);
    skin.grass = mix(skin.grass, green, shown);
}

// The crust's grain shows in patches. Between them, fines have washed or blown over it.
void addGrain(inout Skin skin, vec4 yard, Relief relief, vec4 traits) {
    float shown = (1 - 0.8 * skin.grass) * (0.35 + 0.65 * ramp(0.6, 0.42, yard.b + 0.3 * (yard.a - 0.5)));
    skin.albedo = mix(skin.albedo, spoilColour(skin.albedo, relief.tint, relief.open, traits), shown);
    skin.slope = relief.slope * shown * 0.6;
}

// The layer that lies at a depth below the starting surface. `seam` is 1 at its top or bottom.
vec3 layerAt(float depth, out vec4 traits, out float seam) {
    vec3 soil = soils.layers[0].rgb;
    traits = soils.layerTraits[0];
    seam = 0;
    for (int k = 1; k < int(soils.counts.y); ++k) {
        float below = depth - soils.layers[k].w;
        soil = mix(soil, soils.layers[k].rgb, clamp(0.5 + 60 * below, 0, 1));
        if (below > 0) traits = soils.layerTraits[k];
        if (kRich) seam = max(seam, 1 - 40 * abs(below));
    }
    return soil;
}

// Thin beds within a layer, about 0.5 on the whole. They tell the eye which way is level, and how deep a wall is.
float bedding(float depth) {
    vec3 waves = abs(fract(depth * vec3(2.3, 4.0, 11.3) + vec3(0.1, 0, 0.4)) - 0.5);
    return dot(smoothstep(0.12, 0.38, waves), vec3(0.35, 0.4, 0.25));
}

// Grey slabs, with joints along one contour of the noise.
vec3 rockColour(vec4 yard) {
    return vec3(0.1 + 0.07 * yard.a + 0.1 * (yard.r - 0.5)) * (0.5 + 0.5 * ramp(0, 0.012, abs(yard.b - 0.5)));
}

void work(inout Skin skin, vec4 yard, vec3 face, float marked) {
    float ragged = ramp(0.2, 0.8, yard.a), depth = surface.y, spoil = max(surface.x, -surface.y);
    float pressed = ramp(0.1, 0.6, cover.w), stone = ramp(-0.5, -1, cover.w);
    // A shallow hollow in pressed ground is a print, and no cut. A cliff of the starting ground is as bare as one.
    float print = ramp(0.0, 0.15, cover.w) * ramp(0.2, 0.1, depth);
    float cliff = ramp(0.68, 0.55, face.z) * ramp(0.03, 0.01, spoil);
    float cut = max(ramp(0.006, 0.02, depth - 0.02 * ragged) * (1 - print), cliff);
    float steep = ramp(0.72, 0.55, face.z) * cut;
    float loose = ramp(0.006, 0.016, spoil - 0.03 * (1 - ragged)) * (1 - steep);
    // A bare bank of the starting ground is a stockpile that has weathered.
    float heaped = max(ramp(0.94, 0.89, face.z + 0.03 * (ragged - 0.5)), ramp(-0.1, -0.4, cover.w));
    heaped *= (1 - cut) * (1 - skin.grass) * (1 - print) * (1 - skin.photo);
    pressed *= 1 - steep;

    vec4 traits;
    float seam, level = depth + (0.12 * (yard.b - 0.5) + 0.03 * (ragged - 0.5)) * min(1, 8 * depth);
    vec3 bank = layerAt(level, traits, seam);
    if (loose > 0.5) traits = looseTraits;
    bool lumpy = max(loose, heaped) - 0.5 * max(pressed, marked) > 0.45 && stone < 0.5;
    Relief relief = grainRelief(wandering() / 2, face, traits.x - (lumpy ? 0 : 1));

    // Roots and rotted leaves darken the top of the ground under turf. With no turf, the top has dried.
    float top = ramp(0.17, 0.07, level + 0.1 * (relief.open - 0.8));
    bank *= mix(1, (0.72 + 0.6 * bedding(level)) * (1 - 0.35 * seam), 0.3 + 0.7 * steep) * (1 - 0.42 * top * soils.crust.w);
    float damp = max(surface.w, 0.6 * ramp(0.2, 2.0, depth)) * (1 - 0.7 * top * steep * (1 - soils.crust.w));
    vec3 soil = dried(mix(bank, cover.rgb, loose), max(damp, (0.75 - 0.7 * yard.b) * heaped * (1 - loose)), traits);
    vec3 grained = spoilColour(soil, relief.tint, relief.open, traits) * (lumpy ? 1.1 : 0.92) * (0.8 + 0.4 * yard.b);

    float bare = max(max(cut, loose), heaped);
    float rock = ramp(0.035, 0.015, position.z - soils.counts.w + 0.02 * (ragged - 0.5)) * (1 - loose);
    if (kRich) addGrain(skin, yard, relief, traits);
    skin.albedo = mix(skin.albedo, grained, bare);
    skin.soil = mix(skin.soil, soil * (0.6 + 0.5 * yard.r), max(bare, pressed));
    skin.albedo = mix(skin.albedo, 0.6 * skin.soil, 0.85 * pressed * (1 - 0.4 * marked));
    skin.albedo = mix(skin.albedo, cover.rgb * (0.6 + 0.5 * relief.open), stone);
    skin.albedo = mix(skin.albedo, rockColour(yard), rock);
    skin.grass *= (1 - bare) * (1 - pressed);
    skin.slope = mix(skin.slope, relief.slope * (lumpy ? 0.85 : 0.6 + 0.2 * steep), bare);
    skin.slope *= (1 - 0.88 * pressed) * (1 - 0.7 * max(rock, stone));
    skin.shine = traits.z * bare * (0.25 + 0.75 * damp) * relief.open * (1 - stone);
}

// Water stands on level ground, where it is lowest: in dips, in prints and on the floor of a hole.
float puddleAt(vec4 yard, float broad, vec3 face, Mark mark, float grass) {
    float low = 1 - 0.6 * yard.b - 0.4 * broad + 0.03 * (yard.a - 0.5) + 0.2 * mark.cover * (1.1 - mark.tone) - 0.12 * grass;
    if (kWorked) low += 0.2 * ramp(0.02, 0.6, surface.y) - 2 * max(-surface.y, 0) - 0.3 * min(surface.x, 0.5) + min(cover.w, 0);
    return ramp(0.0, 0.008, low - 0.79 + 0.2 * wetness()) * ramp(0.985, 0.997, face.z) * step(surface.x, 0.9);
}

void main() {
    vec3 face = normalize(normal);
    vec4 yard = texture(yardTexture, wandering().xy / 16, -0.6);
    float broad = 0.5;
    if (kRich) {
        vec4 wide = texture(yardTexture, kSkew * at.xy / 256);
        broad = wide.b + 0.35 * (wide.a - 0.5);
        yard = mix(yard, texture(yardTexture, kSkew * at.xy / 32, -0.6), ramp(0.44, 0.56, wide.a));
        yard.b = mix(yard.b, wide.a, 0.4);
        yard.g = 0.55 * yard.g + 0.8 * texture(groundTexture, kSkew * at.xy / 4, -0.6).b - 0.1;
    }
    Mark mark = Mark(vec2(0), 1, 0);
    if (kMarked) {
        vec2 dx = dFdx(at.xy), dy = dFdy(at.xy);
        mark = markAt(position.xy, at.xy, 0.75 * sqrt(max(dot(dx, dx), dot(dy, dy))));
        mark.cover *= ramp(0.3, 0.45, face.z) * step(surface.x, 0.99);
    }

    vec4 photo = kPhoto ? photoAt(position.xy, yard.ag - 0.5, kNearPhoto) : vec4(0);
    Skin skin = undisturbed(yard, broad, face.z, photo.a);
    if (kPhoto) addPhoto(skin, photo, yard, mark.cover);
    if (kWorked) {
        work(skin, yard, face, mark.cover);
    } else {
        // Only crumbs are loose here.
        skin.albedo = mix(skin.albedo, cover.rgb, surface.x);
        if (kRich) addGrain(skin, yard, grainRelief(wandering() / 2, vec3(0, 0, 1), 0), soils.traits[0]);
    }
    if (kMarked) {
        // A tread flattens grass, and bares the soil only where it bites.
        vec3 pressed = mix(skin.soil, skin.albedo, max(kWorked ? 0.4 + 0.4 * ramp(0.02, 0.05, surface.y) : 0.4, skin.grass * ramp(0.7, 1.0, mark.tone)));
        skin.albedo = mix(skin.albedo, pressed * mark.tone, mark.cover);
        skin.slope = skin.slope * (1 - 0.35 * mark.cover) + vec3(0.75 * mark.cover * mark.slope, 0);
    }
    if (kTinted) skin = Skin(0.4 * (kWorked ? cover.rgb : soils.tint.rgb), 0.3 * skin.slope, 0, vec3(0), 0, 0);

    vec3 shaded = kRich || kWorked || kMarked ? bumped(face, skin.slope) : face;
    float sun = kUnshaded ? 1 : sunlight(position, face), open = surface.z;
    if (!kUnshaded) {
        vec3 fromMachine = position - soils.machine.xyz;
        open *= 1 - 0.7 * soils.machine.w * ramp(10, 2, dot(fromMachine, fromMachine));
    }
    float puddle = kWet ? puddleAt(yard, broad, face, mark, skin.grass) : 0;
    if (kWet) skin.shine = max(skin.shine, 0.5 * wetness() * (1 - 0.8 * skin.grass));
    if (!kTinted) skin.albedo = wetted(skin.albedo);
    if (kWet) {
        // Rain turns the dry crust back to the soil's own colour.
        skin.albedo = mix(skin.albedo * mix(vec3(1), vec3(0.76, 0.7, 0.62), wetness() * (1 - skin.grass)), 0.7 * wetted(skin.soil), 0.8 * puddle);
        shaded = normalize(mix(shaded, vec3(0, 0, 1), puddle));
    }
    vec3 light = shadeSoil(skin.albedo, position, shaded, sun, open, kWorked || kWet ? skin.shine * (1 - puddle) : 0);
    if (kWet) {
        float mirrored = puddle * open * fresnel(0.13, abs(normalize(frame.eye.xyz - position).z));
        light = mix(light, reflection(position, vec3(0, 0, 1), 0.08, sun), mirrored);
    }
    colour = vec4(throughHaze(light, position), 1);
    if (kGraded) {
        // The map is laid on from above, so it says nothing of a wall.
        Grade grade = gradeAt(position.xy);
        grade.cover *= ramp(0.25, 0.5, face.z) * sqrt(clearness(position));
        vec3 plain = 0.17 * (sky.key.rgb * (sun * max(dot(shaded, toSun()), 0)) + surroundLight(shaded, open));
        float relief = 1 + 0.8 * dot(face.xy, sky.sunward.xy);  // slopes are stressed, as on a map
        colour.rgb = hatched(inked(colour.rgb, relief * toDisplay(plain.ggg).g, grade), at.xy, grade.gap);
    }
}
