// Surveyed sites as they are drawn: the photo, cut and fill, gaps, and ground that is too wide to hold.
#include <atomic>
#include <cmath>
#include <numeric>

#include "physics/terrain/orthophoto.hpp"
#include "physics/worksite/aids.hpp"
#include "render/common/cut_fill_colours.hpp"
#include "render/ground/ground_tree.hpp"
#include "render/scene.hpp"
#include "tests/render/pictures.hpp"

namespace berm::render {
namespace {

using Rgba = std::array<std::uint8_t, 4>;
using Heights = std::function<std::optional<double>(const Vec2&)>;

constexpr Rgba kRed{190, 60, 50, 255}, kGreen{70, 140, 60, 255}, kBlue{60, 80, 190, 255}, kGrey{140, 140, 140, 255};
constexpr Rgba kNothing{255, 0, 255, 0};

PhotoLayer layerOf(const Vec2& low, const Vec2& high, double pixel, const std::function<Rgba(const Vec2&)>& colour) {
    const glm::ivec2 size(glm::round((high - low) / pixel));
    PhotoLayer layer{size.x, size.y, low, high};
    for (int k = 0; k < size.x * size.y; ++k) {
        const Rgba rgba = colour(low + pixel * (Vec2(glm::ivec2(k % size.x, k / size.x)) + 0.5));
        layer.rgba.insert(layer.rgba.end(), rgba.begin(), rgba.end());
    }
    return layer;
}

void alter(Model& model, const std::function<void(Site&)>& change) {
    Site site = *model.site;
    change(site);
    model.site = std::make_shared<const Site>(std::move(site));
}

void drape(Model& model, Orthophoto photo) {
    alter(model, [&](Site& site) { site.photo = std::make_shared<const Orthophoto>(std::move(photo)); });
}

class Surface : public DesignSurface {
public:
    explicit Surface(Heights heights) : heights_(std::move(heights)) {}

    std::optional<double> heightAt(const Vec2& point) const override {
        ++asked_;
        return heights_(point);
    }
    double nearestHeight(const Vec2& point) const override { return heights_(point).value_or(0); }
    int asked() const { return asked_; }

private:
    Heights heights_;
    mutable std::atomic<int> asked_ = 0;
};

std::shared_ptr<const Surface> design(Model& model, const Vec2& low, const Vec2& high, Heights heights) {
    auto surface = std::make_shared<const Surface>(std::move(heights));
    model.worksite.design = {{.outline = {low, {high.x, low.y}, high, {low.x, high.y}}, .surface = surface}};
    return surface;
}

Shot aided(View view, double offset = 0) {
    return {.view = view, .aids = std::make_shared<const Aids>(Aids{.design = true, .gradeOffset = offset})};
}

// Samples 180 to 229 each way.
struct SquareGap : SurveyGaps {
    bool missing(int i, int j) const override { return std::min(i, j) >= 180 && std::max(i, j) < 230; }
};

// Hills 10 km across, with ripples that their rough copy lacks. It notes which squares of 10 m are fetched.
class Hills : public WideGround, public SurveyGaps {
public:
    static constexpr int kSamples = 100'001, kSquares = 1001;

    explicit Hills(double roughSpacing = 10) : roughSpacing_(roughSpacing) {}

    double height(int i, int j) const override {
        note(i, j);
        return roughHeight(i, j) + 0.8 * std::sin(0.05 * i) * std::cos(0.04 * j);
    }
    double roughHeight(int i, int j) const override { return 20 * std::sin(7e-4 * i) * std::sin(5e-4 * j); }
    double roughSpacing() const override { return roughSpacing_; }
    bool missing(int i, int j) const override {
        note(i, j);
        return roughlyMissing(i, j);
    }
    bool roughlyMissing(int i, int j) const override { return i % 700 > 600 && j % 700 > 600; }

    // Of what has been fetched since this was last asked, m.
    double farthestFrom(const Vec2& point) const {
        double farthest = 0;
        for (int k = 0; k < kSquares * kSquares; ++k) {
            if (!fetched_[k].exchange(false)) continue;
            farthest =
                std::max(farthest, glm::distance(point, 10.0 * Vec2(glm::ivec2(k % kSquares, k / kSquares)) + 5.0));
        }
        return farthest;
    }

private:
    void note(int i, int j) const {
        if (i < 0 || j < 0 || i >= kSamples || j >= kSamples) FAIL() << "off the site: " << i << ", " << j;
        fetched_[j / 100 * kSquares + i / 100].store(true, std::memory_order_relaxed);
    }

    double roughSpacing_;
    mutable std::vector<std::atomic<bool>> fetched_ = std::vector<std::atomic<bool>>(std::size_t{kSquares} * kSquares);
};

std::shared_ptr<const Site> siteOn(const std::shared_ptr<const Hills>& hills) {
    return std::make_shared<const Site>(
        Site{.columns = Hills::kSamples, .rows = Hills::kSamples, .rock = -40, .wide = hills, .gaps = hills});
}

Settings settingsOf(Quality quality) {
    return chooseSettings(quality, Destination::window, DeviceClass::discrete);
}

std::size_t trianglesOf(const FramePlan& plan, std::string_view shader) {
    std::size_t count = 0;
    for (const Draw& draw : plan.draws) {
        if (draw.technique->fragment == shader)
            count += draw.mesh->indices.size() / 3 * std::max<std::size_t>(draw.instances.size(), 1);
    }
    return count;
}

// A site 24 m square, whole from above.
class SurveyPictures : public Pictures {
protected:
    Vec3 at(const Picture& picture, double x, double y) const {
        return colourAt(picture, pixelOf({x, y, 0}, View::top, {}));
    }

    // Between two colours, whatever their brightness, degrees.
    static double angle(const Vec3& a, const Vec3& b) {
        return degrees(std::acos(std::min(glm::dot(glm::normalize(a), glm::normalize(b)), 1.0)));
    }
};

TEST_P(SurveyPictures, ThePhotoLiesTheRightWayRoundUntilTheGroundIsTouched) {
    const std::shared_ptr<Model> model = sets::bareSite();
    Photographer& photographer = open(model);
    const Picture bare = photographer.take(View::top);
    const auto quarters = [](const Vec2& p) {
        return p.y > 20 ? kNothing : p.y < 10 ? (p.x < 15 ? kRed : kGreen) : p.x < 15 ? kBlue : kGrey;
    };
    drape(*model, {layerOf({-4, -2}, {27, 26}, 0.25, quarters),
                   layerOf({1, 12}, {6, 17}, 0.05, [](const Vec2& p) { return p.x < 3.5 ? kGreen : kRed; })});
    photographer.restart(model);
    const Picture draped = photographer.take(View::top);
    for (const auto& [place, rgba] : std::vector<std::pair<Vec2, Rgba>>{{{14.3, 9.3}, kRed},
                                                                        {{15.7, 9.3}, kGreen},
                                                                        {{14.3, 10.7}, kBlue},
                                                                        {{15.7, 10.7}, kGrey},
                                                                        {{2.5, 14}, kGreen},
                                                                        {{4.5, 14}, kRed},
                                                                        {{20, 19.3}, kGrey}}) {
        // The sun is a little warm, and the grain mottles it.
        const Vec3 seen = at(draped, place.x, place.y), wanted(rgba[0], rgba[1], rgba[2]);
        EXPECT_LT(angle(seen, wanted), 6) << place.x << ", " << place.y;
        EXPECT_NEAR(brightness(seen), brightness(wanted), 18) << place.x << ", " << place.y;
    }
    EXPECT_LT(glm::distance(at(draped, 12, 21), at(bare, 12, 21)), 8) << "where it shows nothing";

    // In the blue: a scrape 50 mm deep, a layer of spoil as thin, and ground that is only pressed.
    auto pressed = std::make_shared<TileImage>(*sets::tile(2, 5, [](const Vec2&) { return 0; }));
    pressed->compaction.fill(1.02F);
    photographer.accept({.tiles = {sets::tile(3, 4, [](const Vec2&) { return -0.05; }),
                                   sets::tile(2, 4, [](const Vec2&) { return 0.05; }), pressed}});
    const Picture worked = photographer.take(View::top);
    for (const Vec2& place : {Vec2(11, 14.4), Vec2(8, 14.4), Vec2(8, 17.6)}) {
        EXPECT_GT(at(draped, place.x, place.y).b, at(draped, place.x, place.y).r + 60);
        EXPECT_GT(at(worked, place.x, place.y).r, at(worked, place.x, place.y).b + 8) << place.x << ", " << place.y;
    }
    EXPECT_LT(glm::distance(at(worked, 11, 18), at(draped, 11, 18)), 8) << "beside them";
}

// With no mipmaps, each pixel would take the colour of one square or the other.
TEST_P(SurveyPictures, AFinePhotoIsAveragedFromAfar) {
    const std::shared_ptr<Model> model = sets::bareSite();
    const auto chequer = [](const Vec2& p) { return static_cast<int>(p.x / 0.02 + 0.01) % 2 == 0 ? kRed : kBlue; };
    drape(*model, {layerOf({0, 8}, {24, 16}, 0.02, chequer)});
    const Picture picture = open(model).take(View::top);
    for (int x = 2; x < 22; ++x) EXPECT_NEAR(at(picture, x, 12).r, at(picture, x, 12).b, 22) << x;
}

TEST_P(SurveyPictures, CutAndFillFollowTheGroundAndSkipHolesAndGaps) {
    const std::shared_ptr<Model> model = sets::bareSite();
    alter(*model, [](Site& site) { site.gaps = std::make_shared<SquareGap>(); });
    // Bands from west to east, for ground that is this far above them.
    constexpr std::array kAbove{1.0, 0.07, 0.04, -0.04, -0.07, -1.0};
    design(*model, {0, 2}, {24, 24}, [&](const Vec2& p) -> std::optional<double> {
        if (glm::distance(p, Vec2(6, 20)) < 1.5) return std::nullopt;
        return -kAbove.at(std::clamp(static_cast<int>(p.x / 4), 0, 5));
    });
    Photographer& photographer = open(model);
    const Picture plain = photographer.take(View::top), first = photographer.take(aided(View::top));
    // Of a pixel against the scale's colour. Some 40 % of the soil's own shows through.
    const auto offScale = [&](const Vec3& seen, double above) {
        return angle(seen - 0.4 * at(plain, 12, 12), Vec3(cutFillShade(above)));
    };
    for (std::size_t k = 0; k < kAbove.size(); ++k) {
        const Vec3 seen = at(first, 2 + 4.0 * k, 12);
        EXPECT_LT(offScale(seen, kAbove.at(k)), 15) << kAbove.at(k);
        for (const double other : {0.3, 0.0, -0.3}) {
            const bool same = std::abs(kAbove.at(k)) < kOnGrade ? other == 0 : other * kAbove.at(k) > 0;
            EXPECT_TRUE(same || offScale(seen, other) > offScale(seen, kAbove.at(k)) + 8) << kAbove.at(k);
        }
    }
    for (const Vec2& place : {Vec2(6, 20), Vec2(20.5, 20.5), Vec2(14, 1.3)})
        EXPECT_LT(glm::distance(at(first, place.x, place.y), at(plain, place.x, place.y)), 2) << place.x;

    photographer.accept({.tiles = {sets::tile(6, 3, [](const Vec2&) { return 1; })}});
    const Picture filled = photographer.take(aided(View::top));
    EXPECT_LT(offScale(at(filled, 21.5, 11.2), 0), 15);
    EXPECT_LT(offScale(at(filled, 21.5, 6), -1), 15);

    const Picture lowered = photographer.take(aided(View::top, -1));
    EXPECT_LT(offScale(at(lowered, 22, 6), 0), 15);
    EXPECT_LT(offScale(at(lowered, 14, 6), 1), 15);
}

TEST_P(SurveyPictures, GapsAreHatchedFromAboveAndWithTheAid) {
    const std::shared_ptr<Model> model = sets::bareSite();
    Photographer& photographer = open(model);
    const Picture top = photographer.take(View::top), chase = photographer.take(View::chase);
    alter(*model, [](Site& site) { site.gaps = std::make_shared<SquareGap>(); });
    photographer.restart(model);
    const Picture hatched = photographer.take(View::top);
    double least = kInfinity, most = 0;
    for (int k = 0; k < 20; ++k) {
        const auto change = [&](double y) {
            return glm::distance(at(hatched, 19 + 0.15 * k, y), at(top, 19 + 0.15 * k, y));
        };
        least = std::min(least, change(20.5));
        most = std::max(most, change(20.5));
        EXPECT_LT(change(17.3), 1.5);
    }
    EXPECT_GT(most, least + 10) << "stripes";
    EXPECT_EQ(photographer.take(View::chase).rgb, chase.rgb);
    EXPECT_GT(difference(photographer.take(aided(View::chase)), chase), 0.01);
}

INSTANTIATE_TEST_SUITE_P(Qualities, SurveyPictures, testing::Values(Quality::light, Quality::full));

TEST(SurveyScene, NothingGrowsOrStandsAgainstThePhoto) {
    const auto planOf = [](std::optional<Rgba> colour) {
        const std::shared_ptr<Model> model = sets::siteWithMachine(40);
        if (colour) drape(*model, {layerOf(Vec2(-1500), Vec2(1500), 50, [&](const Vec2&) { return *colour; })});
        Scene scene(model, settingsOf(Quality::full));
        scene.accept(sets::machineAt({30, 20, 0}));
        return scene.plan({View::cab}, kSize);
    };
    const FramePlan none = planOf({}), blank = planOf(kNothing), grey = planOf(kGrey), green = planOf(kGreen);
    for (const char* shader : {"tuft.frag", "plant.frag"}) {
        EXPECT_GT(trianglesOf(none, shader), 0) << shader;
        EXPECT_GE(trianglesOf(blank, shader), trianglesOf(none, shader)) << shader;
    }
    EXPECT_LT(trianglesOf(blank, "scenery.frag"), trianglesOf(none, "scenery.frag")) << "no neighbours";
    EXPECT_LT(trianglesOf(grey, "scenery.frag"), trianglesOf(blank, "scenery.frag")) << "and no yard";
    EXPECT_EQ(trianglesOf(grey, "tuft.frag") + trianglesOf(grey, "plant.frag"), 0);
    EXPECT_GT(trianglesOf(green, "tuft.frag"), trianglesOf(none, "tuft.frag"));
    for (const Slot slot : {Slot::photo, Slot::nearPhoto, Slot::grade})
        EXPECT_EQ(none.textures.at(static_cast<std::size_t>(slot)), nullptr);
}

TEST(SurveyScene, ColoursCostLittleMoreOnALongRoadAndNothingWhileAllIsStill) {
    const auto askedOf = [](double length) {
        const std::shared_ptr<Model> model = sets::siteWithMachine(8000);
        const auto road = design(*model, {4000 - length / 2, 3990}, {4000 + length / 2, 4010}, [](auto) { return 1; });
        Scene scene(model, settingsOf(Quality::light));
        scene.accept(sets::machineAt({4000, 4000, 0}));
        const auto revision = [&] {
            return scene.plan(aided(View::chase), kSize).textures.at(static_cast<std::size_t>(Slot::grade))->revision();
        };
        const std::uint64_t first = revision();
        const int asked = road->asked();
        EXPECT_EQ(revision(), first);
        scene.accept({.readings = sets::machineAt({4000, 4000, 0}).readings, .tiles = {sets::pit(1250, 1250)}});
        EXPECT_GT(revision(), first);
        EXPECT_EQ(road->asked(), asked);
        return asked;
    };
    EXPECT_LT(askedOf(6000), 2 * askedOf(60));
}

TEST(SurveyScene, ANetShowsFillThatIsStillToCome) {
    const auto netOf = [](double level) {
        const std::shared_ptr<Model> model = sets::siteWithMachine();
        design(*model, Vec2(0), Vec2(24), [=](auto) { return level; });
        Scene scene(model, settingsOf(Quality::light));
        scene.accept(sets::machineAt({8, 12, 0}));
        const FramePlan plan = scene.plan(aided(View::chase, 0.25), kSize);
        std::vector<double> heights;
        for (const Draw& draw : plan.draws) {
            if (draw.technique->fragment != "overlay.frag") continue;
            for (const Vertex& vertex : draw.mesh->vertices) heights.push_back(plan.origin.z + vertex.position.z);
        }
        return heights;
    };
    const std::vector<double> fill = netOf(0.5);
    EXPECT_GT(fill.size(), 100);
    // A thread's width lies evenly about it.
    EXPECT_NEAR(std::accumulate(fill.begin(), fill.end(), 0.0) / static_cast<double>(fill.size()), 0.75, 0.01);
    EXPECT_TRUE(netOf(-0.5).empty());
}

TEST(WideGroundDrawing, IsFetchedOnlyNearTheEyeAndTheWork) {
    for (const Quality quality : {Quality::light, Quality::full}) {
        const auto hills = std::make_shared<const Hills>();
        const std::shared_ptr<Model> model = sets::siteWithMachine();
        model->site = siteOn(hills);
        design(*model, {100, 100}, {9900, 9900}, [](auto) { return 0; });
        Scene scene(model, settingsOf(quality));
        EXPECT_EQ(hills->farthestFrom(Vec2(-100)), 0) << "nothing, before the first frame";
        // In the middle, and by the fence.
        for (const glm::ivec2& sample : {glm::ivec2(52'000, 71'000), glm::ivec2(99'900, 3000)}) {
            const Vec2 place = 0.1 * Vec2(sample);
            Snapshot snapshot = sets::machineAt({place, hills->height(sample.x, sample.y)}, 0, 0, 99'000 - sample.y);
            scene.accept(snapshot);
            for (const View view : {View::cab, View::chase, View::top}) scene.plan(aided(view), kSize);
            // The far corner of a patch that is split at 70 m, or of the last window of colours.
            EXPECT_LT(hills->farthestFrom(place), 220);
        }
    }
}

TEST(WideGroundDrawing, HasFarColoursOnlyFromARoughCopyThatIsFineEnough) {
    const auto colouredTexels = [](double roughSpacing) {
        const auto hills = std::make_shared<const Hills>(roughSpacing);
        const std::shared_ptr<Model> model = sets::siteWithMachine();
        model->site = siteOn(hills);
        design(*model, {5300, 4950}, {5400, 5050}, [](auto) { return 0; });
        Scene scene(model, settingsOf(Quality::light));
        scene.accept(sets::machineAt({5000, 5000, hills->height(50'000, 50'000)}));
        const FramePlan plan = scene.plan(aided(View::top), kSize);
        EXPECT_LT(hills->farthestFrom(Vec2(5000)), 220);
        const auto& texels = plan.textures.at(static_cast<std::size_t>(Slot::grade))->texels(0);
        return std::count_if(texels.begin(), texels.end(), [](const Texture::Texel& texel) { return texel[1] > 0; });
    };
    EXPECT_GT(colouredTexels(1), 200);
    EXPECT_EQ(colouredTexels(10), 0);
}

TEST(WideGroundDrawing, IsSeenWholeWithNoMachine) {
    const auto hills = std::make_shared<const Hills>();
    const std::shared_ptr<Model> model = sets::bareSite();
    model->site = siteOn(hills);
    Scene scene(model, settingsOf(Quality::light));
    scene.accept({});
    const FramePlan plan = scene.plan({View::top}, kSize);
    EXPECT_GT((plan.origin.z - 20) * plan.screens[0].halfHeight, 5000);
    EXPECT_LT(hills->farthestFrom(Vec2(5000)), 160);
}

// As in tests/render/ground_test.cpp, a skirt must pass below the ground by more than any patch strays from it.
TEST(WideGroundDrawing, IsTrueNearTheEyeAndHasNoCracks) {
    for (const Quality quality : {Quality::light, Quality::full}) {
        const auto hills = std::make_shared<const Hills>();
        const GroundImage ground(siteOn(hills));
        GroundTree tree(ground, settingsOf(quality));
        const Vec3 eye(9000, 8000, ground.height({9000, 8000}) + 3);
        const std::size_t surface = square(tree.quads() + 1);
        double nearStray = 0, worstStray = 0, shortestSkirt = kInfinity;
        for (const GroundPatch& patch : tree.select(eye, Frustum(glm::dmat4(0), Vec3(0)))) {
            for (std::size_t k = 0; patch.size < 300 && k < patch.mesh->vertices.size(); ++k) {
                const Vec3 position = patch.origin + Vec3(patch.mesh->vertices[k].position);
                const double below = ground.height(position) - position.z;
                if (k >= surface) shortestSkirt = std::min(shortestSkirt, below);
                if (k < surface) worstStray = std::max(worstStray, std::abs(below));
                if (k < surface && glm::distance(position, eye) < 15) nearStray = std::max(nearStray, std::abs(below));
            }
        }
        EXPECT_LT(nearStray, 0.05);
        EXPECT_GT(worstStray, 0.7) << "the ripples are left out, far off";
        EXPECT_GT(shortestSkirt, worstStray);
    }
}

}  // namespace
}  // namespace berm::render
