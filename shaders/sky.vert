#version 330 core
#include "common.glsl"
in vec2 corner;
uniform vec3 cloud;
uniform float cover;
out vec3 ray;
// Passed as flat outputs, since a software renderer reads a uniform afresh for every few pixels.
flat out vec3 sun_way, zenith_colour, haze_colour, glow_colour, cloud_colour;
flat out float drift, clear_share, unveiled;

void main() {
    sun_way = to_sun;
    zenith_colour = zenith;
    haze_colour = haze;
    glow_colour = glow;
    cloud_colour = cloud;
    drift = clock.x * 0.0006;
    clear_share = 1.0 - cover;
    unveiled = 1.0 - weather.y;
    ray = (to_ray * vec4(corner, 1.0, 1.0)).xyz;
    gl_Position = vec4(corner, 1.0, 1.0);
}
