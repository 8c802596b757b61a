#include "render/machines/bed_shapes.hpp"

#include <algorithm>
#include <cmath>

#include "render/plan/palette.hpp"
#include "render/plan/shape_kit.hpp"
#include "render/plan/textures.hpp"

namespace berm::render {
namespace {

constexpr Vec3 kFloorSteel{0.56, 0.54, 0.5}, kFrameSteel{0.2, 0.2, 0.21};
constexpr double kThinnestPlate = 0.03;  // m
constexpr float kThinnestSoil = 0.002F;  // m: less than this does not show
constexpr float kHidden = -0.015F;       // a height inside the floor, m

// A box between any two opposite corners.
Shape box(const Vec3& a, const Vec3& b, const Vec3& colour, Finish finish = Finish::paint) {
    return {.pose = {.position = (a + b) / 2.0}, .size = glm::abs(b - a), .colour = colour, .finish = finish};
}

// A plate with a rail along its top, a sill along its foot, and raked ribs between them. Its inner face runs from
// `from` to `to`, with the soil on the left.
void addWall(std::vector<Shape>& shapes, const Vec2& from, const Vec2& to, const BedShape& bed, double plate,
             double rib) {
    const double height = bed.size.z, length = glm::distance(from, to), rail = std::min(1.8 * rib, 0.4 * height);
    const Pose wall{{from, 0}, glm::angleAxis(std::atan2(to.y - from.y, to.x - from.x), Vec3(0, 0, 1))};
    const auto add = [&](Shape shape, double bevel) {
        shape.pose = wall * shape.pose;
        shape.bevel = bevel;
        shapes.push_back(std::move(shape));
    };
    add(box({0, 0, -plate}, {length, -plate, height - rail / 2}, bed.colour), 0);
    add(box({0, 0.003, 0}, {length, -plate / 2, height - rail}, kFloorSteel, Finish::polished), 0);
    add(box({0, 0.001, height - rail}, {length, -plate - rib, height}, bed.colour), 0.02);
    add(box({0, -plate / 2, -plate - rib}, {length, -plate - 0.7 * rib, 0.6 * rib}, bed.colour), 0.02);
    const int bays = std::clamp(static_cast<int>(length / 1.6), 1, 12);
    const double top = height - rail / 2, wide = 2.4 * rib, rake = std::min(0.3 * height, 0.1 * length);
    for (int k = 0; k <= bays; ++k) {
        const double head = (length - wide) * k / bays, foot = head + rake * (1 - 2.0 * k / bays);
        const Outline post{{foot - 0.2 * wide, 0}, {foot + 1.2 * wide, 0}, {head + wide, top}, {head, top}};
        add(Coat{bed.colour}.prism(post, 0.65 * rib, {{0, -plate - 0.3 * rib, 0}}), 0.02);
    }
}

// The guard that reaches over a truck's cab, with a gusset at each side.
void addCanopy(std::vector<Shape>& shapes, const BedShape& bed, double front, double wide, double rib) {
    const double height = bed.size.z, tip = front + 0.12 * bed.size.x, rise = 0.25 * height;
    const Coat paint{bed.colour};
    const Outline roof{{front - rib, height - rib},    {front + rise, height + rise - rib / 2}, {tip, height + rise},
                       {tip, height + rise + rib / 2}, {front + rise - rib / 2, height + rise}, {front - rib, height}};
    if (front + rise < tip) shapes.push_back(paint.prism(roof, 2 * wide - rib));
    const Outline gusset{{front - 4 * rise, height - rib / 2},
                         {front, height - 2 * rib},
                         {tip, height + rise - rib / 2},
                         {tip, height + rise + rib},
                         {front, height + rise}};
    for (const double side : {-1.0, 1.0})
        shapes.push_back(paint.prism(gusset, 0.6 * rib, {{0, side * (wide - 0.4 * rib), 0}}));
}

// The image's samples, with a ring of points round them at the walls.
class SoilSheet {
public:
    SoilSheet(const BedShape& bed, const BedImage& image) : bed_(bed), image_(image) {}

    bool filled(int i, int j) const { return image_.height[index(i, j)] > kThinnestSoil; }

    glm::vec3 point(int i, int j) const {
        const Vec2 low(0, -bed_.size.y / 2), high(bed_.size.x, bed_.size.y / 2);
        const Vec2 at = glm::clamp(image_.corner + Vec2(i, j) * image_.spacing, low, high);
        if (!filled(i, j) || (i < 0 && !bed_.tailgate)) return {at, kHidden};
        const float height = image_.height[index(i, j)];
        const bool atWall = i < 0 || j < 0 || i >= image_.columns || j >= image_.rows;
        if (atWall) return {at, std::min<double>(height, bed_.size.z)};
        return {at, height + 0.04F * groundNoise(at, 0.33, 3) * std::min(1.0F, height / 0.15F)};
    }

    // A bare sample takes its colour from the deepest soil beside it.
    glm::vec3 colour(int i, int j) const {
        std::size_t source = index(i, j);
        for (int k = 0; k < 9 && !filled(i, j); ++k) {
            const std::size_t other = index(i + k % 3 - 1, j + k / 3 - 1);
            if (image_.height[other] > image_.height[source]) source = other;
        }
        return linearColour(image_.colour[source]);
    }

private:
    std::size_t index(int i, int j) const {
        return static_cast<std::size_t>(std::clamp(j, 0, image_.rows - 1)) * image_.columns +
               std::clamp(i, 0, image_.columns - 1);
    }

    const BedShape& bed_;
    const BedImage& image_;
};

}  // namespace

std::vector<Shape> bedShapes(const BedShape& bed) {
    const double length = bed.size.x, half = bed.size.y / 2, height = bed.size.z;
    const double plate = std::max(bed.wallThickness, kThinnestPlate), rib = std::min(0.04 * bed.size.y, 0.1);
    std::vector<Shape> shapes{box({0, -half, -plate}, {length, half, 0}, kFloorSteel, Finish::polished)};
    for (const double y : {-0.4 * half, 0.4 * half}) {
        shapes.push_back(box({0, y - rib / 2, -plate - 2 * rib}, {length, y + rib / 2, -plate / 2}, kFrameSteel));
    }
    for (int k = 0; k < 6; ++k) {
        const double x = (length - rib) * k / 5;
        shapes.push_back(box({x, -half, -plate - rib}, {x + rib, half, -plate / 2}, bed.colour));
    }
    if (height <= 0) return shapes;
    const auto wall = [&](const Vec2& from, const Vec2& to) { addWall(shapes, from, to, bed, plate, rib); };
    const double rear = bed.tailgate ? -plate - rib : 0, front = length + plate + rib;
    wall({rear, -half}, {front, -half});
    wall({length, -half}, {length, half});
    wall({front, half}, {rear, half});
    if (bed.tailgate) wall({0, half}, {0, -half});
    addCanopy(shapes, bed, front, half + plate + rib, rib);
    return shapes;
}

Mesh bedSoilMesh(const BedShape& bed, const BedImage& image) {
    Mesh mesh;
    if (image.columns < 1 || image.rows < 1) return mesh;
    const SoilSheet sheet(bed, image);
    const int side = image.columns + 2;
    for (int j = -1; j <= image.rows; ++j) {
        for (int i = -1; i <= image.columns; ++i) {
            const glm::vec3 point = sheet.point(i, j);
            const auto sunken = static_cast<float>(std::max(0.0, bed.size.z - point.z) / bed.size.y);
            mesh.add(
                {.position = point, .surface = {1, 0, 1 / (1 + 1.5F * sunken), 0}, .cover = {sheet.colour(i, j), 0}});
        }
    }
    const auto number = [&](int i, int j) {
        return static_cast<std::uint32_t>((std::clamp(j, -1, image.rows) + 1) * side +
                                          std::clamp(i, -1, image.columns) + 1);
    };
    const auto at = [&](int i, int j) { return mesh.vertices[number(i, j)].position; };
    for (int j = -1; j <= image.rows; ++j) {
        for (int i = -1; i <= image.columns; ++i) {
            const glm::vec3 normal = glm::cross(at(i + 1, j) - at(i - 1, j), at(i, j + 1) - at(i, j - 1));
            mesh.vertices[number(i, j)].normal = glm::normalize(normal + glm::vec3(0, 0, 1e-6F));
            const bool soil =
                sheet.filled(i, j) || sheet.filled(i + 1, j) || sheet.filled(i, j + 1) || sheet.filled(i + 1, j + 1);
            if (soil && i < image.columns && j < image.rows) {
                mesh.addQuad(number(i, j), number(i + 1, j), number(i + 1, j + 1), number(i, j + 1));
            }
        }
    }
    return mesh;
}

}  // namespace berm::render
