#include "render/sky/scenery.hpp"

#include <algorithm>
#include <cmath>

#include "render/common/daylight.hpp"
#include "render/ground/ground_photo.hpp"
#include "render/sky/scenery_meshes.hpp"
#include "render/sky/site_bounds.hpp"

namespace berm::render {
namespace {

// An instance's position.w is its size, and a.xyz stretch it; a.w is its rise for each metre along x.
constexpr Technique kScenery{.vertex = "scenery.vert", .fragment = "scenery.frag", .order = 50};
constexpr Technique kWire{
    .vertex = "scenery.vert", .fragment = "wire.frag", .layer = Layer::blended, .order = -9, .twoSided = true};

constexpr double kFenceGap = 1.2, kTowerGap = 3.2;  // from the rim, m
constexpr double kSmallSite = 26;                   // one no longer than this has low barriers for a fence, m
constexpr double kYardWidth = 30;                   // what stands farther from the rim is next door, m
constexpr double kTowerSpacing = 50;                // m
constexpr double kTowerThrow = 27;                  // how far off a tower aims, m
constexpr double kNearestHills = 1100;              // beyond the site's corners, m
const glm::vec3 kTowerColour(1.0, 0.93, 0.8);

std::shared_ptr<const Mesh> shared(Mesh mesh) {
    return std::make_shared<const Mesh>(std::move(mesh));
}

bool isSmall(const Vec2& extent) {
    return std::max(extent.x, extent.y) <= kSmallSite;
}

Quat turnedTo(const Vec2& along, double more = 0) {
    return glm::angleAxis(std::atan2(along.y, along.x) + more, Vec3(0, 0, 1));
}

Instance placed(const FramePlan& plan, const Pose& pose, double size) {
    Instance instance = plan.place(pose);
    instance.position.w = static_cast<float>(size);
    instance.a = {1, 1, 1, 0};
    return instance;
}

// Huts, vans and houses stand level, and on a hillside would hang in the air.
bool hasFooting(const GroundImage& ground, const Vec2& middle, double radius) {
    constexpr double kMostDrop = 0.5;  // m
    const double level = ground.roughStartHeight(middle);
    for (const Vec2& way : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)}) {
        if (std::abs(ground.roughStartHeight(middle + radius * way) - level) > kMostDrop) return false;
    }
    return true;
}

// Which of `count` points, `spacing` apart from 0, are within `range` of `distance`: the first, and one past the last.
std::pair<int, int> within(double distance, double range, double spacing, int count) {
    const auto index = [&](double at) {
        return static_cast<int>(std::clamp(std::ceil(at / spacing), 0.0, 1.0 * count));
    };
    return {index(distance - range), index(distance + range)};
}

}  // namespace

Scenery::Scenery(const Setting& setting)
    : ground_(setting.ground),
      rich_(setting.settings.rich),
      extent_(ground_.site().extent()),
      sides_(sidesOf(ground_.site())),
      panel_(shared(fencePanel(false))),
      banner_(shared(fencePanel(true))),
      wire_(shared(fenceWire())),
      foot_(shared(fenceFoot())),
      barriers_(shared(barriers())),
      tower_(shared(lightTower())),
      crown_(shared(crown())),
      hills_(shared(hills(static_cast<float>(glm::length(extent_) / 2 + kNearestHills), rich_))),
      fixtures_(furnish(*setting.model)),
      greenery_(setting, clearings()) {}

// North, east, south and west.
std::vector<Scenery::Side> Scenery::sidesOf(const Site& site) {
    const Vec2 extent = site.extent();
    return {{{0, extent.y}, {1, 0}, extent.x},
            {extent, {0, -1}, extent.y},
            {{extent.x, 0}, {-1, 0}, extent.x},
            {{0, 0}, {0, 1}, extent.y}};
}

std::vector<Scenery::Fixture> Scenery::furnish(const Model& model) const {
    // Each side's things are laid out from the point abreast of the first machine.
    const Vec2 work = model.machines.empty() ? extent_ / 2.0 : model.machines.front().at;
    std::vector<Fixture> fixtures;
    const auto add = [&](int side, const Vec2& at, double turn, const std::shared_ptr<const Mesh>& mesh) {
        const Side& rim = sides_.at(side);
        const Vec2 point = rim.at(glm::dot(work - rim.start, rim.along) + at.x, at.y + (isSmall(extent_) ? 7 : 0));
        Fixture fixture{mesh, {{point, 0}, turnedTo(rim.along, radians(turn))}};
        for (const Vertex& vertex : mesh->vertices) {
            fixture.radius = std::max<double>(fixture.radius, glm::length(glm::vec2(vertex.position)));
            fixture.height = std::max<double>(fixture.height, vertex.position.z);
        }
        // A site that has a photo is a real place, and is given no made-up neighbours.
        if (ground_.site().photo && at.y > kYardWidth) return;
        if (photoShows(ground_.site(), point, fixture.radius) || !hasFooting(ground_, point, fixture.radius)) return;
        // Near a corner, two sides' things may want the same ground.
        const auto clashes = [&](const Fixture& other) {
            return other.side != side &&
                   glm::distance(Vec2(other.pose.position), point) < other.radius + fixture.radius;
        };
        fixture.side = side;
        if (std::none_of(fixtures.begin(), fixtures.end(), clashes)) fixtures.push_back(std::move(fixture));
    };
    const auto pipes = shared(pipeStack(rich_)), bricks = shared(brickPallets()), bin = shared(skip());
    const auto rust = shared(container({0.26, 0.05, 0.025})), green = shared(container({0.025, 0.13, 0.08}));
    const auto row = shared(houses(rich_)), works = shared(van());
    add(0, {-17, 14}, 0, shared(siteOffices()));
    add(0, {-30, 7}, 20, works);
    add(0, {-1, 8}, -8, rust);
    add(0, {7, 6}, 15, pipes);
    add(0, {14, 7}, 0, bricks);
    add(0, {-38, 6}, -10, bin);
    add(0, {-125, 75}, 18, shared(concreteFrame(rich_)));
    add(0, {-108, 96}, 200, shared(towerCrane(rich_)));
    add(1, {-9, 8}, 5, green);
    add(1, {2, 6}, -20, pipes);
    add(1, {10, 6.5}, 0, bin);
    add(1, {-24, 62}, 10, row);
    add(2, {6, 7}, 0, bricks);
    add(2, {-10, 8}, 170, works);
    add(2, {25, 75}, -8, row);
    add(3, {4, 8}, 0, green);
    add(3, {13, 6}, 10, bricks);
    return fixtures;
}

std::vector<Clearing> Scenery::clearings() const {
    std::vector<Clearing> all;
    all.reserve(fixtures_.size());
    for (const Fixture& fixture : fixtures_) all.push_back({Vec2(fixture.pose.position), fixture.radius + 8});
    return all;
}

void Scenery::planFixture(const Fixture& fixture, FramePlan& plan) const {
    const Vec3 foot = onGround(Vec2(fixture.pose.position), plan);
    const double size = outOfTheWay(plan.origin, foot, fixture.radius, fixture.height, extent_);
    if (size <= 0 || glm::distance(foot, plan.origin) > (rich_ ? 300 : 35) * fixture.height) return;
    plan.draws.push_back({.technique = &kScenery,
                          .mesh = fixture.mesh,
                          .instance = placed(plan, {foot, fixture.pose.rotation}, size),
                          .shown = rich_ ? kEverywhere : kSeen});
}

void Scenery::planFence(const Side& side, FramePlan& plan) const {
    const bool low = isSmall(extent_);
    const double length = side.length + 2 * kFenceGap, range = rich_ ? 260 : 80;
    const int count = std::max(1, static_cast<int>(std::lround(length / kPanelLength)));
    const double spacing = length / count, height = low ? kBarrierHeight : kPanelHeight;
    const unsigned shown = rich_ ? kEverywhere : kSeen;
    const Frustum seen = plan.seen();
    Draw panels{&kScenery, low ? barriers_ : panel_}, banners{&kScenery, banner_}, feet{&kScenery, foot_},
        wires{&kWire, wire_};

    const auto [first, end] = within(glm::dot(Vec2(plan.origin) - side.start, side.along), range, spacing, count);
    for (int k = first; k < end; ++k) {
        const Vec3 from = onGround(side.at(k * spacing - kFenceGap, kFenceGap), plan);
        const double fade = 1 - glm::smoothstep(0.9 * range, range, glm::distance(from, plan.origin));
        if (fade <= 0 || !seen.touches(from - 3 * spacing, from + 3 * spacing)) continue;
        const Vec3 to = onGround(side.at((k + 1) * spacing - kFenceGap, kFenceGap), plan);
        Instance instance = placed(plan, {from, turnedTo(side.along)}, 1);

        // Where it would hide the site it sinks away, and its feet are left to mark the rim.
        const double stands = fade * outOfTheWay(plan.origin, (from + to) / 2.0, 0, height, extent_);
        if (!low) feet.instances.push_back(instance);
        if (stands <= 0) continue;
        instance.a = {spacing / kPanelLength, 1, stands, (to.z - from.z) / spacing};
        const bool banner = !low && k % 5 < 2;
        (banner ? banners : panels).instances.push_back(instance);
        if (rich_ && !low && !banner) wires.instances.push_back(instance);
    }
    for (Draw* draw : {&panels, &banners, &feet, &wires}) {
        draw->shown = shown;
        if (!draw->instances.empty()) plan.draws.push_back(std::move(*draw));
    }
}

void Scenery::planTowers(const Side& side, bool lit, FramePlan& plan) const {
    if (!lit && isSmall(extent_)) return;  // their shadows would cross it
    const double length = side.length + 2 * kTowerGap;
    const int count = std::max(1, static_cast<int>(std::lround(length / kTowerSpacing - 0.2)));
    const auto [first, end] = within(glm::dot(Vec2(plan.origin) - side.start, side.along), 300, length / count, count);
    for (int k = first; k < end; ++k) {
        const Vec3 foot = onGround(side.at(k * length / count - kTowerGap, kTowerGap), plan);
        if (glm::distance(Vec2(foot), Vec2(plan.origin)) > 300) continue;
        const Vec2 inset = glm::min(extent_ / 2.0, kTowerThrow);
        const Vec2 inward = glm::clamp(Vec2(foot), inset, extent_ - inset) - Vec2(foot),
                   facing = glm::normalize(inward);
        planFixture({tower_, {foot, turnedTo(facing, kPi / 2)}, 1.5, kTowerHeight}, plan);
        if (!lit) continue;

        // It gives about the same light where it aims, however far off that is.
        const Vec3 head = foot + Vec3(0.3 * facing, kTowerHeight);
        const Vec3 beam(facing * std::min(glm::length(inward), kTowerThrow), -kTowerHeight);
        const auto strength = static_cast<float>(std::pow(glm::length(beam), 3) / 3000);
        plan.lamps.push_back({head - plan.origin, glm::normalize(beam), strength * kTowerColour, 0.7F});
    }
}

void Scenery::plan(const Moment& moment, FramePlan& plan) {
    for (const Side& side : sides_) {
        planFence(side, plan);
        planTowers(side, lampsLit(moment.shot.weather) && darkness(moment.shot.weather) > 0.3, plan);
    }
    for (const Fixture& fixture : fixtures_) planFixture(fixture, plan);

    std::vector<Instance> crowns = greenery_.plan(moment, plan);
    if (!crowns.empty()) {
        plan.draws.push_back(
            {.technique = &kScenery, .mesh = crown_, .instances = std::move(crowns), .shown = kShadows});
    }

    const double level = ground_.roughStartHeight(extent_ / 2.0 + Vec2(glm::length(extent_) / 2 + kNearestHills, 0));
    plan.draws.push_back({.technique = &kScenery,
                          .mesh = hills_,
                          .instance = placed(plan, {{extent_ / 2.0, level}}, 1),
                          .shown = kSeen});
}

}  // namespace berm::render
