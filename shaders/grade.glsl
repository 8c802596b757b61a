// Cut, fill and the survey's gaps: see render/ground/grade_map.hpp and render/ground/grade_tile.hpp.

layout(set = 0, binding = 18) uniform sampler2D gradeMap;

struct Grade {
    vec3 ink;     // sRGB
    float cover;  // its opacity: 0 where the design has no height
    float gap;    // 1 where the survey has none
};

Grade gradeAt(vec2 position) {
    vec2 off = abs(position - soils.grade.xy);
    float apart = max(off.x, off.y), level = max(ceil(log2(apart * soils.grade.z + 1e-6)), 0);
    float shown = level < soils.grade.w && frame.has.y == 0 ? 1 : 0;  // mirrors show the ground as it is
    level = max(min(level, soils.grade.w - 1), 0);
    vec4 window = soils.gradeWindows[int(level)];
    vec2 place = (position - window.xy) * window.z;
    vec3 texel = textureLod(gradeMap, vec2(place.x, (place.y + level) / soils.gradeWindows.length()), 0).rgb;

    // As cutFillShade() in render/common/cut_fill_colours.hpp.
    float code = (255 * texel.r - 128) / (20.5 * max(texel.g, 0.1));
    float depth = clamp((abs(code) - 1) * soils.gradeLook.z, 0, 1);
    vec3 ink = code > 0 ? mix(soils.gradeColours[1].rgb, soils.gradeColours[2].rgb, depth)
                        : mix(soils.gradeColours[3].rgb, soils.gradeColours[4].rgb, depth);
    ink = mix(soils.gradeColours[0].rgb, ink, clamp(0.5 + 16 * (abs(code) - 1), 0, 1));
    // Pale ink, on a thin layer, must hide more of the soil's own colour.
    float cover = (0.7 - 0.2 * depth) * smoothstep(0.35, 0.65, texel.g) * clamp(5 - 5 * apart / soils.gradeLook.y, 0, 1);
    return Grade(ink, shown * cover, shown * smoothstep(0.3, 0.7, texel.b));
}

// The ink takes the brightness of what it lies on, so that slopes, shadows and prints still show. `plain` is how bright
// that would be if it were plain soil, which keeps a dark or a patchy photo from passing for depth.
vec3 inked(vec3 shown, float plain, Grade grade) {
    float bright = mix(dot(shown, vec3(0.3, 0.55, 0.15)), plain, 0.5);
    return mix(shown, grade.ink * clamp(0.1 + 1.45 * bright, 0.33, 1.1), grade.cover);
}

// Thin stripes that run north-east. `at` repeats in 1024 m. They fade to an even veil before they are finer than pixels.
vec3 hatched(vec3 shown, vec2 at, float gap) {
    float turns = (at.x - at.y) * soils.gradeLook.x, blur = fwidth(turns);
    float stripe = clamp(0.5 + (0.07 - abs(fract(turns) - 0.5)) / max(blur, 1e-4), 0, 1);
    stripe = mix(stripe, 0.14, smoothstep(0.3, 0.6, blur));
    float bright = dot(shown, vec3(0.3, 0.55, 0.15));
    return mix(shown, vec3(bright > 0.75 ? 0.3 : 0.25 + 1.2 * bright), gap * (0.08 + 0.26 * stripe));
}
