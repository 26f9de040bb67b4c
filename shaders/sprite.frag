#version 330 core
in vec2 inside;
flat in vec4 tint;
flat in vec2 shape;
out vec4 pixel;

void main() {
    float cover = max(1.0 - inside.x * inside.x - shape.x * inside.y * inside.y, 0.0);
    pixel = tint * mix(min(2.0 * cover, 1.0), cover * cover * cover, shape.y);
}
