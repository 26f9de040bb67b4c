#version 330 core
// A picture that needs no finishing, at the screen's size.
in vec2 spot;
uniform sampler2D picture;
uniform vec4 viewport; // as shares of the picture
out vec4 pixel;

void main() {
    pixel = textureLod(picture, viewport.xy + spot * viewport.zw, 0.0);
}
