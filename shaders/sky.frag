#version 330 core
#include "common.glsl"
in vec3 ray;
uniform sampler2D clouds;
uniform vec3 cloud;
uniform float cover;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    float up = max(direction.y, 0.0);
    float low = (1.0 - up) * (1.0 - up);
    vec3 horizon = haze_towards(direction);
    vec3 colour = mix(zenith, horizon, low * (1.0 - up));

    float density = textureLod(clouds, direction.xz / (up + 0.18) * vec2(0.13, 0.24), 0.0).r - (1.0 - cover);
    vec3 billow = mix(cloud, mix(horizon, zenith, 0.3), clamp(density * 3.0, 0.0, 0.8));
    colour = mix(colour, billow, smoothstep(0.0, 0.14, density) * min(up * 5.0, 0.85));

    float from_sun = 1.0 - dot(direction, to_sun);
    colour += glow * (0.0016 / (from_sun + 0.003)) + clamp((0.0005 - from_sun) * 9000.0, 0.0, 1.0);
    pixel = vec4(colour, 1.0);
}
