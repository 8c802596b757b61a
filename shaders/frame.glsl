// What every shader knows of the view that it draws. Positions are in metres from the frame's origin, in the site's axes.
#ifndef FRAME_GLSL
#define FRAME_GLSL

// Mirrors ViewUniforms in render/vulkan/view_uniforms.hpp.
layout(set = 0, binding = 0) uniform Frame {
    mat4 toScreen;
    vec4 right, up, forward;  // the ray through (x, y) in -1..1 is forward + x right - y up
    vec4 eye;                 // of this view, which is 0 but in an inset; w: the size of a pixel 1 m away, m
    vec4 screen;              // its size in pixels, and 1 over that
    vec4 origin;              // added to a position, gives site coordinates modulo 1024 m; w: simulated time, s
    vec4 section;             // see FramePlan
    vec4 has;                 // x: 1 if this view has occlusion() and sceneDepth(); y: 1 if it is an inset
    mat4 toSun[4];            // for each cascade of shadows
    vec4 shadowTexel;         // its size in each, m
} frame;

layout(constant_id = 0) const int kLevel = 2;    // of detail: 0 light, 1 medium, 2 full, 3 ultra
layout(constant_id = 1) const int kVariant = 0;  // the technique's; what it switches is up to each shader
layout(constant_id = 2) const bool kDepthOnly = false;  // for shadows or occlusion: no fragment shader follows
layout(constant_id = 3) const int kCascades = 3;
layout(constant_id = 4) const bool kLamps = false;  // the frame has some
const bool kRich = kLevel > 0;

// 1 up to `from`, and 0 beyond `to`. smoothstep() itself is undefined unless its first edge is the lower.
float fadeOut(float from, float to, float x) {
    return 1 - smoothstep(from, to, x);
}

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}
#endif
