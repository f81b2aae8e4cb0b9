out uvec2 outXray;

void main() {
    outXray = uvec2(0);
}
