// Ambient occlusion from the screen's depth, after McGuire, Mara and Luebke (2012): taps on a spiral round each pixel
// count by how far they stand above its surface. Each pixel of a 4 x 4 square turns the spiral another way, and
// smoothing.frag averages them.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shade.glsl"

layout(location = 0) out float open;

const int kTaps = kLevel > 2 ? 16 : 10;
const float kRadius = 1.4;  // m

vec2 size, rayScale;

// Along the view's right, down and forward.
vec3 pointAt(ivec2 pixel) {
    float depth = texelFetch(depthMap, clamp(pixel, ivec2(0), ivec2(size) - 1), 0).r;
    return vec3((2 * (pixel + 0.5) / size - 1) * rayScale, 1) * frame.toScreen[3].z / max(depth, 1e-7);
}

// Of the two neighbours, the one nearer in depth is the likelier to be on the same surface.
vec3 tangent(ivec2 pixel, vec3 here, ivec2 step_) {
    vec3 ahead = pointAt(pixel + step_) - here, behind = here - pointAt(pixel - step_);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
    size = vec2(textureSize(depthMap, 0));
    rayScale = vec2(length(frame.right.xyz), length(frame.up.xyz));
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 here = pointAt(pixel);
    vec3 normal = normalize(cross(tangent(pixel, here, ivec2(0, 1)), tangent(pixel, here, ivec2(1, 0))));

    // Close to the eye, as in a cab, the radius shrinks so that the taps stay on the screen.
    float radius = min(kRadius, 0.3 * here.z * rayScale.y);
    float reach = radius / here.z / rayScale.y * size.y / 2;  // pixels
    int cell = (pixel.x & 3) + 4 * (pixel.y & 3);
    float turn = float(cell * 7 & 15) * 0.3927, offset = (float(cell * 11 & 15) + 0.5) / 16;
    vec2 way = vec2(cos(turn), sin(turn));
    const mat2 kGoldenTurn = mat2(-0.7374, 0.6755, -0.6755, -0.7374);

    float shut = 0;
    for (int k = 0; k < kTaps; ++k, way = kGoldenTurn * way) {
        float share = (k + offset) / kTaps;
        vec3 line = pointAt(pixel + ivec2(round(way * (1.5 + reach * share * (0.25 + 0.75 * share))))) - here;
        float far = length(line);
        shut += max(dot(line, normal) / (far + 0.001 * here.z) - 0.12, 0) * fadeOut(0.5 * radius, 1.8 * radius, far);
    }
    open = mix(clamp(1 - 2.4 * shut / kTaps, 0.08, 1), 1, smoothstep(120.0, 250.0, here.z));
}
