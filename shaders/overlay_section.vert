// The cut face of a section, and the floor before it: see render/inspection/section_face.hpp.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "inputs.glsl"

layout(location = 0) out vec4 soil;
layout(location = 1) out vec3 place;

void main() {
    soil = vertexSurface;
    place = vertexCover.xyz;
    gl_Position = frame.toScreen * vec4(vertexPosition, 1);
}
