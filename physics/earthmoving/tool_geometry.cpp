#include "physics/earthmoving/tool_geometry.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "physics/core/plane.hpp"

namespace berm {
namespace {

Vec3 inToolFrame(const Vec2& profilePoint) {
    return {-profilePoint.x, 0, profilePoint.y};
}

Plate segmentPlate(const Vec2& from, const Vec2& to, double width) {
    const double length = glm::distance(from, to);
    const Vec3 along = inToolFrame(to - from) / length;
    const Vec3 across(0, 1, 0);
    Plate plate;
    plate.pose = {inToolFrame(from), glm::quat_cast(Mat3(along, across, glm::cross(along, across)))};
    plate.corners = {Vec2(0, -width / 2), Vec2(length, -width / 2), Vec2(length, width / 2), Vec2(0, width / 2)};
    plate.cornerCount = 4;
    return plate;
}

// Its x and y are the profile's u and v.
Plate sidePlate(const std::vector<Vec2>& hull, double side) {
    Plate plate;
    plate.pose = {Vec3(0, side, 0), glm::quat_cast(Mat3(Vec3(-1, 0, 0), Vec3(0, 0, 1), Vec3(0, 1, 0)))};
    plate.cornerCount = std::min(static_cast<int>(hull.size()), Plate::kMaxCorners);
    std::copy_n(hull.begin(), plate.cornerCount, plate.corners.begin());
    return plate;
}

ToolStance::Run runOf(const Vec2& from, const Vec2& to, bool chord) {
    const Vec2 back = from.x < to.x ? from : to;
    return {back.x, std::max(from.x, to.x), back.y, (to.y - from.y) / (to.x - from.x), to.x < from.x, chord};
}

}  // namespace

ToolGeometry::ToolGeometry(ToolShape shape) : shape_(std::move(shape)) {
    const std::vector<Vec2>& profile = shape_.profile;
    double area = 0;
    for (std::size_t k = 1; k < profile.size(); ++k) {
        area += cross(profile[k - 1], profile[k]) / 2;
        reach_ = std::max(reach_, glm::length(profile[k]));
        if (shape_.shanks == 0) plates_.push_back(segmentPlate(profile[k - 1], profile[k], shape_.width));
    }
    capacity_ = std::max(area, 0.0) * shape_.width;
    chordAngle_ = std::max(std::atan2(profile.back().y, profile.back().x), 0.0);

    const std::vector<Vec2> hull = planeHull(profile, 1e-12);
    if (shape_.sides && hull.size() >= 3) {
        plates_.push_back(sidePlate(hull, -shape_.width / 2));
        plates_.push_back(sidePlate(hull, shape_.width / 2));
    }
    for (Plate& plate : plates_) plate.friction = std::tan(shape_.frictionAngle);
}

double ToolGeometry::fullLoad() const {
    // A bucket heaps about a quarter above its rim. A blade's pile is near 0.8 W H^2, the makers' rule for its
    // capacity.
    if (shape_.sides && capacity_ > 0) return 1.25 * capacity_;
    return 0.8 * shape_.width * square(reach_);
}

void ToolGeometry::appendPlates(const Pose& pose, const Body& body, std::vector<Plate>& plates) const {
    for (const Plate& local : plates_) {
        Plate& plate = plates.emplace_back(local);
        plate.pose = pose * local.pose;
        plate.velocity = body.velocityAt(plate.pose.position);
        plate.spin = body.spin;
    }
}

void ToolStance::set(const ToolGeometry& tool, const Pose& newPose) {
    pose = newPose;
    const Vec3 edge = pose.rotation * Vec3(0, 1, 0);
    const double level = glm::length(Vec2(edge));
    onItsSide = level < std::abs(edge.z);
    if (level > 1e-6) across = Vec2(edge) / level;
    ahead = Vec2(across.y, -across.x);
    halfWidth = level * tool.shape().width / 2;
    tilt = onItsSide ? 0 : edge.z / level;

    const Vec3 forward(ahead, 0);
    const Vec3 outOfEdge = pose.rotation * Vec3(1, 0, 0);
    rake = std::atan2(-glm::dot(outOfEdge, glm::cross(forward, edge)), glm::dot(outOfEdge, forward));
    const Vec2 u(-std::cos(rake), std::sin(rake)), v(u.y, -u.x);
    runs.clear();
    rear = front = bottom = 0;
    const std::vector<Vec2>& profile = tool.shape().profile;
    const auto placed = [&](std::size_t k) { return profile[k].x * u + profile[k].y * v; };
    for (std::size_t k = 0; k < profile.size(); ++k) {
        const bool chord = k + 1 == profile.size();
        const Vec2 from = placed(k), to = placed(chord ? 0 : k + 1);
        rear = std::min(rear, from.x);
        front = std::max(front, from.x);
        bottom = std::min(bottom, from.y);
        if (from.x != to.x) runs.push_back(runOf(from, to, chord));
    }

    const Vec2 heel = tool.shape().heel.x * u + tool.shape().heel.y * v;
    sole = heel.x != 0 ? runOf(Vec2(0), heel, false) : Run{};
    rear = std::min(rear, heel.x);
    front = std::max(front, heel.x);
    bottom = std::min(bottom, heel.y);
}

std::optional<Crossing> ToolStance::underside(double forward) const {
    std::optional<Crossing> lowest;
    const auto meet = [&](const Run& run) {
        if (run.chord || forward < run.rear || forward >= run.front) return;
        const double height = run.height + run.slope * (forward - run.rear);
        if (!lowest || height < lowest->height) lowest = {height, glm::normalize(Vec2(-run.slope, 1))};
    };
    std::for_each(runs.begin(), runs.end(), meet);
    meet(sole);
    return lowest;
}

}  // namespace berm
