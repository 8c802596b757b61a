#include "app/sheet/posing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

namespace berm {
namespace {

constexpr std::size_t kMostSwept = 3;
constexpr double kRingWidth = 0.02;  // m

// How far round a hinge the edge comes, each way, at each distance from it. Places are (distance, angle).
class Fan {
public:
    explicit Fan(const Vec2& hinge) : hinge_(hinge) {}

    // A path of the edge, whose points are close together.
    void add(std::span<const Vec2> path) {
        for (std::size_t k = 1; k < path.size(); ++k) {
            const Vec2 from = placeOf(path[k - 1]), to = placeOf(path[k]);
            if (std::abs(to.y - from.y) > kPi) continue;
            const int pieces = 1 + static_cast<int>(3 * std::abs(to.x - from.x) / kRingWidth);
            for (int piece = 0; piece <= pieces; ++piece) take(glm::mix(from, to, static_cast<double>(piece) / pieces));
        }
    }

    std::vector<Vec2> outline() const {
        std::vector<Vec2> places, points;
        for (const auto& [number, ring] : rings_) places.push_back(ring.lowest);
        std::reverse(places.begin(), places.end());
        for (const auto& [number, ring] : rings_) places.push_back(ring.highest);
        for (std::size_t k = 0; k < places.size(); ++k) {
            const Vec2 &from = places[k], &to = places[(k + 1) % places.size()];
            const int pieces = 1 + static_cast<int>(std::abs(to.y - from.y) / radians(0.5));
            for (int piece = 0; piece < pieces; ++piece) {
                const Vec2 place = glm::mix(from, to, static_cast<double>(piece) / pieces);
                points.push_back(hinge_ + place.x * Vec2(std::cos(place.y), std::sin(place.y)));
            }
        }
        return points;
    }

private:
    struct Ring {
        Vec2 lowest, highest;
    };

    Vec2 placeOf(const Vec2& point) const {
        return {glm::distance(point, hinge_), std::atan2(point.y - hinge_.y, point.x - hinge_.x)};
    }

    void take(const Vec2& place) {
        Ring& ring = rings_.try_emplace(static_cast<int>(place.x / kRingWidth), Ring{place, place}).first->second;
        if (place.y < ring.lowest.y) ring.lowest = place;
        if (place.y > ring.highest.y) ring.highest = place;
    }

    Vec2 hinge_;
    std::map<int, Ring> rings_;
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
