// Prints and grooves. The map gives each point's place within a pattern: see render/ground/mark_map.hpp.

layout(set = 0, binding = 12) uniform sampler2D markMap;
layout(set = 0, binding = 14) uniform sampler2D markPatterns;  // see render/ground/mark_patterns.hpp

struct Mark {
    vec2 slope;   // uphill
    float tone;   // 1 is the soil's own, and less is deeper
    float cover;  // 0 where there is no mark
};

// The nearest texel's pattern, times 16, plus its heading in sixteenths of a turn. 0 for none.
float markKind(vec2 position, vec2 place) {
    vec2 off = abs(position - soils.marks.xy);
    float kind = texelFetch(markMap, ivec2(place * (textureSize(markMap, 0) - 0.01)), 0).a * 255;
    return max(off.x, off.y) < soils.marks.z ? kind : 0;
}

// `pixel` is the size of one on the ground, m.
Mark markAt(vec2 position, vec2 at, float pixel) {
    vec2 place = fract(at * soils.marks.w);
    vec4 filtered = textureLod(markMap, place, 0);
    vec3 code = 2 * filtered.rgb - 1;
    float kind = markKind(position, place), pattern = floor(kind / 16 + 0.01);
    code.z /= clamp(255 * filtered.a / max(kind, 1), 0.25, 1);  // blank neighbours have drawn it toward 0
    float strength = abs(code.x) + abs(code.y), x = code.x / max(strength, 0.01);
    float turns = (code.y >= 0 ? 1 - x : 3 + x) / 4, across = clamp(code.z * (1.6 / 1.25), -0.97, 0.97);
    vec4 texel = textureLod(markPatterns, vec2(turns, (pattern + 0.5 + 0.5 * across) / 16), min(log2(pixel / 0.006 + 1e-6), 4.5));

    float quarters = (kind - 16 * pattern) / 4, east = abs(quarters - 2) - 1;
    vec2 ahead = 1.2 * vec2(east, (quarters < 2 ? 1 : -1) * (1 - abs(east))), slope = 4 * (texel.rg - 0.5);
    float cover = texel.a * clamp(4 * strength - 2, 0, 1);
    return Mark(cover * (slope.x * ahead + slope.y * vec2(-ahead.y, ahead.x)), 2 * texel.b, cover);
}
