#include "render/sky/scenery_meshes.hpp"

#include <algorithm>
#include <cmath>

#include "render/sky/sky_textures.hpp"

namespace berm::render {
namespace {

using Point = glm::vec3;

struct Paint {
    glm::vec3 colour;
    float roughness = 0.6F, ribs = 0, glow = 0;
};

const Paint kZinc{{0.42, 0.44, 0.46}, 0.45F}, kWhite{{0.66, 0.67, 0.65}}, kRed{{0.55, 0.035, 0.02}};
const Paint kOrange{{0.75, 0.17, 0.015}}, kYellow{{0.7, 0.42, 0.02}}, kBlue{{0.02, 0.09, 0.27}};
const Paint kBlack{{0.02, 0.02, 0.022}}, kConcrete{{0.36, 0.35, 0.32}, 0.9F}, kTimber{{0.38, 0.25, 0.12}, 0.9F};
const Paint kBrick{{0.3, 0.115, 0.06}, 0.9F}, kSlate{{0.06, 0.063, 0.075}}, kGlass{{0.02, 0.03, 0.04}, 0.1F};
const Paint kWindow{{0.02, 0.03, 0.04}, 0.1F, 0, 1}, kLens{{0.6, 0.6, 0.6}, 0.2F, 0, 12};
constexpr auto kTurn = static_cast<float>(2 * kPi);

std::uint32_t addPoint(Mesh& mesh, const Point& at, const glm::vec3& normal, const Paint& paint) {
    return mesh.add({at, normal, {paint.colour, paint.roughness}, {paint.ribs, paint.glow, 0, 0}});
}

// Flat and convex, counter-clockwise.
void face(Mesh& mesh, const std::vector<Point>& corners, const Paint& paint) {
    const glm::vec3 normal = glm::normalize(glm::cross(corners[1] - corners[0], corners[2] - corners[0]));
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Point& corner : corners) addPoint(mesh, corner, normal, paint);
    for (std::uint32_t k = 2; k < corners.size(); ++k) mesh.addTriangle(first, first + k - 1, first + k);
}

// A convex counter-clockwise outline in (x, z), swept from y = front to y = back.
void prism(Mesh& mesh, const std::vector<glm::vec2>& outline, float front, float back, const Paint& paint) {
    std::vector<Point> near, far;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const glm::vec2 a = outline[k], b = outline[(k + 1) % outline.size()];
        near.emplace_back(a.x, front, a.y);
        far.emplace(far.begin(), a.x, back, a.y);
        if (a.y <= 0 && b.y <= 0) continue;
        face(mesh, {{a.x, front, a.y}, {a.x, back, a.y}, {b.x, back, b.y}, {b.x, front, b.y}}, paint);
    }
    face(mesh, near, paint);
    face(mesh, far, paint);
}

void box(Mesh& mesh, const Point& low, const Point& high, const Paint& paint) {
    prism(mesh, {{low.x, low.z}, {high.x, low.z}, {high.x, high.z}, {low.x, high.z}}, low.y, high.y, paint);
}

// Its ends are open, unless they have a paint.
void bar(Mesh& mesh, const Point& from, const Point& to, float radius, const Paint& paint, std::uint32_t sides = 4,
         const Paint* ends = nullptr) {
    const glm::vec3 axis = glm::normalize(to - from);
    const glm::vec3 u = glm::normalize(glm::cross(axis, std::abs(axis.z) < 0.9F ? Point(0, 0, 1) : Point(1, 0, 0)));
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    std::vector<Point> start, end;
    for (std::uint32_t k = 0; k < sides; ++k) {
        const float angle = kTurn * static_cast<float>(k) / static_cast<float>(sides);
        const glm::vec3 out = std::cos(angle) * u + std::sin(angle) * glm::cross(axis, u);
        start.insert(start.begin(), from + radius * out);
        end.push_back(to + radius * out);
        addPoint(mesh, start.front(), out, paint);
        addPoint(mesh, end.back(), out, paint);
        const std::uint32_t here = first + 2 * k, next = first + 2 * ((k + 1) % sides);
        mesh.addQuad(here, next, next + 1, here + 1);
    }
    if (ends == nullptr) return;
    face(mesh, start, *ends);
    face(mesh, end, *ends);
}

// A rectangle at a given y that faces the front, or the back if its x falls.
void sheet(Mesh& mesh, const glm::vec2& low, const glm::vec2& high, float y, const Paint& paint) {
    face(mesh, {{low.x, y, low.y}, {high.x, y, low.y}, {high.x, y, high.y}, {low.x, y, high.y}}, paint);
}

void cabin(Mesh& mesh, const Point& at, const Paint& wall) {
    box(mesh, at + Point(0, 0, 0.15), at + Point(7.3, 2.8, 2.55), wall);
    box(mesh, at + Point(-0.04, -0.04, 2.5), at + Point(7.34, 2.84, 2.68), kBlue);
    box(mesh, at + Point(0.02, 0.02, 2.68), at + Point(7.28, 2.78, 2.7), kZinc);
    box(mesh, at + Point(-0.04, -0.04, at.z > 0 ? 0 : -0.5), at + Point(7.34, 2.84, 0.2), kBlue);
    const glm::vec2 base(at.x, at.z);
    for (const float x : {0.6F, 2.4F, 4.2F}) {
        sheet(mesh, base + glm::vec2(x - 0.07, 1.08), base + glm::vec2(x + 1.27, 2.12), at.y - 0.02F, kWhite);
        for (const float pane : {x, x + 0.63F}) {
            sheet(mesh, base + glm::vec2(pane, 1.15), base + glm::vec2(pane + 0.57, 2.05), at.y - 0.04F, kWindow);
        }
    }
    sheet(mesh, base + glm::vec2(6.05, 0.2), base + glm::vec2(6.95, 2.25), at.y - 0.02F, kBlue);
}

// Up to a landing at the door of a cabin that stands at (0, 0, 2.7).
void stairs(Mesh& mesh) {
    box(mesh, {5.7, -1.1, 2.75}, {7.4, 0, 2.87}, kZinc);
    for (int k = 1; k < 10; ++k) {
        const Point step(7.4 + 0.33 * (k - 1), -1.1, 2.85 - 0.285 * k);
        box(mesh, step, step + Point(0.3, 1, 0.06), kZinc);
    }
    for (const float up : {0.0F, 0.55F, 1.05F}) {
        bar(mesh, {5.7, -1.1, 2.8 + up}, {7.4, -1.1, 2.8 + up}, 0.035F, kYellow);
        bar(mesh, {7.4, -1.1, 2.8 + up}, {10.5, -1.1, up}, 0.035F, kYellow);
    }
    for (const Point& top : {Point(5.7, -1.1, 3.85), Point(7.4, -1.1, 3.85), Point(10.5, -1.1, 1.05)}) {
        bar(mesh, {top.x, top.y, -0.3}, top, 0.04F, kYellow);
    }
}

// Chords through the corners, moved on `bays` times by `step`, with a zigzag between each two.
void lattice(Mesh& mesh, const std::vector<Point>& corners, const glm::vec3& step, int bays, bool fine) {
    for (std::size_t k = 0; k < corners.size(); ++k) {
        const Point a = corners[k], b = corners[(k + 1) % corners.size()];
        bar(mesh, a, a + static_cast<float>(bays) * step, fine ? 0.11F : 0.2F, kYellow, 3);
        for (int bay = 0; fine && bay < bays; ++bay) {
            const glm::vec3 moved = static_cast<float>(bay) * step;
            bar(mesh, (bay % 2 == 0 ? a : b) + moved, (bay % 2 == 0 ? b : a) + moved + step, 0.07F, kYellow, 3);
        }
    }
}

// Along the front of a wall at y = 0.
void scaffold(Mesh& mesh, float from, int bays, int lifts) {
    const float to = from + 2.5F * static_cast<float>(bays), top = 2 * static_cast<float>(lifts) + 1.1F;
    for (int k = 0; k <= bays; ++k) bar(mesh, {from + 2.5 * k, -1.3, -1}, {from + 2.5 * k, -1.3, top}, 0.05F, kZinc, 3);
    for (int lift = 1; lift <= lifts; ++lift) {
        box(mesh, {from, -1.3, 2 * lift - 0.1}, {to, -0.2, 2 * lift + 0.1}, kTimber);
        bar(mesh, {from, -1.3, 2 * lift + 1}, {to, -1.3, 2 * lift + 1}, 0.04F, kZinc, 3);
    }
}

}  // namespace

Mesh fencePanel(bool withBanner) {
    constexpr float kLeft = 0.06F, kRight = kPanelLength - 0.06F;
    Mesh mesh;
    for (const float x : {kLeft, kRight}) bar(mesh, {x, 0, 0}, {x, 0, kPanelHeight}, 0.026F, kZinc);
    for (const float z : {0.22F, kPanelHeight - 0.03F}) bar(mesh, {kLeft, 0, z}, {kRight, 0, z}, 0.02F, kZinc, 3);
    if (!withBanner) return mesh;
    const auto stripe = [&](float low, float high, const Paint& paint) {
        sheet(mesh, {0.14, low}, {kRight - 0.08, high}, -0.01F, paint);
        sheet(mesh, {kRight - 0.08, low}, {0.14, high}, 0.01F, paint);
    };
    stripe(0.3F, 1.45F, kBlue);
    stripe(1.45F, 1.58F, kOrange);
    stripe(1.58F, 1.9F, kWhite);
    return mesh;
}

Mesh fenceWire() {
    Mesh mesh;
    sheet(mesh, {0.06, 0.22}, {kPanelLength - 0.06, kPanelHeight - 0.03}, 0, kZinc);
    return mesh;
}

Mesh fenceFoot() {
    Mesh mesh;
    box(mesh, {-0.12, -0.36, -0.1}, {0.12, 0.36, 0.14}, kOrange);
    return mesh;
}

Mesh barriers() {
    Mesh mesh;
    for (const float x : {0.04F, 0.04F + kPanelLength / 2}) {
        const Paint& paint = x < 1 ? kRed : kWhite;
        const float end = x + kPanelLength / 2 - 0.08F;
        for (const float side : {-1.0F, 1.0F}) {
            const float a = side < 0 ? x : end, b = side < 0 ? end : x, foot = 0.24F * side, neck = 0.08F * side;
            face(mesh, {{a, foot, -0.1}, {b, foot, -0.1}, {b, foot, 0.12}, {a, foot, 0.12}}, paint);
            face(mesh, {{a, foot, 0.12}, {b, foot, 0.12}, {b, neck, 0.36}, {a, neck, 0.36}}, paint);
            face(mesh, {{a, -foot, 0.12}, {a, foot, 0.12}, {a, neck, 0.36}, {a, -neck, 0.36}}, paint);
        }
        constexpr float kTop = kBarrierHeight;
        prism(mesh, {{x, 0}, {end, 0}, {end, kTop - 0.1}, {end - 0.1, kTop}, {x + 0.1, kTop}, {x, kTop - 0.1}}, -0.08F,
              0.08F, paint);
    }
    return mesh;
}

Mesh lightTower() {
    Mesh mesh;
    box(mesh, {-0.55, 0.1, 0.4}, {0.55, 1.9, 1.35}, kYellow);
    box(mesh, {-0.5, 0.15, 1.35}, {0.5, 1.85, 1.45}, kBlack);
    box(mesh, {-1.3, -0.05, 0.3}, {1.3, 0.08, 0.42}, kBlack);
    for (const float side : {-1.0F, 1.0F}) {
        bar(mesh, {0.55 * side, 1.1, 0.3}, {0.75 * side, 1.1, 0.3}, 0.31F, kBlack, 8, &kBlack);
        bar(mesh, {1.25 * side, 0, -0.3}, {1.25 * side, 0, 0.6}, 0.04F, kZinc);
        for (const float z : {kTowerHeight - 0.42F, kTowerHeight + 0.04F}) {
            const Point low(0.34 * side - 0.28, -0.2, z);
            box(mesh, low, low + Point(0.56, 0.14, 0.38), kBlack);
            sheet(mesh, {low.x + 0.04, z + 0.04}, {low.x + 0.52, z + 0.34}, -0.21F, kLens);
        }
    }
    bar(mesh, {0, 0, 0.3}, {0, 0, 3.5}, 0.1F, kZinc);
    bar(mesh, {0, 0, 3.5}, {0, 0, kTowerHeight + 0.3}, 0.06F, kZinc);
    return mesh;
}

Mesh siteOffices() {
    const Paint wall{{0.56, 0.57, 0.55}, 0.5F, 0.35F};
    Mesh mesh;
    cabin(mesh, {0, 0, 0}, wall);
    cabin(mesh, {0, 0, 2.7}, wall);
    cabin(mesh, {-7.8, 0.3, 0}, wall);
    stairs(mesh);
    for (const float x : {-10.0F, -11.4F}) {
        box(mesh, {x, 0, -0.3}, {x + 1.15, 1.15, 2.1}, {{0.02, 0.2, 0.13}});
        prism(mesh, {{x - 0.03, 2.1}, {x + 1.18, 2.1}, {x + 0.9, 2.35}, {x + 0.25, 2.35}}, -0.03F, 1.18F, kWhite);
        sheet(mesh, {x + 0.2, 0.1}, {x + 0.95, 1.95}, -0.02F, {{0.04, 0.3, 0.2}});
    }
    return mesh;
}

Mesh container(const glm::vec3& colour) {
    Mesh mesh;
    box(mesh, {-3, -1.18, 0}, {3, 1.18, 2.55}, {colour, 0.55F, 1});
    for (const float y : {-1.22F, 1.1F}) {
        for (const float z : {-0.02F, 2.45F}) box(mesh, {-3, y, z}, {3, y + 0.12, z + 0.14}, {0.8F * colour});
        for (const float x : {-3.04F, 2.9F}) box(mesh, {x, y - 0.01, -0.4}, {x + 0.14, y + 0.13, 2.6}, {0.8F * colour});
    }
    for (const float y : {-0.8F, -0.25F, 0.25F, 0.8F}) bar(mesh, {3.04, y, 0.1}, {3.04, y, 2.5}, 0.025F, kZinc, 3);
    return mesh;
}

Mesh pipeStack(bool fine) {
    const std::uint32_t sides = fine ? 14 : 6;
    Mesh mesh;
    for (int row = 0; row < 3; ++row) {
        for (int k = 0; k < 4 - row; ++k) {
            const Point middle(0.92 * (k + 0.5 * row - 1.5), 0, 0.44 + 0.79 * row), half(0, 1.3, 0);
            bar(mesh, middle - half, middle + half, 0.46F, kConcrete, sides, &kConcrete);
            bar(mesh, middle - 1.01F * half, middle + 1.01F * half, 0.36F, kBlack, sides, &kBlack);
        }
    }
    return mesh;
}

Mesh brickPallets() {
    Mesh mesh;
    Chance chance(5);
    for (int k = 0; k < 7; ++k) {
        const Point low(1.35F * static_cast<float>(k % 4) - 2.6F, (k < 4 ? 0 : -1.4) + chance(0, 0.2F), -0.2);
        box(mesh, low, low + Point(1.15, 1.05, 0.34), kTimber);
        box(mesh, low + Point(0.04, 0.04, 0.34), low + Point(1.11, 1.01, k % 3 == 0 ? 1.9 : 1.15),
            {(k < 5 ? kBrick : kConcrete).colour * chance(0.9F, 1.3F), 0.9F});
    }
    return mesh;
}

Mesh skip() {
    Mesh mesh;
    prism(mesh, {{-1.1, 0}, {1.1, 0}, {1.9, 0.95}, {1.2, 1.25}, {-1.2, 1.25}, {-1.9, 0.95}}, -0.85F, 0.85F, kYellow);
    prism(mesh, {{-1.75, 1.02}, {1.75, 1.02}, {1.15, 1.27}, {-1.15, 1.27}}, -0.77F, 0.77F, kSlate);
    for (const float x : {-0.7F, 0.6F}) box(mesh, {x, -0.92, 0}, {x + 0.1, 0.92, 1.24}, kYellow);
    for (const float y : {-0.4F, 0.1F, 0.4F}) bar(mesh, {-0.8, -y, 1.1}, {1 + y, y, 1.7 - y}, 0.08F, kTimber);
    return mesh;
}

Mesh van() {
    Mesh mesh;
    const Paint paint{kWhite.colour, 0.3F};
    prism(mesh, {{-2.6, 0.35}, {2.6, 0.35}, {2.55, 1}, {1.8, 1.25}, {-2.6, 1.25}}, -0.97F, 0.97F, paint);
    prism(mesh, {{-2.6, 1.25}, {1.8, 1.25}, {1.05, 2.05}, {0.6, 2.2}, {-2.55, 2.2}}, -0.94F, 0.94F, paint);
    prism(mesh, {{0.3, 1.32}, {1.6, 1.32}, {1, 1.95}, {0.3, 1.95}}, -0.95F, 0.95F, kGlass);
    prism(mesh, {{1, 1.32}, {1.76, 1.32}, {1.14, 1.99}}, -0.84F, 0.84F, kGlass);
    box(mesh, {-2.66, -0.98, 0.32}, {2.66, 0.98, 0.55}, kSlate);
    box(mesh, {-2.5, -0.98, 0.95}, {1.9, 0.98, 1.08}, kOrange);
    for (const float x : {-1.6F, 1.7F}) bar(mesh, {x, -1, 0.35}, {x, 1, 0.35}, 0.37F, kBlack, 10, &kBlack);
    return mesh;
}

Mesh concreteFrame(bool fine) {
    Mesh mesh;
    box(mesh, {-4, 4, -2}, {2, 10, 19}, kConcrete);
    box(mesh, {-14.8, 0.6, -2}, {14.8, 13.4, 6.4}, kBrick);
    for (int storey = 1; storey <= 4; ++storey) {
        box(mesh, {-15.3, 0, 3.3 * storey - 0.35}, {storey < 4 ? 15.3 : 5.3, 14, 3.3 * storey}, kConcrete);
        if (storey > 1) box(mesh, {-15.3, 0, 3.3 * storey + 0.1}, {5.3, 0.05, 3.3 * storey + 0.9}, kOrange);
    }
    for (int k = 0; k < 7; ++k) {
        const float x = 5 * static_cast<float>(k) - 15;
        for (const float y : {0.3F, 13.7F}) bar(mesh, {x, y, -2}, {x, y, k < 5 ? 16 : 12.6}, 0.34F, kConcrete);
        for (const float z : {0.8F, 4.1F}) {
            if (k < 6) sheet(mesh, {x + 1, z}, {x + 4, z + 1.6}, 0.5F, kBlack);
        }
    }
    if (fine) scaffold(mesh, 0, 6, 5);
    return mesh;
}

Mesh towerCrane(bool fine) {
    Mesh mesh;
    lattice(mesh, {{-0.9, -0.9, -2}, {0.9, -0.9, -2}, {0.9, 0.9, -2}, {-0.9, 0.9, -2}}, {0, 0, 2}, 16, fine);
    lattice(mesh, {{-12, -0.7, 30}, {-12, 0.7, 30}, {-12, 0, 31.5}}, {1.8, 0, 0}, 28, fine);
    bar(mesh, {0, 0, 30}, {0, 0, 37}, 0.3F, kYellow);
    for (const float x : {-11.0F, 24.0F}) bar(mesh, {0, 0, 37}, {x, 0, 31.5}, 0.07F, kSlate, 3);
    box(mesh, {-12, -0.8, 27.8}, {-8.8, 0.8, 30.6}, kConcrete);
    box(mesh, {0.2, -2.3, 27.8}, {2.2, -0.9, 29.8}, kWhite);
    bar(mesh, {21, 0, 30}, {21, 0, 21}, 0.06F, kSlate, 3);
    box(mesh, {20.7, -0.2, 20.2}, {21.3, 0.2, 21}, kRed);
    return mesh;
}

// A row with their gables to the front. The last has no slates yet.
Mesh houses(bool fine) {
    Mesh mesh;
    for (const float x : {-15.5F, -4.0F, 7.5F}) {
        const bool roofed = x < 7;
        const std::vector<glm::vec2> gable{{x, -2}, {x + 8, -2}, {x + 8, 5.2}, {x + 4, 8.2}, {x, 5.2}};
        if (roofed) prism(mesh, gable, 0, 10, kBrick);
        if (!roofed) box(mesh, {x, 0, -2}, {x + 8, 10, 5.2}, kConcrete);
        for (const float side : {-1.0F, 1.0F}) {
            const glm::vec2 ridge(x + 4, 8.25), eave(x + 4 + 4.5 * side, 4.87), up(0, 0.2);
            const glm::vec2 a = side < 0 ? eave : ridge, b = side < 0 ? ridge : eave;
            if (roofed) prism(mesh, {a, b, b + up, a + up}, -0.4F, 10.4F, kSlate);
            for (int k = 0; !roofed && k <= 10; k += fine ? 1 : 5) {
                bar(mesh, {a.x, k, a.y}, {b.x, k, b.y}, 0.09F, kTimber, 3);
            }
            for (const float z : {0.9F, 3.4F}) {
                const glm::vec2 low(x + 3.2 + 2 * side, z);
                if (roofed) sheet(mesh, low - 0.1F, low + glm::vec2(1.7, 1.4), -0.03F, kWhite);
                sheet(mesh, low, low + glm::vec2(1.6, 1.3), -0.06F, x < -5 && z * side < 1 ? kWindow : kGlass);
            }
        }
    }
    if (fine) scaffold(mesh, -5, 9, 2);
    return mesh;
}

Mesh crown() {
    Mesh mesh;
    bar(mesh, {0, 0, 0}, {0, 0, 0.4}, 0.02F, kBlack, 3);
    Chance chance(9);
    for (int k = 0; k < 7; ++k) {
        const float z = chance(0.35F, 0.7F), y = chance(-0.2F, 0.2F), x = chance(-0.2F, 0.2F);
        const Point middle(x, y, z), half(0, 0, 0.08);
        bar(mesh, middle - half, middle + half, 0.14F, kBlack, 5, &kBlack);
    }
    return mesh;
}

Mesh hills(float inner, bool fine) {
    constexpr float kDepth = 6500;  // m
    const std::uint32_t spokes = fine ? 200 : 64, rings = fine ? 14 : 3;
    const auto point = [&](float turn, float out) {
        const glm::vec2 at(24 * turn, 3.5F * out);
        const float noise = 0.6F * smoothNoise(at, 24, 1) + 0.28F * smoothNoise(2.0F * at, 48, 2) +
                            0.12F * smoothNoise(5.0F * at, 120, 3);
        const float height = out * (25 + 420 * noise * noise) - 6;
        return Point((inner + kDepth * out) * glm::vec2(std::cos(kTurn * turn), std::sin(kTurn * turn)), height);
    };
    Mesh mesh;
    for (std::uint32_t ring = 0; ring <= rings; ++ring) {
        for (std::uint32_t k = 0; k < spokes; ++k) {
            const float turn = static_cast<float>(k) / static_cast<float>(spokes);
            const float out = static_cast<float>(ring) / static_cast<float>(rings);
            const Point at = point(turn, out);
            const glm::vec3 normal = glm::cross(point(turn, out + 0.02F) - at, point(turn + 0.002F, out) - at);
            mesh.add({at, glm::normalize(normal), {0.05, 0.075, 0.03, 1}, {0, 0, 1, 0}});
            const std::uint32_t here = ring * spokes + k, next = ring * spokes + (k + 1) % spokes;
            if (ring < rings) mesh.addQuad(here, here + spokes, next + spokes, next);
        }
    }
    return mesh;
}

}  // namespace berm::render
