// The sky: the scattering model's table, then stars, the sun or the moon, clouds, and the haze in front of them all.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "light.glsl"

layout(set = 0, binding = 10) uniform sampler2D skyTable;  // see SkyLight in render/sky/sky_light.hpp

layout(location = 0) in vec3 ray;

layout(location = 0) out vec4 colour;

// The cloud's base and top, and the Earth's radius, in widths of the cloud texture, which is about 12 km.
const float kBase = 0.11, kTop = 0.16, kEarth = 120;
const int kSteps = 6 + 5 * kLevel;

// Hoskins (2014).
vec3 hash(vec3 p) {
    p = fract(p * vec3(0.1031, 0.103, 0.0973));
    p += dot(p, p.yxz + 33.33);
    return fract((p.xxy + p.yxx) * p.zyx);
}

vec3 clearSky(vec3 direction) {
    float toward = dot(direction.xy, sky.sunward.xy) * inversesqrt(dot(direction.xy, direction.xy) + 1e-8);
    vec2 size = textureSize(skyTable, 0), at = sqrt(max(vec2(0.5 - 0.5 * toward, direction.z), 0));
    vec3 code = textureLod(skyTable, (at * (size - 1) + 0.5) / size, 0).rgb;
    code *= code;
    return code / (1.01 - code);
}

// At most one in each cell of a grid, a pixel or two wide whatever the size of the screen.
vec3 stars(vec3 direction) {
    vec3 cell = floor(direction * 70), dice = hash(cell + 200);
    vec3 offset = (normalize(cell + 0.25 + 0.5 * dice) - direction) / max(frame.eye.w, 4e-4);
    float magnitude = fract(dice.x * 37 + dice.y * 91);
    magnitude *= magnitude;
    magnitude *= magnitude;
    float spot = max(1 - 0.8 * dot(offset, offset), 0);
    return mix(vec3(0.7, 0.8, 1), vec3(1, 0.9, 0.75), dice.z) * (0.5 * spot * spot * magnitude * magnitude * step(dice.y, 0.45) * min(4 * direction.z, 1));
}

// Both are drawn about three times their true size, as they seem to be.
vec3 sunOrMoon(vec3 direction) {
    vec3 offset = direction - sky.toDisc.xyz;
    float squared = dot(offset, offset), face = clamp((1.9e-4 - squared) / (0.03 * frame.eye.w), 0, 1);
    if (kRich) face *= 1 - 0.7 * sky.toDisc.w * smoothstep(0.4, 0.7, textureLod(cloudTexture, 9 * (offset.xz + offset.yx), 1).r);
    return sky.disc.rgb * (face + mix(6e-5, 2e-5, sky.toDisc.w) / (squared + 6e-4));
}

// How far a ray goes to reach a height over the curved Earth.
float reach(float height, float rise) {
    return 2 * height / (rise + sqrt(rise * rise + 2 * height / kEarth));
}

// Above 0 inside a cloud. Each has a flat base, and narrows to a billowing top. `level` is 0 to 1 up the layer.
float cloudDepth(float field, float billow, float level) {
    return field - sky.drift.z - 0.3 * level * level - 0.3 * max(0.1 - level, 0) + (0.07 + 0.16 * level) * billow;
}

// The light of the cloud along a ray, times its cover; a: that cover.
vec4 heapedCloud(vec3 direction, float rise) {
    // Billows are finer than the steps, so they are laid on the sky and not in the air, smaller toward the horizon.
    vec2 onSky = 1.3 * direction.xy / (rise + 0.45) + 3 * sky.drift.xy;
    vec2 sunward = 0.012 * normalize(toSun().xy / (toSun().z + 0.45) - direction.xy / (rise + 0.45) + 1e-5);
    float coarse = texture(cloudTexture, onSky).a, relief = coarse - texture(cloudTexture, onSky + sunward, 1).a;
    float billow = coarse + 0.45 * texture(cloudTexture, 3 * onSky.yx).a - 0.75;

    float from = reach(kBase, rise), stride = (reach(kTop, rise) - from) / kSteps;
    float blur = log2(256 * (frame.eye.w * from + 0.7 * stride));
    float rim = 0.12 * forwardScatter(dot(direction, toSun()), 0.7), before = -1;
    float jitter = 0.6 * fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    vec4 sum = vec4(0);
    for (int k = 0; k < kSteps; ++k) {
        float level = (k + jitter) / kSteps;
        vec4 field = textureLod(cloudTexture, direction.xy * (from + (k + jitter) * stride) + sky.drift.xy, blur);
        float depth = cloudDepth(field.r, billow, level);

        // The mean of the depth's positive part since the last step, which hides the steps.
        if (k == 0) before = depth;
        float most = max(max(depth, before), 0), least = min(depth, before);
        float mean = least > 0 ? 0.5 * (most + least) : 0.5 * most * most / (most - least + 1e-5);
        float cover = (1 - sum.a) * (1 - exp(-2600 * mean * stride));
        before = depth;

        // Tops and sunward sides are lit, and thin edges glow against the sun.
        float facing = dot(normalize(vec3(1 - 2 * field.gb, 0.2 + 0.6 * level)), toSun());
        float thin = exp(-14 * max(field.r + 0.1 * billow - sky.drift.z, 0));
        float lit = smoothstep(-0.1, 0.7, level + 0.4 * thin) * clamp(0.55 + 0.4 * facing + 0.7 * relief, 0, 1);
        vec3 shade = sky.cloudShade.rgb * (0.8 + 0.4 * thin + 0.2 * relief);
        sum += cover * vec4(mix(shade, sky.cloudLit.rgb, lit * lit + rim * thin), 1);
    }
    return sum;
}

vec4 flatCloud(vec3 direction, float rise) {
    vec4 field = texture(cloudTexture, direction.xy * (2 * kBase / (rise + 0.14)) + sky.drift.xy);
    float depth = field.r + 0.16 * field.a - 0.07 - sky.drift.z;
    float thick = clamp(depth * mix(4.0, 1.2, sky.zenith.w), 0, 1);
    return clamp(8 * depth, 0, 1) * vec4(mix(sky.cloudLit.rgb, sky.cloudShade.rgb, 0.2 + 0.8 * thick), 1);
}

// An unbroken sheet, darker where it is thicker.
vec3 sheetCloud(vec3 direction, float rise) {
    vec2 at = direction.xy * (1.5 * kBase / (rise + 0.14)) + sky.drift.xy;
    float thick = 0.7 * texture(cloudTexture, at).r + 0.3 * texture(cloudTexture, 2 * at.yx).a;
    return mix(sky.cloudLit.rgb, sky.cloudShade.rgb, smoothstep(0.15, 0.8, thick));
}

void main() {
    vec3 direction = normalize(ray);
    float rise = max(direction.z, 0);
    vec3 clear = clearSky(direction), light = clear;
    if (kRich || kLamps) light += sky.disc.w * stars(direction);

    // Far clouds sink into the colour of the sky.
    vec4 cloud = kRich ? heapedCloud(direction, rise) : flatCloud(direction, rise);
    if (kRich) cloud = mix(cloud, vec4(sheetCloud(direction, rise), 1), sky.zenith.w);
    light = light * (1 - cloud.a) + mix(clear * cloud.a, cloud.rgb, (rise + 0.012) / (rise + 0.06));

    float haze = sky.hazeGlow.w / (rise + 1e-3);
    light = mix(airColour(direction), light, transmittance(haze));
    light += sunOrMoon(direction) * (1 - 0.97 * cloud.a) / (1 + 0.3 * haze);
    colour = vec4(toDisplay(light), 1);
    if (kRich) colour.rgb += (hash(vec3(gl_FragCoord.xy, 7)).x - 0.5) / 255;  // against banding
}
