constexpr int kSoilsFormat = 1;
constexpr SoilSpheres kSoils[] = {{}};
