#include "app/scenario/prop_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "app/scenario/terrain_reader.hpp"
#include "app/site/esri_grid.hpp"
#include "physics/core/hash.hpp"
#include "physics/world/prop_shape.hpp"
#include "physics/world/prop_solids.hpp"

namespace berm {
namespace {

constexpr Range kCoordinates{-kFarthestCoordinate, kFarthestCoordinate, "m"};
constexpr Range kAngles{-36000, 36000, "degrees"};
constexpr Range kSizes{0.05, 20, "m"}, kRockSizes{0.1, 5, "m"}, kDepths{0, 200, "m"};
constexpr Range kDensities{10, 25000, "kg/m^3"};
constexpr double kStone = 2650, kConcrete = 2400;  // kg/m^3
constexpr double kLeastMass = 0.1;                 // kg
constexpr int kMostSeed = 1'000'000'000;
constexpr int kRockShapes = 16;       // that one scatter has, each in many sizes
constexpr int kTries = 200;           // to find a free place for a scattered prop
constexpr double kMachineRoom = 3.5;  // round where a machine starts, m

Solid readRock(const JsonValue& rock, std::uint32_t seed) {
    return rockSolid(rock.isList() ? rock.vec3(kRockSizes) : rock.number(kRockSizes) * rockProportions(seed), seed);
}

Solid readPipe(const JsonValue& pipe, PropShape::Look& look) {
    pipe.allowKeys({"length", "diameter", "wall"});
    const double diameter = pipe["diameter"].number({0.1, 5, "m"});
    const double wall = pipe.numberOr("wall", {0.005, 0.4 * diameter, "m"}, diameter / 10);
    look.bore = 1 - 2 * wall / diameter;
    return pipeSolid(pipe["length"].number({0.1, 20, "m"}), diameter, wall);
}

Solid readPieces(const JsonValue& list) {
    std::vector<Convex> pieces;
    for (const JsonValue& piece : list.items(1, 32)) pieces.push_back(readPiece(piece));
    Solid solid(std::move(pieces));
    const Vec3 size = solid.high - solid.low;
    if (std::max({size.x, size.y, size.z}) < kSizes.low)
        list.fail(fmt::format("must make a solid that is at least {} m long", kSizes.low));
    return solid;
}

Vec3 stoneColour(std::uint32_t seed) {
    return glm::mix(Vec3(0.5, 0.5, 0.51), Vec3(0.6, 0.55, 0.49), scatter(seed)) * (0.85 + 0.3 * scatter(~seed));
}

PropShape readShape(const JsonValue& entry, std::uint32_t seed) {
    const auto rock = entry.find("rock"), pipe = entry.find("pipe"), barrier = entry.find("barrier");
    const auto pieces = entry.find("pieces"), mass = entry.find("mass");
    if ((rock ? 1 : 0) + (pipe ? 1 : 0) + (barrier ? 1 : 0) + (pieces ? 1 : 0) != 1)
        entry.fail("must have one of rock, pipe, barrier or pieces");
    if (mass && entry.find("density")) mass->fail("cannot be given with density; give one of them");

    PropShape::Look look{.colour = rock ? stoneColour(seed) : Vec3(0.7, 0.69, 0.66), .stone = rock.has_value()};
    if (const auto colour = entry.find("colour")) look.colour = colour->vec3({0, 1, ""});
    Solid solid;
    if (rock) solid = readRock(*rock, seed);
    if (pipe) solid = readPipe(*pipe, look);
    if (barrier) solid = barrierSolid(barrier->number({0.5, 20, "m"}));
    if (pieces) solid = readPieces(*pieces);

    PropShape shape(solid, entry.numberOr("density", kDensities, rock ? kStone : kConcrete));
    if (!(shape.volume > 0)) entry.fail("is too thin to have a volume; make its pieces thicker");
    if (mass) shape.setMass(mass->number({kDensities.low * shape.volume, kDensities.high * shape.volume, "kg"}));
    if (shape.mass < kLeastMass)
        entry.fail(fmt::format("weighs {:.3g} kg; a prop must weigh {} kg or more", shape.mass, kLeastMass));
    shape.friction = entry.numberOr("friction", {0, 2, ""}, shape.friction);
    shape.look = look;
    return shape;
}

// How far a prop reaches from its centre along a direction of the world.
double extentOf(const Prop& prop, const Vec3& direction) {
    const Vec3 local = glm::conjugate(prop.turn) * direction;
    return glm::dot(farthestPoint(*prop.shape->solid, local), local);
}

bool withinRim(const Prop& prop, const Site& site) {
    const Vec2 low = prop.at - Vec2(extentOf(prop, {-1, 0, 0}), extentOf(prop, {0, -1, 0}));
    const Vec2 high = prop.at + Vec2(extentOf(prop, {1, 0, 0}), extentOf(prop, {0, 1, 0}));
    return low.x >= 0 && low.y >= 0 && high.x <= site.extent().x && high.y <= site.extent().y;
}

// Of the centre of a prop that is within the rim.
double heightOf(const Prop& prop, const Site& site) {
    const glm::ivec2 sample(glm::round(prop.at / site.cell));
    return site.height(sample.x, sample.y) + (prop.depth ? -*prop.depth : extentOf(prop, {0, 0, -1}) + prop.drop);
}

bool aboveRock(const Prop& prop, const Site& site) {
    return !prop.depth || heightOf(prop, site) - extentOf(prop, {0, 0, -1}) >= site.rock;
}

Quat readTurn(const JsonValue& entry) {
    const auto angle = [&](std::string_view key) { return radians(entry.numberOr(key, kAngles, 0)); };
    return Quat(Vec3(angle("roll_deg"), -angle("pitch_deg"), angle("heading_deg")));
}

Prop readOne(const JsonValue& entry, std::uint32_t seed, const Model& model) {
    Prop prop{.shape = std::make_shared<const PropShape>(readShape(entry, seed)),
              .at = entry["at"].vec2(kCoordinates) - Vec2(model.origin),
              .turn = readTurn(entry),
              .drop = entry.numberOr("drop", {0, 20, "m"}, 0)};
    if (const auto depth = entry.find("depth")) {
        if (entry.find("drop")) depth->fail("cannot be given with drop; give one of them");
        prop.depth = depth->number(kDepths);
    }
    if (!withinRim(prop, *model.site))
        entry["at"].mustBe("such that the whole prop is on the terrain, which covers " + describeBounds(model));
    if (!aboveRock(prop, *model.site))
        entry["depth"].mustBe("such that the whole prop is above the rock, which terrain.depth places");
    return prop;
}

bool hasRoom(const Prop& prop, const Model& model) {
    const Site& site = *model.site;
    if (!withinRim(prop, site) || !aboveRock(prop, site)) return false;
    const double reach = prop.shape->solid->reach;
    const Vec3 centre(prop.at, heightOf(prop, site));
    const auto overlaps = [&](const Prop& other) {
        const double apart = reach + other.shape->solid->reach;
        return glm::distance(prop.at, other.at) < apart &&
               glm::distance(centre, Vec3(other.at, heightOf(other, site))) < apart;
    };
    const auto underMachine = [&](const PlacedMachine& machine) {
        return prop.depth.value_or(0) < reach && glm::distance(prop.at, machine.at) < kMachineRoom + reach;
    };
    return std::none_of(model.props.begin(), model.props.end(), overlaps) &&
           std::none_of(model.machines.begin(), model.machines.end(), underMachine);
}

Vec2 readSpan(const JsonValue& value, const Range& range) {
    const Vec2 span = value.vec2(range);
    if (span.x > span.y) value.mustBe("[least, most]");
    return span;
}

struct Scatter {
    int count = 0;
    Vec2 low{0}, high{0};
    std::optional<Vec2> depths;
    Vec2 scales{1};
};

Scatter readScatter(const JsonValue& value, const Model& model) {
    value.allowKeys({"count", "region", "depth", "scale"});
    const std::vector<double> region = value["region"].numbers(4, kCoordinates);
    Scatter result{.count = value["count"].integer(1, kMostProps),
                   .low = Vec2(region[0], region[1]) - Vec2(model.origin),
                   .high = Vec2(region[2], region[3]) - Vec2(model.origin)};
    const Vec2 extent = model.site->extent() + 1e-6;
    if (result.low.x > result.high.x || result.low.y > result.high.y || std::min(result.low.x, result.low.y) < -1e-6 ||
        result.high.x > extent.x || result.high.y > extent.y) {
        value["region"].mustBe("[west, south, east, north] on the terrain, which covers " + describeBounds(model));
    }
    if (const auto depth = value.find("depth")) result.depths = readSpan(*depth, kDepths);
    if (const auto scale = value.find("scale")) result.scales = readSpan(*scale, {0.25, 4, ""});
    return result;
}

void scatterProps(const JsonValue& entry, const Scatter& spread, std::uint32_t seed, Model& model) {
    for (const std::string_view key : {"at", "depth", "drop", "heading_deg", "pitch_deg", "roll_deg"}) {
        if (const auto value = entry.find(key)) value->fail("cannot be given with scatter, which places each prop");
    }
    std::vector<PropShape> shapes;
    for (int k = 0; k < (entry.find("rock") ? std::min(kRockShapes, spread.count) : 1); ++k)
        shapes.push_back(readShape(entry, seed * kRockShapes + k));

    std::uint64_t key = std::uint64_t{seed} << 32U;
    const auto dice = [&] { return scatter(key++); };
    for (int k = 0; k < spread.count; ++k) {
        const double scale = glm::mix(spread.scales.x, spread.scales.y, dice());
        Prop prop{std::make_shared<const PropShape>(shapes[k % shapes.size()].scaled(scale))};
        int tries = 0;
        do {
            if (++tries > kTries) {
                entry["scatter"].fail(
                    fmt::format("has room for only {} of its {} props; give a larger region, a wider "
                                "range of depths or a smaller count",
                                k, spread.count));
            }
            prop.at = glm::mix(spread.low, spread.high, Vec2{dice(), dice()});
            const Vec3 angles = 2 * kPi * Vec3{dice(), dice(), dice()};
            prop.turn = Quat(spread.depths ? angles : Vec3(0, 0, angles.z));
            if (spread.depths) prop.depth = glm::mix(spread.depths->x, spread.depths->y, dice());
        } while (!hasRoom(prop, model));
        model.props.push_back(prop);
    }
}

}  // namespace

Convex readPiece(const JsonValue& piece) {
    piece.allowKeys({"corners", "box", "at", "radius"});
    const auto corners = piece.find("corners"), box = piece.find("box");
    if (corners.has_value() == box.has_value()) piece.fail("must have one of corners or box");
    const double radius = piece.numberOr("radius", {0.001, 5, "m"}, 0.01);
    const auto at = piece.find("at");
    const Pose pose{at ? at->vec3({-10, 10, "m"}) : Vec3(0)};
    if (box) return roundedBox(box->vec3({0.005, 20, "m"}), radius, pose);
    std::vector<Vec3> points;
    for (const JsonValue& corner : corners->items(1, 64)) points.push_back(pose.toParent(corner.vec3({-10, 10, "m"})));
    return convexHull(points, radius);
}

void readProps(const JsonValue& entry, Model& model) {
    entry.allowKeys({"rock", "pipe", "barrier", "pieces", "seed", "density", "mass", "friction", "colour", "at",
                     "heading_deg", "pitch_deg", "roll_deg", "depth", "drop", "scatter"});
    const auto seed =
        static_cast<std::uint32_t>(entry.integerOr("seed", 0, kMostSeed, static_cast<int>(model.props.size())));
    const auto given = entry.find("scatter");
    const Scatter spread = given ? readScatter(*given, model) : Scatter{.count = 1};
    if (const std::size_t count = model.props.size() + spread.count; count > kMostProps)
        entry.fail(fmt::format("makes {} props in all; a scenario may have up to {}", count, kMostProps));
    if (given) return scatterProps(entry, spread, seed, model);
    model.props.push_back(readOne(entry, seed, model));
}

}  // namespace berm
