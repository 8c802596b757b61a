#include "physics/world/soil_grip.hpp"

#include <algorithm>
#include <cmath>

#include "physics/multibody/joints.hpp"
#include "physics/soil/laws.hpp"

namespace berm {
namespace {

constexpr double kMargin = 0.004;         // a tip that may come this near in the step gets a contact, m
constexpr double kSkin = 0.2;             // a tip that has sunk by this share of the girth no longer bears by itself
constexpr double kTipShare = 0.25;        // of the girth squared: the footing that a bare tip stands for
constexpr double kAdhering = 0.03;        // the same, for the area over which it adheres
constexpr double kRolling = 0.05;         // the arm of the rolling resistance, over the girth
constexpr double kSliding = 1e-3;         // m/s
constexpr double kThinnestLoad = 0.01;    // in a bed, m
constexpr double kHighestHeap = 2;        // over a bed's walls, m
constexpr double kUpliftPressure = 0.95;  // Ku, the earth pressure on the plug over an anchor (Meyerhof and Adams 1968)
constexpr double kDeepPile = 3;           // a deep pile meets three times Rankine's pressure (Broms 1964)
constexpr double kWallFriction = 2.0 / 3;  // of soil on a prop, over phi
constexpr double kPloughing = 0.02;        // m/s
constexpr double kLeastBound = 1e-3;       // N or N m
constexpr int kHoldRows = 7, kRimPoints = 8;

// The soil that a prop may lie on: the terrain, or the load in a bed. Points are in its frame, whose z is up.
struct Bedding {
    const Earthworks& soil;
    const Bed* bed = nullptr;
    Pose frame;
    Vec3 size{0};  // of the bed

    BodyId body() const { return bed != nullptr ? bed->body() : kNoBody; }

    Surface surface(const Vec2& point) const {
        if (bed == nullptr) return soil.terrain().surface(point);
        if (point.x < 0 || point.x > size.x || std::abs(point.y) > size.y / 2) return {-kInfinity};
        const Surface load = bed->surface(point);
        return load.height > kThinnestLoad ? load : Surface{-kInfinity};
    }

    Material material(const Vec3& point) const {
        const Terrain& terrain = soil.terrain();
        if (bed != nullptr) return terrain.strata().loose(terrain.strata().kindAt(0));
        const Cell cell = terrain.nearest(Vec2(point));
        return point.z < terrain.height(cell) ? terrain.materialAt(cell, point.z) : terrain.surfaceMaterial(cell);
    }

    // The ramp between a trench's floor and its wall reaches through a bucket's sides, and must not be felt inside.
    bool shielded(const Vec3& point) const {
        return bed == nullptr && std::any_of(soil.tools().begin(), soil.tools().end(), [&](const Tool& tool) {
                   const ToolStance& stance = tool.stance;
                   const Vec2 plan = stance.plan(Vec2(point));
                   return std::abs(plan.y) < stance.halfWidth && plan.x > stance.rear && plan.x < stance.front &&
                          stance.placeOf({plan.x, point.z - stance.edgeHeight(plan.y)}).overTool;
               });
    }
};

// What the soil round a prop bears, in the axes of its hold: along the pull, across it and up.
struct Capacity {
    Vec3 point{0};
    Vec3 forward{0}, back{0};  // against motion along each axis, and the other way, N
    Vec3 turning{0};           // N m
};

}  // namespace

// One prop on one bedding.
class SoilGrip::Pass {
public:
    Pass(SoilGrip& grip, const Gripped& prop, const Bedding& bedding, const Vec3& gravity, std::span<const Body> bodies,
         BodySolver& solver)
        : touches_(grip.touches_),
          buried_(grip.buried_),
          prop_(prop),
          shape_(prop.shape),
          bedding_(bedding),
          bodies_(bodies),
          solver_(solver),
          gravity_(glm::length(gravity)),
          pose_(bedding.frame.inverse() * bodies[prop.body].pose),
          turn_(glm::mat3_cast(pose_.rotation)),
          axes_(Vec3(prop.pull, 0), Vec3(-prop.pull.y, prop.pull.x, 0), Vec3(0, 0, 1)),
          material_(bedding.material(pose_.position)) {
        const Quat toFrame = glm::conjugate(bedding.frame.rotation);
        const Body& body = bodies[prop.body];
        const Body carrier = bedding.bed != nullptr ? bodies[bedding.body()] : Body{};
        velocity_ = toFrame * (body.velocity - carrier.velocityAt(body.pose.position));
        spin_ = toFrame * (body.spin - carrier.spin);
        fall_ = toFrame * gravity * kStep;
    }

    // Returns the first row of the hold, or -1 if the soil is out of reach.
    int addRows(PropSeat& seat) {
        findTouches();
        keepWidestTouches();
        findBuried();
        if (touches_.empty() && buried_.empty()) return -1;
        const PropFooting footing =
            bedding_.bed != nullptr
                ? PropFooting::onLoad(shape_, material_, gravity_)
                : PropFooting::onTerrain(shape_, pose_, bedding_.soil.terrain(), gravity_, prop_.covered, seat);
        shareUnderside();
        for (const Touch& touch : touches_) {
            const double area =
                std::clamp(kTipShare * square(shape_.girth), touch.pressed, touch.pressed + touch.clear);
            const double strength = area * footing.pressureAt(-touch.gap);
            addContact(touch, strength * footing.gain());
            bearing_ += strength;
        }
        Capacity capacity = buried_.empty() ? Capacity{pose_.position} : capacityOfSoil(footing);
        bearing_ += capacity.back.z;
        capacity.back.z *= footing.gain();
        if (!touches_.empty()) capacity.turning += kRolling * shape_.girth * shape_.mass * gravity_;
        return addHold(capacity);
    }

    bool embedded() const { return !buried_.empty(); }
    bool overloaded() const { return bearing_ > 0 && bearing_ < shape_.mass * gravity_; }

private:
    Vec3 velocityAt(const Vec3& point) const { return velocity_ + glm::cross(spin_, point - pose_.position); }
    double depthOf(const Vec3& point) const { return bedding_.surface(Vec2(point)).height - point.z; }

    Row rowFor(int number, const Vec3& point, const Vec3& direction, bool turning = false) const {
        const Vec3 way = bedding_.frame.rotation * direction;
        Row row = turning ? rowAbout(prop_.body, bedding_.body(), way)
                          : rowAlong(bodies_, prop_.body, bedding_.body(), bedding_.frame.toParent(point), way);
        row.key = prop_.key(bedding_.bed != nullptr ? Gripped::Rows::bed : Gripped::Rows::terrain, number);
        row.kind = Row::Kind::velocity;
        return row;
    }

    void findTouches() {
        touches_.clear();
        if (prop_.covered) return;
        for (int k = 0; k < std::ssize(shape_.tips); ++k) {
            const PropShape::Tip& tip = shape_.tips[k];
            const Vec3 arm = turn_ * tip.centre, centre = pose_.position + arm;
            const Surface ground = bedding_.surface(Vec2(centre));
            const Vec3 normal = ground.normal();
            const double gap = (centre.z - ground.height) * normal.z - tip.radius;
            const double closing = std::max(0.0, -glm::dot(velocityAt(centre) + fall_, normal));
            if (gap > kMargin + closing * kStep || gap < -kSkin * shape_.girth) continue;
            const Vec3 point = centre - normal * tip.radius;
            if (glm::dot(point - pose_.position, normal) > 0 || bedding_.shielded(point)) continue;
            // The plane of a trench's wall goes on above the crest, where the wall does not.
            if (gap > 0 && normal.z < 0.9 && depthOf(point - normal * gap) < -0.02) continue;
            touches_.push_back({k, point, normal, gap});
        }
    }

    // Keeps the deepest, the three that span the most with it, and one that faces another way, as on a wall.
    void keepWidestTouches() {
        if (touches_.size() <= 4) return;
        auto next = touches_.begin();
        const auto keepBest = [&](const auto& score) {
            std::iter_swap(next, std::max_element(next, touches_.end(),
                                                  [&](const Touch& a, const Touch& b) { return score(a) < score(b); }));
            return *next++;
        };
        const Touch first = keepBest([](const Touch& t) { return -t.gap; });
        const Touch second = keepBest([&](const Touch& t) { return glm::distance(t.point, first.point); });
        const Vec3 across = glm::cross(first.normal, second.point - first.point);
        keepBest([&](const Touch& t) { return glm::dot(t.point, across); });
        keepBest([&](const Touch& t) { return -glm::dot(t.point, across); });
        const Touch wall = keepBest([&](const Touch& t) { return -glm::dot(t.normal, first.normal); });
        if (glm::dot(wall.normal, first.normal) < 0.9 || touches_.size() == 5) {
            touches_.resize(5);
            return;
        }
        // The deepest may lie amid the others, and leave one end with no support.
        next = touches_.begin() + 4;
        keepBest([&](const Touch& t) { return glm::distance(t.point, second.point); });
        touches_.resize(5);
    }

    Touch& nearestTouch(const Vec3& point) {
        return *std::min_element(touches_.begin(), touches_.end(), [&](const Touch& a, const Touch& b) {
            return glm::dot(a.point - point, a.point - point) < glm::dot(b.point - point, b.point - point);
        });
    }

    // Each patch bears once: through the touch nearest to it, or through the hold if it lies deeper than touches do.
    void shareUnderside() {
        if (touches_.empty()) return;
        auto buried = buried_.begin();
        for (const SurfacePoint& local : shape_.patches) {
            const Vec3 point = pose_.position + turn_ * local.point;
            Touch& touch = nearestTouch(point);
            const double area = local.area * std::max(-glm::dot(turn_ * local.normal, touch.normal), 0.0);
            if (buried == buried_.end() || buried->local != &local) {
                touch.clear += area;
                continue;
            }
            buried->onTip = buried->depth < kSkin * shape_.girth;
            if (buried->onTip) touch.pressed += area;
            ++buried;
        }
    }

    void addContact(const Touch& touch, double strength) {
        const int number = kHoldRows + 3 * touch.tip;
        const Material soil = bedding_.material(touch.point + Vec3(0, 0, shape_.girth));
        const double footing = square(shape_.girth);
        Row normal = rowFor(number, touch.point, touch.normal);
        normal.speed = -std::max(touch.gap, 0.0) / kStep;
        normal.lower = 0;
        normal.upper = strength + 1;
        const int support = solver_.add(normal);

        // The two friction rows have separate bounds, so the first lies along the slip, or downhill if there is none.
        const auto flat = [&](const Vec3& v) { return v - touch.normal * glm::dot(v, touch.normal); };
        const Vec3 slip = flat(velocityAt(touch.point)), downhill = flat(fall_);
        const double speed = glm::length(slip);
        Vec3 along = glm::length(downhill) > 1e-6 ? glm::normalize(downhill) : squareTo(touch.normal);
        if (speed > kSliding) along = slip / speed;
        for (const int k : {1, 2}) {
            Row row = rowFor(number + k, touch.point, k == 1 ? along : glm::cross(touch.normal, along));
            row.normalRow = support;
            row.friction = soil.friction;
            row.upper = touch.gap < kMargin ? kAdhering * footing * soil.cohesion : 0;
            // Coulomb's law, linearised about the slip, resists a small sideways speed w by only mu N w / speed.
            const double grip =
                soil.friction * shape_.mass * gravity_ / static_cast<double>(touches_.size()) + row.upper;
            if (k == 2 && speed > kSliding) row.compliance = speed / std::max(grip, 1e-3);
            solver_.add(row);
        }
    }

    void findBuried() {
        buried_.clear();
        for (const SurfacePoint& local : shape_.patches) {
            const SurfacePoint patch{pose_.position + turn_ * local.point, turn_ * local.normal, local.area};
            const double depth = depthOf(patch.point);
            if (depth <= kMargin || bedding_.shielded(patch.point)) continue;
            // Where the ground falls away ahead of it, as at a trench, there is less to push.
            const double ahead =
                std::clamp(depthOf(patch.point + Vec3(Vec2(patch.normal) * (depth / 2), 0)), 0.0, depth);
            const double spread = std::min(1 + ahead / shape_.girth, kDeepPile);
            buried_.push_back({&local, patch, depth, spread * passivePressure(material_, 2 * ahead, gravity_)});
        }
    }

    // The shear on the upright sides of the plug of soil over the prop's girth: P (c H + Ku rho g H^2 tan(phi) / 2).
    double plugShear() const {
        double shear = 0;
        for (int k = 0; k < kRimPoints; ++k) {
            const double angle = 2 * kPi * (k + 0.5) / kRimPoints;
            const Vec3 out(std::cos(angle), std::sin(angle), 0);
            const Vec3 arm = turn_ * farthestPoint(*shape_.solid, out * turn_);
            const double depth = std::max(depthOf(pose_.position + Vec3(Vec2(arm), 0)), 0.0);
            // A convex outline's length is 2 pi times its mean support (Cauchy 1841).
            const double length = 2 * kPi / kRimPoints * glm::dot(arm, out);
            shear +=
                length * depth *
                (material_.cohesion + kUpliftPressure * material_.density * gravity_ * depth * material_.friction / 2);
        }
        return shear;
    }

    Capacity capacityOfSoil(const PropFooting& footing) const {
        Capacity capacity;
        double weights = 1e-12;
        for (const Buried& buried : buried_) {
            capacity.point += (buried.patch.point - pose_.position) * buried.patch.area;
            weights += buried.patch.area;
        }
        capacity.point = pose_.position + capacity.point / weights;

        const double unitWeight = material_.density * gravity_, friction = material_.friction;
        double floor = 0, floorVolume = 0;  // the area on which the hold bears, and that times its depth
        double roof = 0;                    // its buried area, seen from above
        for (const auto& [local, patch, depth, pressure, onTip] : buried_) {
            const Vec3 normal = patch.normal * axes_, arm = (patch.point - capacity.point) * axes_;
            const double overburden = unitWeight * depth;
            capacity.forward += patch.area * glm::max(normal, 0.0) * Vec3(pressure, pressure, overburden);
            capacity.back += patch.area * glm::max(-normal, 0.0) * Vec3(pressure, pressure, 0);
            const double under = onTip ? 0 : patch.area * std::max(-normal.z, 0.0);
            floor += under;
            floorVolume += under * depth;
            roof += patch.area * std::max(normal.z, 0.0);

            // As it turns, soil shears along its faces, and half of them push soil aside.
            const double shear = material_.cohesion + overburden * friction;
            const Vec3 radii = glm::sqrt(glm::max(glm::dot(arm, arm) - arm * arm, 0.0));
            capacity.turning += patch.area * (shear * radii + pressure / 2 * glm::abs(glm::cross(arm, normal)));
        }
        if (floor > 0) capacity.back.z = floor * footing.pressureAt(floorVolume / floor);
        // Deep down, the soil flows round it before the plug would lift.
        const double deep = roof * cavityPressure(material_, unitWeight * std::max(depthOf(pose_.position), 0.0));
        capacity.forward.z = std::min(capacity.forward.z + plugShear(), std::max(deep, capacity.forward.z));
        return capacity;
    }

    // Near the surface the soil that a prop ploughs rises as a wedge, and its friction takes the prop up too.
    double ploughingLift() const {
        if (glm::dot(velocity_, axes_[0]) < kPloughing) return 0;
        const double shallow = std::clamp(2 - depthOf(pose_.position) / shape_.girth, 0.0, 1.0);
        return shallow * std::tan(kWallFriction * material_.frictionAngle());
    }

    // Each row has bounds of its own, but soil that yields one way has no strength left for the others. The limit
    // surface is an ellipsoid (Goyal, Ruina and Papadopoulos 1991), on which a bound F meets a speed v with F^2 v / D,
    // where D is the root of the sum of the squares of each F v.
    int addHold(const Capacity& capacity) {
        const Vec3 velocity = velocityAt(capacity.point) * axes_, spin = spin_ * axes_;
        const Vec3 moving = glm::max(velocity * capacity.forward, -velocity * capacity.back);
        const Vec3 turning = spin * capacity.turning;
        const double squares = glm::dot(moving, moving) + glm::dot(turning, turning);
        const bool yielding = glm::length(velocity) + glm::length(spin) * shape_.girth > kPloughing && !buried_.empty();
        const auto add = [&](Row row, double forward, double back, double ownPower) {
            row.lower = -forward - kLeastBound;
            row.upper = back + kLeastBound;
            if (yielding)
                row.compliance =
                    std::sqrt(std::max(squares - square(ownPower), 0.0)) / square(std::max(forward, back) + 1);
            solver_.add(row);
        };

        const int first = solver_.rowCount();
        if (!buried_.empty()) {
            const Vec3& at = capacity.point;
            const Vec3 ahead = glm::normalize(axes_[0] - ploughingLift() * axes_[2]);
            add(rowFor(0, at, ahead), capacity.forward.x, capacity.back.x, moving.x);
            add(rowFor(1, at, axes_[1]), capacity.forward.y, capacity.back.y, moving.y);
            add(rowFor(2, at, axes_[2]), capacity.forward.z, 0, moving.z);
            add(rowFor(3, at, axes_[2]), 0, capacity.back.z, moving.z);
        }
        for (int axis = 0; axis < 3; ++axis) {
            const double most = capacity.turning[axis];
            add(rowFor(4 + axis, capacity.point, axes_[axis], true), most, most, turning[axis]);
        }
        return first;
    }

    std::vector<Touch>& touches_;
    std::vector<Buried>& buried_;
    const Gripped& prop_;
    const PropShape& shape_;
    const Bedding& bedding_;
    std::span<const Body> bodies_;
    BodySolver& solver_;
    double gravity_;

    // In the bedding's frame.
    Pose pose_;
    Mat3 turn_, axes_;  // of the prop, and of its hold
    Material material_;
    Vec3 velocity_{0}, spin_{0}, fall_{0};
    double bearing_ = 0;  // what the soil bears at rest, N
};

SoilGrip::Result SoilGrip::addRows(const Gripped& prop, PropSeat& seat, const Model& model, const Earthworks& soil,
                                   std::span<const Body> bodies, BodySolver& solver) {
    Result result;
    const double reach = prop.shape.solid->reach;
    const Vec3& gravity = model.gravity;
    for (std::size_t k = 0; k < soil.beds().all().size(); ++k) {
        const Bed& bed = soil.beds().all()[k];
        const Bedding load{soil, &bed, bed.read(bodies).pose, model.bed(k).size};
        const Vec3 at = load.frame.toLocal(bodies[prop.body].pose.position);
        if (at.x < -reach || at.x > load.size.x || std::abs(at.y) > load.size.y / 2) continue;
        if (at.z < 0 || at.z > load.size.z + kHighestHeap + reach || result.inBed) continue;
        result.inBed = Pass(*this, prop, load, gravity, bodies, solver).addRows(seat) >= 0;
    }
    const Bedding terrain{soil};
    Pass pass(*this, prop, terrain, gravity, bodies, solver);
    const int hold = pass.addRows(seat);
    result.sinking = pass.overloaded();
    if (pass.embedded()) result.sideRow = hold;
    return result;
}

}  // namespace berm
