// A mirror, the monitor, or the rear camera's picture on it. a.xy is the size of the pane, which lies in local.xy, and
// is negative across one that exchanges left and right. a.z is its brightness.
// For the rear camera, a.w is half the width between the guide lines, and b is the tangents of half its field, the angle
// that it looks down by, and its height over the ground.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "cab.glsl"

float stroke(float away) {
    return 1 - smoothstep(0.6, 1.6, abs(away) / max(fwidth(away), 1e-6) * min(720 * frame.screen.w, 1));
}

// They lie on level ground: along the machine's sides, and across at 1, 2 and 4 m behind the camera.
vec3 withGuides(vec3 picture, vec2 at) {
    vec2 ray = 2 * at * b.xy;
    float down = sin(b.z) - ray.y * cos(b.z), reach = b.w / max(down, 0.01);
    float back = reach * (cos(b.z) + ray.y * sin(b.z)), side = abs(ray.x) * reach;
    float ticks = max(stroke(back - 2), stroke(back - 4)) * step(0.6 * a.w, side);
    float line = max(stroke(side - a.w) * step(back, 4), max(stroke(back - 1), ticks) * step(side, a.w));
    vec3 paint = back < 1.3 ? vec3(1, 0.15, 0.1) : back < 2.3 ? vec3(1, 0.85, 0.1) : vec3(0.2, 1, 0.3);
    return mix(picture, paint, 0.9 * line * step(back, 4.3));
}

void main() {
    vec2 at = local.xy / a.xy;
    vec3 picture = texture(ownTexture, vec2(0.5 + at.x, 0.5 - at.y), -0.6).rgb;
    if (a.w > 0) picture = withGuides(mix(picture, sqrt(picture), 0.1 + 0.2 * darkness()), at);  // its gain rises at night
    colour = vec4(a.z * picture, 1);
}
