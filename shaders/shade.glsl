// What the passes before the main one have found: shadows, occlusion and depth. For fragment shaders.
#ifndef SHADE_GLSL
#define SHADE_GLSL

#include "frame.glsl"

layout(set = 0, binding = 1) uniform sampler2DArrayShadow shadowMaps;
layout(set = 0, binding = 2) uniform sampler2D occlusionMap;
layout(set = 0, binding = 3) uniform sampler2D depthMap;
layout(set = 1, binding = 0) uniform sampler2D ownTexture;  // see Draw in render/plan/frame_plan.hpp

// 1 in the sun and 0 in shadow. The look-up moves out along the normal, so that a surface does not shade itself.
float sunlight(vec3 position, vec3 normal) {
    // The finest cascade that holds the point. Near a cascade's edge, pixels go over to the next one by one.
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));  // Jimenez (2014)
    vec3 map = vec3(0);
    float cascade = 0, edge = 0;
    for (int k = kCascades - 1; k >= 0; --k) {
        vec3 here = (frame.toSun[k] * vec4(position + normal * frame.shadowTexel[k] * (kRich ? 2.0 : 1.4), 1)).xyz;
        vec3 fromMiddle = abs(vec3(here.xy, 2 * here.z - 1));
        float out_ = max(max(fromMiddle.x, fromMiddle.y), fromMiddle.z);
        if (k == kCascades - 1) edge = out_;
        if (k == kCascades - 1 || out_ < 0.88 + 0.1 * dither) map = here, cascade = k;
    }
    vec4 at = vec4(map.xy * 0.5 + 0.5, cascade, map.z);
    float lit = texture(shadowMaps, at);
    if (kRich) {
        // Filtered taps on a turned square.
        float texel = 1.0 / textureSize(shadowMaps, 0).x;
        vec4 a = vec4(1.2, 0.4, 0, 0) * texel, b = vec4(-0.4, 1.2, 0, 0) * texel;
        lit = 0.2 * (lit + texture(shadowMaps, at + a) + texture(shadowMaps, at - a) + texture(shadowMaps, at + b) +
                     texture(shadowMaps, at - b));
    }
    return mix(lit, 1, smoothstep(0.9, 1.0, edge));
}

// The share of the ambient light that reaches the opaque surface at this pixel, judged from its neighbours on the screen.
float occlusion() {
    return kRich && frame.has.x > 0 ? textureLod(occlusionMap, gl_FragCoord.xy * frame.screen.zw, 0).r : 1;
}

// How far ahead, along the view's axis, the opaque surface at this pixel is, m. Very far where that is not known.
float sceneDepth() {
    if (!kRich || frame.has.x == 0) return 1e6;
    return frame.toScreen[3].z / max(textureLod(depthMap, gl_FragCoord.xy * frame.screen.zw, 0).r, 1e-7);
}
#endif
