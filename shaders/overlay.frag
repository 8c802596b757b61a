// Diagrams, unlit.
#version 450

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 surface;
layout(location = 3) in vec3 local;

layout(location = 0) out vec4 colour;

void main() {
    colour = surface;
}
