// The overlay's flat colours, which are blended over the picture.
flat in vec4 color;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = color;
}
