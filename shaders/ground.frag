#version 330 core
in vec3 lit, veil;
in vec2 plan;
uniform sampler2D grain;
out vec4 pixel;

void main() {
    pixel = vec4(lit * (0.65 + 0.7 * texture(grain, plan / 14.0).r) + veil, 1.0);
}
