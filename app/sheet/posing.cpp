#include "app/sheet/posing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace berm {
namespace {

constexpr int kRays = 720;  // round the first hinge
constexpr std::size_t kMostSwept = 3;

// How near to a hinge, and how far from it, the edge comes along each ray.
class Fan {
public:
    explicit Fan(const Vec2& hinge) : hinge_(hinge) {}

    // A path of the edge, whose points are close together.
    void add(std::span<const Vec2> path) {
        for (std::size_t k = 1; k < path.size(); ++k) {
            const Vec2 from = path[k - 1] - hinge_, to = path[k] - hinge_;
            const double first = rayOf(from), last = rayOf(to);
            if (first == last || std::abs(last - first) > kRays / 4.0) continue;
            for (auto ray = static_cast<int>(std::ceil(std::min(first, last))); ray <= std::max(first, last); ++ray) {
                const double radius = glm::mix(glm::length(from), glm::length(to), (ray - first) / (last - first));
                nearest_[ray] = std::min(nearest_[ray], radius);
                farthest_[ray] = std::max(farthest_[ray], radius);
            }
        }
    }

    std::vector<Vec2> outline() const {
        std::vector<Vec2> points;
        const auto take = [&](int ray, double radius) {
            const double angle = 2 * kPi * ray / kRays - kPi;
            if (farthest_[ray] > 0) points.push_back(hinge_ + radius * Vec2(std::cos(angle), std::sin(angle)));
        };
        for (int ray = 0; ray <= kRays; ++ray) take(ray, farthest_[ray]);
        for (int ray = kRays; ray >= 0; --ray) take(ray, nearest_[ray]);
        return points;
    }

private:
    static double rayOf(const Vec2& offset) { return (std::atan2(offset.y, offset.x) + kPi) / (2 * kPi) * kRays; }

    Vec2 hinge_;
    std::vector<double> nearest_ = std::vector<double>(kRays + 1, kInfinity);
    std::vector<double> farthest_ = std::vector<double>(kRays + 1, 0);
};

// Runs the first cylinder through its stroke, for each setting of those from `next` on.
void sweep(Posing& posing, std::span<const int> cylinders, std::size_t next, Fan& fan) {
    constexpr int kSettings = 16, kPathPoints = 32;
    if (next < cylinders.size()) {
        for (int k = 0; k <= kSettings; ++k) {
            posing.stroke(cylinders[next], static_cast<double>(k) / kSettings);
            sweep(posing, cylinders, next + 1, fan);
        }
        return;
    }
    std::array<Vec2, kPathPoints + 1> path{};
    for (int k = 0; k <= kPathPoints; ++k) {
        posing.stroke(cylinders[0], static_cast<double>(k) / kPathPoints);
        path[k] = {posing.edge().x, posing.edge().z};
    }
    fan.add(path);
}

// The body that this one moves with: its parent, or for a loop's link the body that it is pinned to.
int leaderOf(const MachineModel& model, int body) {
    for (const Loop& loop : model.loops) {
        if (loop.link.body == body) return loop.to.body;
    }
    return model.bodies[body].parent;
}

}  // namespace

std::vector<int> cylindersThatTurn(const MachineModel& model, int body, const Vec3& axis) {
    std::vector<int> found;
    for (; body > 0; body = leaderOf(model, body)) {
        if (glm::abs(model.bodies[body].axis) != axis) continue;
        const auto turns = [&](const Actuator& a) { return a.joint == body && a.kind == Actuator::Kind::cylinder; };
        const auto first = std::find_if(model.actuators.begin(), model.actuators.end(), turns);
        if (first != model.actuators.end())
            found.insert(found.begin(), static_cast<int>(first - model.actuators.begin()));
    }
    return found;
}

Posing::Posing(const MachineModel& model) : linkage(model), model_(&model) {
    linkage.assemble();
    lengths_ = linkage.lengths();
}

void Posing::stroke(int cylinder, double share) {
    const Actuator& moved = model_->actuators[cylinder];
    lengths_[cylinder] = moved.cylinder.closed + share * moved.cylinder.stroke;
    // A second cylinder on the same hinge goes along.
    for (std::size_t k = 0; k < lengths_.size(); ++k) {
        const Actuator& other = model_->actuators[k];
        if (other.kind != Actuator::Kind::cylinder) continue;
        if (other.joint == moved.joint && &other != &moved) {
            lengths_[k] = linkage.length(other.cylinder);
        } else if (std::abs(linkage.length(other.cylinder) - lengths_[k]) > 1e-7) {
            linkage.setLength(other, lengths_[k]);
        }
    }
}

double Posing::rake() const {
    const Vec3 plate = linkage.tool().rotation * Vec3(1, 0, 0);
    return std::atan2(-plate.z, plate.x);
}

std::vector<Vec2> workingRange(const MachineModel& model) {
    if (model.tools.empty()) return {};
    std::vector<int> cylinders = cylindersThatTurn(model, model.tools[0].body);
    if (cylinders.empty()) return {};
    cylinders.resize(std::min(cylinders.size(), kMostSwept));
    Posing posing(model);
    const Vec3 hinge = posing.linkage.frame(model.actuators[cylinders[0]].joint).position;
    Fan fan({hinge.x, hinge.z});
    for (std::size_t k = 0; k < cylinders.size(); ++k) {
        sweep(posing, cylinders, 1, fan);
        std::rotate(cylinders.begin(), cylinders.begin() + 1, cylinders.end());
    }
    return fan.outline();
}

}  // namespace berm
