#version 330 core
in vec2 corner; // -1 to 1
in vec4 box;    // left, top, width and height in pixels
in vec4 detail; // a picture's place and scale in the atlas, the way that a panel fades, or a ring's thickness and angles
in vec4 colour;
in vec2 style;  // shape, slant
uniform vec2 screen;
uniform float opacity, shift;
out vec2 inside; // pixels from the shape's centre
out vec2 turned; // the same, along and across the middle of an arc
flat out vec4 tint, figures;
flat out vec3 shape;

void main() {
    inside = corner * (0.5 * box.zw + 1.0); // a pixel to spare all round, for the soft edge
    vec2 at = box.xy + 0.5 * box.zw + inside - vec2(inside.y * style.y - shift, 0.0);
    tint = vec4(colour.rgb, colour.a * opacity);
    float middle = 0.5 * (detail.y + detail.z), half_angle = 0.5 * (detail.z - detail.y); // clockwise from the top
    turned = mat2(sin(middle), cos(middle), -cos(middle), sin(middle)) * inside;
    figures = style.x < 2.0 ? detail : vec4(detail.x, sin(half_angle), -cos(half_angle), half_angle > 3.14 ? 1e6 : 0.0);
    shape = vec3(0.5 * box.zw, style.x);
    gl_Position = vec4(at / screen * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}
