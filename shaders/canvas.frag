#version 330 core
in vec2 inside;
flat in vec4 tint, figures;
flat in vec3 shape; // half width, half height, kind
uniform sampler2D atlas;
out vec4 pixel;

const float PICTURE = 0.0, PANEL = 1.0;

void main() {
    float cover;
    if (shape.z == PICTURE) {
        cover = texelFetch(atlas, ivec2(figures.xy + inside + shape.xy), 0).r;
    } else if (shape.z == PANEL) {
        vec2 edge = clamp(shape.xy - abs(inside) + 0.5, 0.0, 1.0);
        float fading = 0.5 * (dot(inside / shape.xy, figures.xy) + length(figures.xy));
        cover = edge.x * edge.y * (1.0 - smoothstep(0.0, 1.0, fading));
    } else {
        float radius = length(inside), angle = atan(inside.x, -inside.y); // clockwise from the top
        float ring = min(shape.x - radius, radius - shape.x + figures.x);
        float sweep = min(angle - figures.y, figures.z - angle) * max(radius, 1.0);
        cover = clamp(min(ring, sweep) + 0.5, 0.0, 1.0);
    }
    pixel = vec4(tint.rgb, tint.a * cover);
}
