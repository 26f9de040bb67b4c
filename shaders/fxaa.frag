#version 330 core
// Fast approximate anti-aliasing: find which way an edge runs, and blur along it.
in vec2 spot;
uniform sampler2D picture;
uniform vec4 viewport; // as shares of the picture
out vec4 pixel;

const vec3 LUMA = vec3(0.3, 0.59, 0.11);
const float LONGEST_PIXELS = 6.0;

vec3 read(vec2 pixels) {
    return textureLod(picture, viewport.xy + spot * viewport.zw + pixels / vec2(textureSize(picture, 0)), 0.0).rgb;
}

void main() {
    vec3 middle = read(vec2(0.0));
    vec4 corners = LUMA * mat4x3(read(vec2(-0.5, -0.5)), read(vec2(0.5, -0.5)), read(vec2(-0.5, 0.5)), read(vec2(0.5, 0.5)));
    float darkest = min(dot(middle, LUMA), min(min(corners.x, corners.y), min(corners.z, corners.w)));
    float lightest = max(dot(middle, LUMA), max(max(corners.x, corners.y), max(corners.z, corners.w)));
    if (lightest - darkest < 0.04) {
        pixel = vec4(middle, 1.0);
        return;
    }
    vec2 edge = vec2(dot(corners, vec4(-1, -1, 1, 1)), dot(corners, vec4(1, -1, 1, -1)));
    edge = clamp(edge / (min(abs(edge.x), abs(edge.y)) + 0.02), -LONGEST_PIXELS, LONGEST_PIXELS);
    vec3 near = (read(edge / 6.0) + read(-edge / 6.0)) / 2.0;
    vec3 far = near / 2.0 + (read(edge / 2.0) + read(-edge / 2.0)) / 4.0;
    float luma = dot(far, LUMA);
    pixel = vec4(luma < darkest || luma > lightest ? near : far, 1.0); // the long blur may have crossed another edge
}
