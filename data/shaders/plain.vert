// The last resort: no array is indexed by a variable, and there is no highlight. Models of several joints arrive
// already posed.
uniform mat4 camera;
// Three rows of a transform, then a tint.
uniform vec4 joints[4];
// Where the camera is, and one over the distance at which fog hides everything.
uniform vec4 eye;
// Toward the sun; then the colours of the sun, the sky, the ground and the fog.
uniform vec3 light[5];

attribute vec3 position;
attribute vec3 normal;
attribute vec4 color;
// Joint, gloss, glow and clarity.
attribute vec4 finish;

varying mediump vec4 paint;
#ifdef SKINNED
attribute vec2 texel;
varying PRECISE vec2 on_picture;
#endif

vec3 moved(vec4 local) {
    return vec3(dot(joints[0], local), dot(joints[1], local), dot(joints[2], local));
}

void main() {
#ifdef SKINNED
    on_picture = texel;
#endif
    vec3 world = moved(vec4(position, 1.0));
    vec3 turned = normalize(moved(vec4(normal, 0.0)));
    float sunlit = clamp(dot(turned, light[0]) * 0.7 + 0.3, 0.0, 1.0);
    vec3 lighting = mix(light[3], light[2], turned.y * 0.5 + 0.5) + light[1] * sunlit;
    vec4 tinted = color * joints[3];
    vec3 lit = tinted.rgb * mix(lighting, vec3(1.0), finish.z);
    float fog = clamp(distance(eye.xyz, world) * eye.w * 1.1 - 0.1, 0.0, 1.0) * (1.0 - finish.w);
    paint = vec4(mix(lit, light[4], fog), tinted.a);
    gl_Position = camera * vec4(world, 1.0);
}
