#version 330 core
uniform sampler2D atlas;
in vec2 atlas_spot;
in vec4 tint;
out vec4 pixel;

void main() {
    pixel = tint * texture(atlas, atlas_spot);
}
