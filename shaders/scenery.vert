// Fences, huts, buildings and hills. See render/sky/scenery_meshes.hpp for a vertex, and render/sky/scenery.cpp for an instance.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "air.glsl"
#include "inputs.glsl"

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec4 surface;  // the light setting lights each vertex, and this is the result
layout(location = 3) out vec3 cover;
layout(location = 4) out vec3 local;

void main() {
    local = vertexPosition;
    vec3 stretched = vertexPosition * instanceA.xyz * instancePosition.w;
    position = placed(stretched + vec3(0, 0, instanceA.w * stretched.x));
    normal = rotate(instanceRotation, vertexNormal);
    surface = vertexSurface;
    cover = vertexCover.xyz;
    if (!kRich) {
        vec3 light = surface.rgb * (ambientLight(normal) + sky.key.rgb * max(dot(normal, toSun()), 0));
        surface.rgb = throughHaze(light + afterDark(cover.y), position);
    }
    gl_ClipDistance[0] = beforeSection(position);
    gl_Position = frame.toScreen * vec4(position, 1);
}
