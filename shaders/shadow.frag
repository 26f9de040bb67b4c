#version 330 core
in vec3 blob;
out vec4 pixel;

void main() {
    pixel = vec4(0.03, 0.04, 0.08, blob.z * (1.0 - smoothstep(0.1, 1.0, dot(blob.xy, blob.xy))));
}
