varying mediump vec4 paint;
#ifdef SKINNED
uniform sampler2D picture;
varying PRECISE vec2 on_picture;
#endif

void main() {
    gl_FragColor = paint;
#ifdef SKINNED
    gl_FragColor.rgb *= texture2D(picture, on_picture).rgb;
#endif
}
