#version 330 core
in vec2 inside, turned;
flat in vec4 tint, figures;
flat in vec3 shape; // half width, half height, kind
uniform sampler2D atlas;
out vec4 pixel;

const float PICTURE = 0.0, PANEL = 1.0;

void main() {
    float cover;
    if (shape.z == PICTURE) {
        cover = texelFetch(atlas, ivec2(figures.xy + (inside + shape.xy) * figures.z), 0).r;
    } else if (shape.z == PANEL) {
        vec2 edge = clamp(shape.xy - abs(inside) + 0.5, 0.0, 1.0);
        float fading = 0.5 * (dot(inside / max(shape.xy, 1e-3), figures.xy) + length(figures.xy));
        cover = edge.x * edge.y * (1.0 - smoothstep(0.0, 1.0, fading));
    } else {
        float radius = length(inside);
        float ring = min(shape.x - radius, radius - shape.x + figures.x);
        // Mirrored about the arc's middle, both of its ends are one line through the centre.
        float sweep = dot(vec2(turned.x, abs(turned.y)), figures.yz) + figures.w;
        cover = clamp(min(ring, sweep) + 0.5, 0.0, 1.0);
    }
    pixel = vec4(tint.rgb, tint.a * cover);
}
