#include "app/ui/panels.hpp"

#include <gtest/gtest.h>
#include <imgui.h>

#include "app/play/bindings_file.hpp"
#include "app/ui/controls_key.hpp"

namespace berm {
namespace {

std::map<Key, std::string> usKeyCaps() {
    std::map<Key, std::string> caps;
    for (const NamedKey& named : namedKeys()) caps[named.key] = named.name;
    return caps;
}

struct PanelsTest : testing::Test {
    // Every corner of every triangle, as a share of the window's width and height.
    std::vector<Vec2> drawn(PixelSize size) {
        const ImDrawData& data = *panels.layOut(size, status, 60, "");
        std::vector<Vec2> points;
        for (int list = 0; list < data.CmdListsCount; ++list) {
            for (const ImDrawVert& vertex : data.CmdLists[list]->VtxBuffer) {
                points.push_back(Vec2(vertex.pos.x, vertex.pos.y) / Vec2(size.width, size.height));
            }
        }
        return points;
    }

    Bindings bindings = loadShippedBindings();
    Panels panels{std::string(300, 'W'), bindings, usKeyCaps()};
    PlayStatus status{.gauges = {.tool = ToolGauges{.load = 1800, .force = 1.5e5}},
                      .driver = Driver::user,
                      .levers = std::vector<double>(bindings.axes.size(), 1),
                      .padName = std::string(300, 'W'),
                      .view = View::zones};
};

TEST_F(PanelsTest, StayInsideTheWindowAndOutOfItsMiddle) {
    for (const PixelSize size : {PixelSize{800, 600}, {1280, 720}, {1920, 1080}, {3840, 2160}, {1080, 1920}}) {
        const std::vector<Vec2> points = drawn(size);
        EXPECT_FALSE(points.empty());
        for (const Vec2& point : points) {
            const Vec2 offCentre = glm::abs(point - 0.5);
            ASSERT_LT(std::max(offCentre.x, offCentre.y), 0.5) << size.width;
            ASSERT_GT(offCentre.x, 0.25) << size.width;
        }
    }
}

TEST_F(PanelsTest, HiddenPanelsStillSayThatTimeIsSlowOrPaused) {
    status.panelsShown = false;
    EXPECT_TRUE(drawn({1280, 720}).empty());
    status.speed = 0.5;
    EXPECT_FALSE(drawn({1280, 720}).empty());
    status.speed = 1;
    status.paused = true;
    EXPECT_FALSE(drawn({1280, 720}).empty());
}

TEST_F(PanelsTest, OnlyALastingStallInTheUsersHandsIsAnnounced) {
    status.panelsShown = false;
    status.gauges.stalledFor = 0.1;
    EXPECT_TRUE(drawn({1280, 720}).empty());
    status.gauges.stalledFor = 1;
    EXPECT_FALSE(drawn({1280, 720}).empty());
    status.driver = Driver::demo;
    EXPECT_TRUE(drawn({1280, 720}).empty());
}

TEST_F(PanelsTest, TheKeyFollowsTheBindingsAndTheUsersLayout) {
    bindings.actions[static_cast<std::size_t>(Action::pause)] = {"Pause", {'Q'}, PadControl::x};
    const std::map<Key, std::string> french{{'Q', "A"}};
    const ControlsKey key{bindings, french, status};
    EXPECT_EQ(key.howTo(Action::pause), "A or X");
    status.padName.clear();
    EXPECT_EQ(key.howTo(Action::pause), "A");
}

}  // namespace
}  // namespace berm
