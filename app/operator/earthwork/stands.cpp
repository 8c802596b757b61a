#include "app/operator/earthwork/stands.hpp"

#include <algorithm>
#include <cmath>

#include "app/operator/earthwork/lane.hpp"
#include "app/training/in_plan.hpp"

namespace berm {
namespace {

constexpr double kFloorAmiss = 0.06, kSideAmiss = 0.5;  // that is worth moving the machine for, m
constexpr double kOneStand = 0.45;                      // the length that can be worked from it, of the arm's reach
constexpr double kStride = 0.25;                        // between the stands that are tried, m
constexpr double kHeapSlope = 0.6;

// From the swing axis to the corner of a track, and to its outer side, m.
Vec2 trackSize(const EarthworkHands& hands) {
    const MachineModel& machine = *hands.task().model.machines[hands.task().machine()].model;
    Vec2 size(0);
    for (const Track& track : machine.tracks) {
        const double side = std::abs(machine.bodies[track.sprocket].pivot.y) + track.width / 2;
        size = glm::max(size, Vec2(std::hypot(track.length / 2, side), side));
    }
    return size;
}

// By how much a heap at this place would be in the way, m.
double intrusion(const EarthworkHands& hands, const Vec2& at, double direction) {
    const World& world = hands.world();
    const Model& model = world.model();
    const double start = startingHeight(*model.site, at), height = std::max(world.groundHeight(at) - start, 0.0);
    const double radius = std::cbrt(std::pow(height / kHeapSlope, 3) + 1.3 * hands.capacity() * 3 / (kPi * kHeapSlope));
    const double setBack = hands.task().exercise.rules.limits.spoilSetBack;

    double worst = onSite(world, at, hands.arm().tipRadius()) ? 0 : radius;
    for (const Earthwork& work : model.worksite.design)
        worst = std::max(worst, radius + setBack + 0.2 - beyondSides(work, at, start));
    for (int k = 0; k < 12; ++k) {
        if (world.groundHeight(at + (radius + setBack) * facing(k * kPi / 6)) < hands.machine().position.z - 0.7)
            worst = std::max(worst, setBack);
    }
    const Vec2 ahead = facing(direction), axis = hands.arm().axis();
    const Vec2 abreast = axis + std::min(glm::dot(at - axis, ahead), 0.0) * ahead;
    worst = std::max(worst, radius + trackSize(hands).y + 0.3 - glm::distance(at, abreast));

    const WorksiteReading& site = world.readings().worksite;
    for (const auto* things : {&site.stakes, &site.cones}) {
        for (const StandingReading& thing : *things)
            worst = std::max(worst, 0.5 * radius + hands.bucket().width - glm::distance(at, Vec2(thing.pose.position)));
    }
    for (const PersonReading& person : site.people) {
        if (person.present) worst = std::max(worst, radius + 2.5 - glm::distance(at, Vec2(person.position)));
    }
    return worst;
}

}  // namespace

Stands::Stands(const EarthworkHands& hands, const EarthworkTarget& target)
    : hands_(hands), target_(target), spacing_(hands.bucket().width / 6) {
    const Earthwork& shape = target.shape();
    for (const Vec2& corner : target.floor()) middle_ += corner / static_cast<double>(target.floor().size());
    const double ground = hands.world().groundHeight(middle_);
    const bool fills = shape.floorAt(middle_) > ground + kFloorAmiss;
    chooseDirection(fills && ground < hands.machine().position.z - 0.3);
    for (const Vec2& corner : target.floor()) {
        low_ = glm::min(low_, local(corner));
        high_ = glm::max(high_, local(corner));
    }
    spacing_ = std::max(spacing_, std::sqrt((high_.x - low_.x) * (high_.y - low_.y) / 4000));

    // A cut's side is only straight if the machine stands in line with it.
    const double width = high_.y - low_.y, bucket = hands.bucket().width;
    const int count = width < 1.3 * bucket ? 1 : static_cast<int>(std::ceil(width / (3.5 * bucket))) + (fills ? 0 : 1);
    const double inset = fills || count == 1 ? width / (2 * count) : bucket / 2;
    for (int k = 0; k < count; ++k)
        lines_.push_back({low_.y + inset + (width - 2 * inset) * k / std::max(count - 1, 1)});
}

Vec2 Stands::local(const Vec2& point) const {
    return {glm::dot(point - middle_, facing(direction_)), glm::dot(point - middle_, facing(direction_ + kPi / 2))};
}

Vec2 Stands::place(double along, double side) const {
    return middle_ + along * facing(direction_) + side * facing(direction_ + kPi / 2);
}

// Along one of the long edges. A hole cannot be stood in, so a long one is filled from its side.
void Stands::chooseDirection(bool fromOutside) {
    const std::vector<Vec2>& outline = target_.floor();
    const auto edge = [&](std::size_t k) { return outline[(k + 1) % outline.size()] - outline[k]; };
    double longest = 0;
    for (std::size_t k = 0; k < outline.size(); ++k) longest = std::max(longest, glm::length(edge(k)));
    const bool fromSide = fromOutside && longest > kOneStand * hands_.arm().longestReach();
    const bool small = longest < 2 * hands_.bucket().width;

    const Vec2 axis = hands_.arm().axis();
    const bool onIt = distanceOutside(outline, axis) < 0;
    const Vec2 toward = onIt ? facing(hands_.machine().heading) : middle_ - axis;
    double best = -kInfinity;
    for (std::size_t k = 0; k < outline.size(); ++k) {
        if (!small && glm::length(edge(k)) < 0.7 * longest) continue;
        for (const double turn : {0.0, kPi}) {
            const double direction = std::atan2(edge(k).y, edge(k).x) + turn + (fromSide ? kPi / 2 : 0);
            if (glm::dot(toward, facing(direction)) <= best) continue;
            best = glm::dot(toward, facing(direction));
            direction_ = direction;
        }
    }
}

std::vector<WorkPoint> Stands::survey() const {
    const Earthwork& shape = target_.shape();
    const double rise = std::abs(shape.floorAt(middle_) - startingHeight(*hands_.task().model.site, middle_));
    const double side = shape.surface ? radians(30) : shape.side;
    const Vec2 half = (high_ - low_) / 2.0 + std::max(target_.depth(), rise) / std::tan(side);
    const glm::ivec2 count(glm::max(glm::round(2.0 * half / spacing_), 1.0));
    std::vector<WorkPoint> points;
    for (int k = 0; k < count.x * count.y; ++k) {
        const Vec2 share = (2.0 * Vec2(glm::ivec2(k % count.x, k / count.x)) + 1.0) / Vec2(count) - 1.0;
        const Vec2 offset = (low_ + high_) / 2.0 + share * half, at = place(offset.x, offset.y);
        const EarthworkTarget::Spot spot = target_.at(hands_.world(), at);
        if (!spot.inShape) continue;
        const double ground = hands_.world().groundHeight(at);
        const double level = std::max({spot.level, spot.limit, target_.overServices(at)});
        const double above =
            ground < spot.level && !spot.dugForShape ? ground - spot.level : std::max(ground - level, 0.0);
        const bool inside = shape.gradeSides || distanceOutside(shape.outline, at) < -0.75 * spacing_;
        if (inside || !spot.graded || above < 0) points.push_back({at, level, above, spot.graded && inside});
    }
    return points;
}

Stands::Span Stands::spanOf(const Line& line, const std::vector<WorkPoint>& points) const {
    const double tip = hands_.arm().tipRadius(), nearest = nearestCut(hands_);
    Span span;
    for (const WorkPoint& point : points) {
        const Vec2 at = local(point.at);
        const auto nearer = [&](const Line& other) { return std::abs(other.side - at.y) < std::abs(line.side - at.y); };
        if (std::abs(point.above) < (point.graded ? kFloorAmiss : kSideAmiss)) continue;
        if (std::any_of(lines_.begin(), lines_.end(), nearer)) continue;

        // There must be room for the ramp at each end.
        const double depth = std::max(hands_.machine().position.z - point.level, 0.0);
        const double forNearest = at.x - nearest - depth / std::tan(nearRamp(target_)) - 0.3 * tip;
        if (forNearest > line.last + 0.1 * tip) continue;
        const double ramp = point.above > 0 ? std::min(point.above, depth) / std::tan(farRamp(target_)) : 0;
        const double reach = hands_.range().farthest(point.level + tip) - 0.15 * tip - (point.graded ? 0.6 * ramp : 0);
        span.forFarthest =
            std::max(span.forFarthest, at.x - std::sqrt(std::max(square(reach) - square(at.y - line.side), 0.0)));
        span.forNearest = std::min(span.forNearest, forNearest);
        span.area += sampleArea();
    }
    return span;
}

// With no edge near the tracks, and no heap under them. An even slope is neither.
bool Stands::safe(const Vec2& stand) const {
    constexpr double kUneven = 0.5;  // m
    const World& world = hands_.world();
    const double corner = trackSize(hands_).x, setBack = hands_.task().exercise.rules.limits.machineSetBack + 0.2;
    const double level = world.groundHeight(stand);
    for (int k = 0; k < 32; ++k) {
        const bool under = k % 2 == 1;
        const Vec2 offset = (under ? 0.8 * corner : corner + setBack) * facing(direction_ + k * kPi / 16);
        const double rise = world.groundHeight(stand + offset) - level,
                     opposite = world.groundHeight(stand - offset) - level;
        if (-rise - std::max(opposite, 0.0) > kUneven || (under && rise + std::min(opposite, 0.0) > kUneven))
            return false;
    }
    return true;
}

std::optional<Vec2> Stands::next() {
    const std::vector<WorkPoint> points = survey();
    Line* chosen = nullptr;
    Span span;
    for (Line& line : lines_) {
        const Span its = spanOf(line, points);
        if (its.area < 0.2 * square(hands_.bucket().width) || its.forFarthest <= span.forFarthest) continue;
        chosen = &line;
        span = its;
    }
    if (chosen == nullptr) return std::nullopt;

    // It stays where it is if that will do as well.
    const double here = local(hands_.arm().axis()).x, spare = std::max(span.forNearest - span.forFarthest, 0.0);
    const bool stays = here > span.forFarthest - 0.1 && here < span.forFarthest + std::max(spare, 0.5);
    double along = std::min(stays ? here : span.forFarthest + std::min(spare / 2, 1.0), chosen->last - 2 * kStride);
    for (int tries = 0; tries < 40 && !safe(place(along, chosen->side)); ++tries) along -= kStride;
    chosen->last = along;
    const Vec2 stand = place(along, chosen->side);
    if (!onSite(hands_.world(), stand, trackSize(hands_).x + 0.5)) return std::nullopt;
    return stand;
}

void Stands::startAgain() {
    for (Line& line : lines_) line.last = kInfinity;
}

std::optional<Vec2> Stands::spillage() const {
    const double length = 1.5 * hands_.arm().tipRadius() + target_.depth() / std::tan(nearRamp(target_));
    Vec2 moment(0);
    double volume = 0;
    for (int i = 1; i * spacing_ < length; ++i) {
        for (int j = 0; j * spacing_ <= high_.y - low_.y; ++j) {
            const Vec2 at = place(low_.x - i * spacing_, low_.y + j * spacing_);
            const double start = startingHeight(*hands_.task().model.site, at);
            const double height =
                hands_.world().groundHeight(at) - std::max(start, target_.shape().heightAt(at, start).value_or(start));
            if (height < 2 * kFloorAmiss) continue;
            volume += height * sampleArea();
            moment += height * sampleArea() * at;
        }
    }
    if (volume < 0.15 * hands_.capacity()) return std::nullopt;
    return moment / volume;
}

Vec2 placeForSpoil(const EarthworkHands& hands, const Vec2& wanted, double direction) {
    constexpr double kInTheWay = 10, kForSwinging = 0.3;  // weigh against the distance from where it is wanted
    Vec2 best = wanted;
    double least = kInfinity;
    for (int round = -27; round <= 27; ++round) {
        const double turn = round * radians(5);
        for (int out = 0; out <= 8; ++out) {
            const Vec2 at = hands.planPoint(direction + turn, (0.47 + 0.04 * out) * hands.arm().longestReach());
            double cost = glm::distance(at, wanted) + kForSwinging * std::abs(turn);
            if (cost < least) cost += kInTheWay * intrusion(hands, at, direction);
            if (cost < least) cost += 3 * kInTheWay * std::max(-hands.range().headroom(hands.over(at)), 0.0);
            if (cost >= least) continue;
            least = cost;
            best = at;
        }
    }
    return best;
}

}  // namespace berm
