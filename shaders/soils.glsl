// The site's soils. Any stage may include this.
#ifndef SOILS_GLSL
#define SOILS_GLSL

// Mirrors SoilUniforms in render/ground/soil_block.hpp. Colours are linear, and of soil that is freshly dug.
layout(set = 0, binding = 5) uniform Soils {
    vec4 site;     // its rim: west, south, east, north
    vec4 machine;  // the middle of the nearest one's footprint; w: 1 if there is one
    vec4 crust;    // the colour of the undisturbed surface; w: 1 if turf covers it
    vec4 counts;   // x: kinds; y: layers; z: the height of one tile in the grain texture; w: the height of the rock
    vec4 marks;    // the middle of the marks' window; z: half its size, m; w: 1 over its size
    vec4 tint;     // the colour of undisturbed ground, when it is coloured by its compaction
    vec4 colours[8];
    vec4 traits[8];   // x: the tile of its loose grain, which follows its firm one; y: stoniness; z: shine; w: lumpiness
    vec4 layers[32];  // from the top down: the colour; w: the depth of its top, m
    vec4 layerTraits[32];
    vec4 photos[2];    // the middle and the size of the whole photo, and of its sharper part
    vec4 photoTexels;  // x, y: the side of a texel in each, m
    vec4 grade;        // the middle of the grade map; z: 1 over the reach of its finest window; w: windows in use
    vec4 gradeLook;    // x: stripes in a metre; y: the reach of the colours, m; z: 1 over the span of their code
    vec4 gradeWindows[10];  // the south-west corner of each; z: 1 over its size
    vec4 gradeColours[5];   // sRGB: on grade, thin and deep cut, thin and deep fill
} soils;

vec4 traitsOfKind(uint kind) {
    return soils.traits[min(kind, 7u)];
}

// Of the soil that is nearest in colour.
vec4 traitsOfColour(vec3 colour) {
    vec4 traits = soils.traits[0];
    float least = 9;
    for (int k = 0; k < int(soils.counts.x); ++k) {
        vec3 miss = colour - soils.colours[k].rgb;
        if (dot(miss, miss) < least) least = dot(miss, miss), traits = soils.traits[k];
    }
    return traits;
}

#endif
