#include "render/cab/cab_shell.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace berm::render {
namespace {

using namespace coats;

constexpr double kRoofDepth = 0.11;  // m
constexpr double kPanel = 0.02;      // half a wall's thickness, m
const Coat kHeadlining{{0.66, 0.65, 0.62}, Finish::fabric};

using Post = std::function<Vec3(double z)>;

double ceilingOf(const CabShell& shell) {
    return shell.roof - kRoofDepth;
}

double wiperReach(const CabShell& shell) {
    return 0.9 * std::min(shell.frontWidth - 0.05, ceilingOf(shell) - shell.knee);
}

Vec3 wiperPivot(const CabShell& shell) {
    return frontPillar(shell, -1, shell.knee) + Vec3(0.035, 0.005, 0);
}

// What lies between two posts. u runs from the first to the second.
struct Wall {
    Post first, second;
    double firstSill = 0, secondSill = 0;

    double sill(double u) const { return std::lerp(firstSill, secondSill, glm::smoothstep(0.3, 1.0, u)); }
    Vec3 outward() const {
        const Vec3 normal = glm::normalize(glm::cross(second(0) - first(0), Vec3(0, 0, 1)));
        return glm::dot(normal, first(0)) > 0 ? normal : -normal;
    }
    Vec3 at(double u, double z, double out = 0) const { return glm::mix(first(z), second(z), u) + out * outward(); }
};

class ShellMaker {
public:
    ShellMaker(const CabShell& shell, double floor, const Former& outside, const Former& inside, Mesh& glass)
        : shell_(shell),
          floor_(floor),
          base_(floor - shell.skirt),
          ceiling_(ceilingOf(shell)),
          paint_{shell.colour, Finish::paint},
          outside_(outside),
          inside_(inside),
          glass_(glass) {}

    void make() const {
        for (const double side : {1.0, -1.0}) addSide(side);
        const Wall front{frontPost(-1), frontPost(1), shell_.dash, shell_.dash};
        addWall(front, wiperReach(shell_));
        addWall({rearPost(1), rearPost(-1), shell_.waist + 0.12, shell_.waist + 0.12});
        if (shell_.knee > shell_.dash + 0.2) {
            outside_.tube({front.at(0, shell_.knee), front.at(1, shell_.knee)}, 0.016, kRubber);
        }
        addRoof();
        addFloor();
    }

private:
    Post frontPost(double side) const {
        return [this, side](double z) { return frontPillar(shell_, side, z); };
    }
    Post middlePost(double side) const {
        return [this, side](double z) { return Vec3(shell_.pillar, side * shell_.width / 2, z); };
    }
    Post rearPost(double side) const {
        return [this, side](double z) {
            const double lean = 0.06 * std::max(z - shell_.waist, 0.0);
            return Vec3(shell_.back + lean, side * (shell_.width / 2 - 0.01), z);
        };
    }

    std::vector<double> steps(double from, double to, int fine, int coarse) const {
        const int count = outside_.fine() ? fine : coarse;
        std::vector<double> values;
        for (int k = 0; k <= count; ++k) values.push_back(std::lerp(from, to, static_cast<double>(k) / count));
        return values;
    }

    // A black post, with a moulding on the face that is toward the seat.
    void addPillar(const Post& post, const Vec2& size, const std::vector<double>& heights) const {
        std::vector<Slice> steel, moulding;
        for (const double z : heights) {
            steel.push_back({post(z), size, 0.018});
            const Vec2 inward = -glm::normalize(Vec2(post(z)));
            moulding.push_back({post(z) + Vec3(0.017 * inward, 0), 0.8 * size, 0.016});
        }
        outside_.stack(steel, kFrame);
        inside_.stack(moulding, kTrim);
    }

    void addSide(double side) const {
        std::vector<double> heights = steps(shell_.knee, ceiling_ + 0.02, 6, 2);
        heights.insert(heights.begin(), base_);
        addPillar(frontPost(side), {0.056, 0.048}, heights);
        addPillar(middlePost(side), {0.075, 0.054}, {base_, ceiling_ + 0.02});
        addPillar(rearPost(side), {0.1, 0.08}, {base_, shell_.waist, ceiling_ + 0.02});

        const bool door = side > 0 || shell_.rightDoor;
        const double sill = door ? shell_.doorSill : (shell_.doorSill + 2 * shell_.waist) / 3;
        const Wall ahead{frontPost(side), middlePost(side), sill, shell_.waist};
        addWall(ahead);
        addWall({middlePost(side), rearPost(side), shell_.waist, shell_.waist + 0.1});
        if (door) addDoor(ahead);
    }

    void addWall(const Wall& wall, double wiper = 0) const {
        const bool level = wall.firstSill == wall.secondSill;
        const std::vector<double> across = level ? std::vector{0.0, 1.0} : steps(0, 1, 10, 4);
        const auto line = [&](const std::function<double(double)>& height, double out) {
            Path path;
            for (const double u : across) path.push_back(wall.at(u, height(u), out));
            return path;
        };
        const auto sill = [&](double u) { return wall.sill(u); };
        const auto flat = [](double z) { return [z](double) { return z; }; };
        const double belt = std::min(floor_, base_ + 0.1) - 0.005;
        outside_.sheet({line(flat(base_), kPanel), line(flat(belt), kPanel)}, wall.outward(), kFrame);
        outside_.sheet({line(flat(belt), kPanel), line(sill, kPanel)}, wall.outward(), paint_);
        inside_.sheet({line(flat(base_), -kPanel), line(sill, -kPanel)}, -wall.outward(), kTrim);
        outside_.tube(line(sill, 0), 2.4 * kPanel, kRubber);
        outside_.tube({wall.at(0, ceiling_ - 0.008), wall.at(1, ceiling_ - 0.008)}, 0.055, kFrame);
        addPane(wall, across, wiper);
        if (!outside_.fine()) return;
        for (const double u : {0.0, 1.0}) {
            const double in = 0.03 / glm::distance(wall.first(0), wall.second(0));
            Path seal;
            for (const double z : steps(wall.sill(u), ceiling_, 8, 1)) seal.push_back(wall.at(std::abs(u - in), z));
            outside_.tube(seal, 0.018, kRubber);
        }
    }

    void addPane(const Wall& wall, const std::vector<double>& across, double wiper) const {
        const double width = glm::distance(wall.first(0), wall.second(0));
        const std::vector<double> up = steps(0, 1, 8, 3);
        std::vector<Path> rows;
        for (const double v : up) {
            Path& row = rows.emplace_back();
            for (const double u : across) row.push_back(wall.at(u, std::lerp(wall.sill(u), ceiling_, v)));
        }
        std::size_t next = glass_.vertices.size();
        Former(glass_, true).sheet(rows, wall.outward(), {});
        for (const double v : up) {
            for (const double u : across) {
                Vertex& vertex = glass_.vertices[next++];
                vertex.surface = glm::vec4(u * width - 0.005, vertex.position.z - shell_.knee, wiper, width);
                vertex.cover = glm::vec4(u, v, 0, 0);
            }
        }
    }

    // It has a sliding window over a rail, a latch on each face, and a rail to climb by.
    void addDoor(const Wall& wall) const {
        const double rail = shell_.waist + 0.04, latch = shell_.waist - 0.14;
        outside_.tube({wall.at(0, rail), wall.at(1, rail)}, 0.028, kFrame);
        outside_.tube({wall.at(0.02, floor_ + 0.15, 0.02), wall.at(0.02, floor_ + 0.2, 0.075),
                       wall.at(0.02, shell_.knee + 0.2, 0.075), wall.at(0.02, shell_.knee + 0.25, 0.02)},
                      0.024, kFrame, 0.04);
        if (!outside_.fine()) return;
        outside_.tube({wall.at(0.62, rail), wall.at(0.62, ceiling_)}, 0.016, kFrame);
        outside_.tube({wall.at(0.05, wall.sill(0), kPanel), wall.at(0.05, floor_ + 0.02, kPanel),
                       wall.at(0.95, floor_ + 0.02, kPanel), wall.at(0.95, wall.sill(0.95), kPanel)},
                      0.012, kRubber, 0.06);
        for (const double z : {floor_ + 0.2, ceiling_ - 0.25}) {
            outside_.pad(wall.at(0.98, z, 0.034), {0.03, 0.03, 0.1}, 0.015, kFrame);
        }
        const auto handle = [&](double out) {
            return Path{wall.at(0.78, latch, 0.3 * out), wall.at(0.79, latch, out), wall.at(0.91, latch, out),
                        wall.at(0.92, latch, 0.3 * out)};
        };
        outside_.tube(handle(0.05), 0.026, kBlack, 0.015);
        inside_.tube(handle(-0.055), 0.02, kBlack, 0.015);
        inside_.tube({wall.at(0.04, rail - 0.2, -0.015), wall.at(0.08, rail - 0.19, -0.05),
                      wall.at(0.4, rail - 0.03, -0.05), wall.at(0.44, rail, -0.01)},
                     0.02, kBlack, 0.03);
    }

    void addRoof() const {
        const double front = frontPillar(shell_, 1, ceiling_).x, back = rearPost(1)(ceiling_).x - 0.08;
        const Vec2 size(front + shell_.peak - back, shell_.width + 0.09);
        const double middle = back + size.x / 2, corner = 0.09 + 0.35 * (shell_.width - shell_.frontWidth);
        const auto slice = [&](double share, double inset) {
            return Slice{{middle - inset / 4, 0, ceiling_ + share * kRoofDepth}, size - inset * Vec2(2.5, 2), corner};
        };
        outside_.stack({slice(0, 0.02), slice(0.3, 0.003)}, kFrame);
        outside_.stack({slice(0.28, 0), slice(0.58, 0.003), slice(0.86, 0.035), slice(0.98, 0.09), slice(1, 0.16)},
                       {shell_.roofColour, Finish::paint});
        inside_.box({(front + back) / 2, 0, ceiling_ - 0.008}, {front - back - 0.14, shell_.frontWidth - 0.06, 0.012},
                    kHeadlining);
        if (!outside_.fine()) return;
        for (const double y : {-0.2, 0.0, 0.2}) {
            outside_.pad({middle - 0.05, y * size.y, shell_.roof + 0.002}, {0.55 * size.x, 0.06, 0.02}, 0.025,
                         {shell_.roofColour, Finish::paint});
        }
        // A rolled sun blind, and a lamp.
        const double half = shell_.frontWidth / 2 - 0.08;
        inside_.tube({{front - 0.06, -half, ceiling_ - 0.04}, {front - 0.06, half, ceiling_ - 0.04}}, 0.035, kCharcoal);
        inside_.box({0.1, 0.2, ceiling_ - 0.02}, {0.12, 0.06, 0.02}, {{0.9, 0.9, 0.85}});
    }

    void addFloor() const {
        const auto plan = [&](double z) {
            std::vector<Path> rows;
            rows.push_back({frontPost(1)(z), frontPost(-1)(z)});
            rows.push_back({middlePost(1)(z), middlePost(-1)(z)});
            rows.push_back({rearPost(1)(z), rearPost(-1)(z)});
            return rows;
        };
        inside_.sheet(plan(floor_ + 0.004), {0, 0, 1}, {{0.17, 0.17, 0.17}, Finish::rubber});
        outside_.sheet(plan(base_), {0, 0, -1}, kFrame);
        if (!inside_.fine()) return;
        for (int k = 0; 0.2 + 0.04 * k < shell_.front - 0.06; ++k) {
            inside_.box({0.2 + 0.04 * k, 0, floor_ + 0.006}, {0.016, shell_.frontWidth - 0.14, 0.01},
                        {{0.22, 0.21, 0.19}, Finish::rubber});
        }
    }

    const CabShell& shell_;
    double floor_, base_, ceiling_;
    Coat paint_;
    const Former &outside_, &inside_;
    Mesh& glass_;
};

}  // namespace

Vec3 frontPillar(const CabShell& shell, double side, double z) {
    const double up = std::max(z - shell.knee, 0.0) / (ceilingOf(shell) - shell.knee);
    return {shell.front - shell.rake * up * (0.55 + 0.45 * up), side * shell.frontWidth / 2, z};
}

void addShell(const CabShell& shell, double floor, const Former& outside, const Former& inside, Mesh& glass) {
    ShellMaker(shell, floor, outside, inside, glass).make();
}

void addWiper(const CabShell& shell, const Former& former) {
    const double reach = wiperReach(shell);
    former.tube({{-0.03, 0, 0}, {0.025, 0, 0}}, 0.03, kBlack);
    former.tube({{0.018, 0, 0}, {0.022, 0, 0.3 * reach}, {0.012, 0.008, 0.66 * reach}}, 0.009, kBlack);
    former.box({0, 0.012, 0.65 * reach}, {0.016, 0.008, 0.7 * reach}, kRubber);
}

Pose wiperPose(const CabShell& shell, double phase) {
    const Quat lean = tipped(-std::atan2(0.85 * shell.rake, ceilingOf(shell) - shell.knee));
    return {wiperPivot(shell), lean * glm::angleAxis(-kPi / 4 * (1 - std::cos(phase)), Vec3(1, 0, 0))};
}

}  // namespace berm::render
