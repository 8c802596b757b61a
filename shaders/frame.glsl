// What every shader knows of the frame. Positions are in metres from the eye, in the site's axes.

// Mirrors FrameUniforms in render/frame_plan.hpp.
layout(set = 0, binding = 0) uniform Frame {
    mat4 toScreen, toSun;
    vec4 right, up, forward;  // the ray through (x, y) in -1..1 is forward + x right - y up
    vec4 sun;                 // toward the sun; w: the size of a shadow texel, m
    vec4 eye;                 // added to a position, gives texture coordinates in m; w: the haze's density, 1/m
    vec4 site;                // its rim: west, south, east, north
    vec4 machine;             // the middle of its footprint; w: 1 if there is one
    vec4 soil;                // the top layer's colour when freshly dug; w: the size of a shadow texel in the map
    vec4 ground;              // x: the height of the rock; y: 1 if grass grows; z: how many layers there are
    vec4 layers[32];          // from the top down: the colour; w: the depth of its top, m
} frame;

layout(constant_id = 0) const bool kRich = true;

// What it switches is up to each shader.
layout(constant_id = 1) const bool kVariant = false;

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}
