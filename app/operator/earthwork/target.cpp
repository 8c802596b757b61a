#include "app/operator/earthwork/target.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>

#include "app/training/in_plan.hpp"
#include "app/training/survey.hpp"

namespace berm {
namespace {

constexpr double kVerge = 0.9;          // round a shape and its ramps, which is kept clear of spilt soil, m
constexpr double kServiceMargin = 0.2;  // m
constexpr double kDepthMargin = 0.15;   // m
constexpr double kSideMargin = radians(3);

// Of the starting ground, so that the rim of a hole counts as whole.
double highestNear(const Site& site, const Vec2& point) {
    double highest = -kInfinity;
    for (const Vec2& way : {Vec2(1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(-1, -1)})
        highest = std::max(highest, startingHeight(site, point + site.cell * way));
    return highest;
}

}  // namespace

double beyondSides(const Earthwork& shape, const Vec2& point, double ground) {
    const double height = std::abs(ground - shape.floorAt(nearestOnOutline(shape.outline, point)));
    return distanceOutside(shape.outline, point) - height / std::tan(shape.side);
}

EarthworkTarget::EarthworkTarget(const Assignment& task, Earthwork shape)
    : model_(&task.model), limits_(&task.exercise.rules.limits), shape_(std::move(shape)), floor_(shape_.outline) {
    if (shape_.surface) {
        measureSurface(task.step());
        return;
    }
    double top = -kInfinity;
    for (const Vec2& corner : shape_.outline) {
        for (int k = 0; k < 8; ++k) {
            const double ground = startingHeight(*model_->site, corner + kVerge * facing(k * kPi / 4));
            top = std::max(top, ground);
            depth_ = std::max(depth_, ground - shape_.floorAt(corner));
        }
    }
    layBack(top);
}

void EarthworkTarget::layBack(double top) {
    if (depth_ < limits_->trenchDepth - kDepthMargin / 2) return;
    steepest_ = limits_->trenchSides[limits_->soilType] - kSideMargin;
    shallowLevel_ = top - limits_->trenchDepth + kDepthMargin;
    shape_.side = std::min(shape_.side, steepest_);
}

// Its floor is the rectangle round what the step is about, along the outline's longest edge.
void EarthworkTarget::measureSurface(const Step& step) {
    const std::vector<Vec2>& outline = shape_.outline;
    Vec2 along(0), low(kInfinity), high(-kInfinity);
    for (std::size_t k = 0; k < outline.size(); ++k) {
        const Vec2 edge = outline[(k + 1) % outline.size()] - outline[k];
        if (glm::length(edge) > glm::length(along)) along = edge;
    }
    along = glm::normalize(along);
    const Vec2 left(-along.y, along.x);
    const double fine = std::min(step.within, limits_->gradeBands[1]);
    double top = -kInfinity;
    for (const GradePoint& point : pointsToWork(gradePoints(*model_, step.shape, step.area), fine).points) {
        const Vec2 at = Vec2(point.i, point.j) * model_->site->cell, own(glm::dot(at, along), glm::dot(at, left));
        low = glm::min(low, own - kGradeInset);
        high = glm::max(high, own + kGradeInset);
        depth_ = std::max(depth_, point.began);
        top = std::max(top, point.design + point.began);
    }
    if (std::isinf(top)) return;
    floor_.clear();
    for (const Vec2& own : {low, Vec2(high.x, low.y), high, Vec2(low.x, high.y)})
        floor_.push_back(own.x * along + own.y * left);
    layBack(top);
}

// Where its outline cuts through a surface, the cut gets a side as a shape's does.
std::optional<double> EarthworkTarget::heightAt(const Vec2& point, double start) const {
    const double outside = shape_.surface ? distanceOutside(shape_.outline, point) : 0;
    if (outside <= 0) return shape_.heightAt(point, start);
    const std::optional<double> foot = shape_.surface->heightAt(nearestOnOutline(shape_.outline, point));
    const double side = foot.value_or(start) + outside * std::tan(shape_.side);
    return side < start ? std::optional(side) : std::nullopt;
}

EarthworkTarget EarthworkTarget::toGrade(const Assignment& task) {
    const Design& design = task.model.worksite.design;
    EarthworkTarget target(task, design[task.step().shape]);
    target.area_ = task.step().area;
    for (std::size_t k = 0; k < design.size(); ++k) {
        if (k != task.step().shape) target.spared_.push_back(&design[k]);
    }
    return target;
}

EarthworkTarget EarthworkTarget::toBorrow(const Assignment& task, const Vec2& at, double radius, double base) {
    Earthwork pit{.level = base};
    for (int k = 0; k < 8; ++k) pit.outline.push_back(at + radius * facing(k * kPi / 4));
    EarthworkTarget target(task, pit);
    target.shape_ = pit;
    target.borrowed_ = true;
    target.shallowLevel_ = -kInfinity;
    for (const Earthwork& work : task.model.worksite.design) target.spared_.push_back(&work);
    return target;
}

EarthworkTarget::Spot EarthworkTarget::at(const World& world, const Vec2& point) const {
    const double start = startingHeight(*model_->site, point), now = world.groundHeight(point);
    Spot spot{.level = now, .limit = model_->site->rock + 0.05};
    const double beyond = beyondSides(shape_, point, start);
    if (beyond < kVerge + depth_) spot.level = std::min(highestNear(*model_->site, point), now);

    const bool wanted = area_.empty() || distanceOutside(area_, point) <= 0;
    if (const std::optional<double> height = beyond <= 0 && wanted ? heightAt(point, start) : std::nullopt) {
        spot.inShape = true;
        spot.graded = !borrowed_ && (shape_.gradeSides || distanceOutside(shape_.outline, point) <= 0);
        if (shape_.surface && spot.graded && !shape_.gradeSides) spot.graded = onFloor(*shape_.surface, point, *height);
        spot.dugForShape = *height < start - 0.01;
        spot.level = spot.graded || !spot.dugForShape ? *height : std::min(*height, now);
    }
    for (const Earthwork* other : spared_) {
        const std::optional<double> height = other->heightAt(point, start);
        if (height && !spot.graded) spot.limit = std::max(spot.limit, *height);
    }
    return spot;
}

double EarthworkTarget::overServices(const Vec2& point) const {
    double lowest = -kInfinity;
    for (const Service& service : model_->worksite.services) {
        const double radius = service.diameter / 2 + limits_->serviceClearance + kServiceMargin;
        for (std::size_t k = 0; k + 1 < service.path.size(); ++k) {
            const Vec3 &from = service.path[k], along = service.path[k + 1] - from;
            const double share =
                glm::dot(point - Vec2(from), Vec2(along)) / std::max(square(along.x) + square(along.y), 1e-9);
            const Vec3 nearest = from + std::clamp(share, 0.0, 1.0) * along;
            const double aside = glm::distance(point, Vec2(nearest));
            if (aside < radius) lowest = std::max(lowest, nearest.z + std::sqrt(square(radius) - square(aside)));
        }
    }
    return lowest;
}

}  // namespace berm
