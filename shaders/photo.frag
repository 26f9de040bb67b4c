#version 330 core
// A picture in colour, on the canvas.
in vec2 inside;
flat in vec4 tint;
flat in vec3 shape; // half width, half height
uniform sampler2D photo;
out vec4 pixel;

void main() {
    vec4 seen = texture(photo, 0.5 + vec2(0.5, -0.5) * inside / shape.xy);
    vec2 edge = clamp(shape.xy - abs(inside) + 0.5, 0.0, 1.0);
    pixel = vec4(seen.rgb / max(seen.a, 1e-3), seen.a * tint.a * edge.x * edge.y);
}
