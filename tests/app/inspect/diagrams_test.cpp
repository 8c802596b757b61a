// The diagrams are measured from their meshes, as a reader would measure them with the legend and a ruler.
#include <gtest/gtest.h>

#include <algorithm>

#include "physics/earthmoving/particle_sizes.hpp"
#include "physics/machine/machine_model.hpp"
#include "render/common/overlay_colours.hpp"
#include "render/inspection/section_face.hpp"
#include "render/inspection/zone_overlay.hpp"
#include "render/photographer.hpp"
#include "render/scene.hpp"
#include "tests/app/inspect/bench.hpp"

namespace berm::render {
namespace {

const Camera kFromSouth{.eye = {4, -3, 0.5}, .forward = {0, 1, 0}, .subject = {4, 3, 0}};

std::vector<Vertex> drawn(const World& world, Overlay overlay, const glm::vec4& colour) {
    Pen pen(kFromSouth, 100'000);
    drawZones(pen, world.zones(), Overlays::bare().set(overlay), world.model().soil.looseDensity());
    std::vector<Vertex> vertices = pen.finish().vertices;
    std::erase_if(vertices, [&](const Vertex& vertex) { return vertex.surface != colour; });
    return vertices;
}

// An arrow is four strokes, of which the first is its shaft, and a triangle whose second corner is the tip. The head
// is at most half of it, and the shaft's round ends reach equally far beyond the tail and the neck.
Vec3 sumOfArrows(const std::vector<Vertex>& vertices) {
    Vec3 sum(0);
    for (std::size_t k = 0; k < vertices.size(); k += 19) {
        const auto at = [&](std::size_t offset) { return Vec3(vertices.at(k + offset).position); };
        const Vec3 end = (at(0) + at(3)) / 2.0, tip = at(17);
        const Vec3 span = tip - end - glm::normalize(tip - end) * glm::distance(at(0), at(3)) / 2.0;
        sum += span * glm::length(span) * kMetreOfForce;
    }
    return sum;
}

TEST(Diagrams, TheArrowsOnAToolSumToItsForce) {
    World world(bin().scenario.model, 1);
    runUntil(world, 2);
    const Vec3 force = world.readings().tools[0].force;
    ASSERT_GT(glm::length(force), 2000);
    // Arrows of a few tens of newtons are too short to draw.
    EXPECT_LT(glm::distance(sumOfArrows(drawn(world, Overlay::forces, kToolForce)), force), 0.02 * glm::length(force));
    EXPECT_TRUE(drawn(world, Overlay::wedges, kToolForce).empty());
}

TEST(Diagrams, TheArrowsUnderTracksTyresAndBlocksSumToTheirWeight) {
    for (const std::string things :
         {R"("machines": [{"model": "excavator", "at": [4, 4]}])", R"("machines": [{"model": "loader", "at": [5, 4]}])",
          R"("blocks": [{"size": [1, 1, 1], "mass": 900, "at": [4, 4]}])"}) {
        World world(bin(things).scenario.model, 1);
        const Model& model = world.model();
        const double weight = kGravity * (model.blocks.empty() ? model.machines[0].model->mass() : 900);
        runUntil(world, 2);
        Vec3 sum(0);
        for (int step = 0; step < 30; ++step, world.step({}))
            sum += sumOfArrows(drawn(world, Overlay::forces, kSoleForce));
        EXPECT_LT(glm::distance(sum / 30.0, Vec3(0, 0, weight)), 0.03 * weight) << things;  // it still rocks a little
    }
}

TEST(Diagrams, ABlockOnAnotherShowsItsWeight) {
    World world(bin(R"("blocks": [{"size": [2, 2, 0.5], "mass": 900, "at": [4, 4]},
                                  {"size": [1, 1, 0.5], "mass": 400, "at": [4, 4], "drop": 0.51}])")
                    .scenario.model,
                1);
    runUntil(world, 1.5);
    EXPECT_NEAR(std::abs(sumOfArrows(drawn(world, Overlay::forces, kSolidForce)).z), 400 * kGravity, 40);
}

TEST(Diagrams, TheFluidizedMassThatIsDrawnIsWhatTheGroundHasLostAndParticlesDoNotHold) {
    World world(bin().scenario.model, 1);
    const double density = world.model().soil.looseDensity();
    const auto ball = [](double radius) { return 4 * kPi / 3 * radius * radius * radius; };
    double most = 0;
    // Until some soil comes to rest again.
    for (bool resting = false; !resting && world.readings().time() < 2;) {
        world.step({});
        double missing = world.readings().moved;
        const Snapshot snapshot = world.takeSnapshot();
        for (const auto& tile : snapshot.tiles)
            resting |= *std::max_element(tile->loose.begin(), tile->loose.end()) > 0;
        if (resting) break;
        for (const ParticleImage& particle : snapshot.particles)
            missing -= ball(particle.radius) * density / ParticleSizes::kPacking;
        const std::vector<Vertex> quads = drawn(world, Overlay::fluid, kFluid);
        double mass = 0;
        for (std::size_t k = 0; k < quads.size(); k += 4)
            mass +=
                density * ball(glm::distance(quads[k].position, quads[k + 1].position) / (2 * quads[k + 1].cover.y));
        ASSERT_NEAR(mass, missing, 1e-3 * world.readings().moved);
        most = std::max(most, mass);
    }
    EXPECT_GT(most, 1);
}

TEST(Diagrams, TheFailurePlaneRisesAtTheAngleThatIsReportedAndEndsAtTheSurface) {
    World world(bin().scenario.model, 1);
    runUntil(world, 1.2);
    const std::vector<Vertex> plane = drawn(world, Overlay::planes, kFailurePlane);
    const Vec3 edge = Vec3(plane.at(plane.size() / 8 * 4).position) + kFromSouth.eye;
    const Vec3 end = Vec3(plane.at(plane.size() / 8 * 4 + 1).position) + kFromSouth.eye;
    EXPECT_NEAR(edge.z, -0.2, 0.01);
    EXPECT_NEAR(end.z, 0, 0.03);
    EXPECT_NEAR(std::atan2(end.z - edge.z, end.x - edge.x), world.zones().figures[0].angle, 1e-3);
}

TEST(Diagrams, TheZonesViewShowsFourOverlaysUntilOneIsSwitchedOff) {
    const Overlays usual = Overlays().in(View::zones);
    EXPECT_TRUE(usual.has(Overlay::wedges) && usual.has(Overlay::planes) && usual.has(Overlay::aggregates) &&
                usual.has(Overlay::forces));
    EXPECT_FALSE(Overlays().in(View::chase).any());
    EXPECT_FALSE(Overlays().set(Overlay::forces, false).in(View::zones).has(Overlay::forces));
    EXPECT_FALSE(Overlays::bare().in(View::zones).any());
    EXPECT_FALSE(Overlays().set(Overlay::speed).set(Overlay::size).has(Overlay::speed));
}

TEST(Diagrams, ParticlesTakeTheColoursThatTheLegendGives) {
    const ParticleImage particle{.radius = 0.0575F, .velocity = {0.6F, 0, -0.8F}};
    const auto colour = [&](Overlay overlay) { return particleColour(particle, Overlays().set(overlay), 0.1); };
    EXPECT_LT(glm::distance(colour(Overlay::speed).value(), kSpeedScale.stops[3].colour), 1e-4);  // 1 m/s
    EXPECT_LT(glm::distance(colour(Overlay::size).value(), kSizeScale.stops[3].colour), 1e-4);    // 115 %
    EXPECT_FALSE(colour(Overlay::fluid));
    EXPECT_EQ(kSpeedScale.at(1e9F), kSpeedScale.stops.back().colour);
}

constexpr const char* kCrust = R"([{"soil": "clay", "thickness": 0.5}])";

TEST(Section, ItsFaceHasTheLayersOfTheCellsThatItCuts) {
    World world(bin(kBlade, kCrust).scenario.model, 1);
    runUntil(world, 3);
    const Model& model = world.model();
    GroundImage ground(model.site, Palette(model.soil, model.layers));
    SectionFace face(model, ground);
    const Snapshot snapshot = world.takeSnapshot();
    for (const auto& tile : snapshot.tiles) ground.accept(tile);
    face.accept(snapshot);
    Pen pen(kFromSouth, 540);
    const Mesh mesh = face.draw(sectionPlane({}, model, snapshot.readings, 0, kFromSouth.eye), 16.0 / 9, pen, pen);

    const auto extent = [&](double x, const glm::vec3& colour) {
        Vec2 range(kInfinity, -kInfinity);
        for (const Vertex& vertex : mesh.vertices) {
            const Vec3 at = Vec3(vertex.position) + kFromSouth.eye;
            if (glm::distance(Vec2(at), Vec2(x, 3)) > 0.01 || glm::vec3(vertex.surface) != colour) continue;
            range = {std::min(range.x, at.z), std::max(range.y, at.z)};
        }
        return range;
    };
    const glm::vec3 clay = sectionColour(colourOf(model.layers[0].soil)), loam = sectionColour(colourOf(model.soil));
    EXPECT_LT(glm::distance(extent(9, clay), Vec2(-0.5, 0)), 1e-3);
    EXPECT_LT(glm::distance(extent(3.4, clay), Vec2(-0.5, -0.2)), 0.01);
    EXPECT_LT(glm::distance(extent(3.4, loam), Vec2(-3, -0.5)), 0.01);
    EXPECT_NEAR(extent(3.4, kSectionRock).y, -3, 1e-3);
    EXPECT_NEAR(world.describeCell(34, 30).layers.at(0).thickness, 0.3, 0.01);
}

TEST(Section, FromAnySideItCutsAwayTheNearGroundAndShowsTheSoilBeneath) {
    World world(bin(kBlade, kCrust).scenario.model, 1);
    const auto log = std::make_shared<ValidationLog>();
    {
        const PixelSize size{240, 136};
        Photographer photographer(std::make_shared<Model>(world.model()), size, {Quality::light, log});
        runUntil(world, 1.5);
        photographer.accept(world.takeSnapshot());
        Overlays all;
        for (const OverlayName& entry : kOverlays) all.set(entry.overlay);
        std::vector<double> sides;
        for (const double yaw : {0.0, kPi}) {
            const Picture picture = photographer.take({View::zones, {.yaw = yaw, .zoom = 0.6}, {}, all});
            const Camera& camera = photographer.scene().camera();
            sides.push_back(camera.eye.y - 3);
            const Vec3 line = Vec3(3.9, 3, -0.9) - camera.eye;
            const glm::ivec2 pixel = Vec2(size.width, size.height) / 2.0 +
                                     Vec2(glm::dot(line, camera.right()), -glm::dot(line, camera.up)) *
                                         (size.height / (2 * camera.halfHeight * glm::dot(line, camera.forward)));
            const std::size_t at = std::size_t{3} * (pixel.y * size.width + pixel.x);
            const Vec3 seen = Vec3(picture.rgb.at(at), picture.rgb.at(at + 1), picture.rgb.at(at + 2)) / 255.0;
            const Vec3 loam = sectionColour(colourOf(world.model().soil));
            EXPECT_LT(glm::distance(glm::normalize(seen), glm::normalize(loam)), 0.02) << yaw;
            EXPECT_NEAR(seen.r / loam.r, 1, 0.25) << yaw;  // its grain and rules
        }
        EXPECT_LT(sides[0] * sides[1], 0);
    }
    EXPECT_EQ(log->messages, 0);
}

}  // namespace
}  // namespace berm::render
