#version 330 core
// Dear ImGui's triangles, which are measured from the top left.
uniform vec2 screen;
in vec2 position;
in vec2 spot;
in vec4 colour;
out vec2 atlas_spot;
out vec4 tint;

void main() {
    atlas_spot = spot;
    tint = colour;
    gl_Position = vec4((position / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
