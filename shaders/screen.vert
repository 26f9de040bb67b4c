#version 330 core
in vec2 corner;
out vec2 spot; // 0 to 1 across the viewport

void main() {
    spot = 0.5 + 0.5 * corner;
    gl_Position = vec4(corner, 0.0, 1.0);
}
