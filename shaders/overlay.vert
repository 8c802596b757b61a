// The figures that a Pen draws: see render/plan/zone_pen.hpp.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "inputs.glsl"

layout(location = 0) out vec4 ink;
layout(location = 1) out vec4 stroke;

void main() {
    ink = vertexSurface;
    stroke = vertexCover;
    gl_Position = frame.toScreen * vec4(vertexPosition, 1);
}
