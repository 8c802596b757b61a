#include <gtest/gtest.h>

#include "app/play/page_pictures.hpp"
#include "tests/app/menu/letters.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {
namespace {

void expectEveryPageLegible(PixelSize size, double textSize, float leastSize) {
    Ui ui;
    ui.setTextSize(textSize);
    for (const std::string_view name : kPageNames) {
        SCOPED_TRACE(name);
        const ImDrawData& data = *posePage(ui, name, size, 0).panels;
        ASSERT_GT(data.CmdListsCount, 0);
        // A message is on a list of its own, and on a card that hides what is behind it.
        for (int list = 0; list < data.CmdListsCount; ++list) {
            const std::vector<Letter> letters = lettersIn(*data.CmdLists[list]);
            EXPECT_GT(letters.size(), 20);
            expectLegible(letters, {{0, 0}, data.DisplaySize}, leastSize);
        }
    }
}

TEST(Layout, TextIsLegibleAt720p) {
    expectEveryPageLegible({1280, 720}, 1, 16);
}

TEST(Layout, TheLargestTextStillFitsAt720p) {
    expectEveryPageLegible({1280, 720}, 1.3, 20);
}

TEST(Layout, TextIsAsLargeAndIsNotStretchedAt4K) {
    expectEveryPageLegible({3840, 2160}, 1, 48);
}

TEST(Layout, WithThreeScreensAllIsOnTheMiddleOne) {
    Ui ui;
    const ImDrawData& data = *posePage(ui, "key", {5760, 1080}, 0, 3).panels;
    EXPECT_EQ(data.DisplaySize.x, 5760);
    for (const ImDrawVert& vertex : data.CmdLists[0]->VtxBuffer)
        ASSERT_NEAR(vertex.pos.x - data.DisplayPos.x, 2880, 960);
}

TEST(Layout, APictureReachesTheAtlasAndADamagedOneIsLeftOut) {
    const ScratchFolder folder;
    Picture orange{{64, 64}, {}};
    for (int k = 0; k < 64 * 64; ++k) orange.rgb.insert(orange.rgb.end(), {250, 120, 10});
    savePng(orange, folder / "good.png");
    folder.write("cut.png", folder.read("good.png").substr(0, 60));
    Ui ui;
    ui.atlas().setPictures({folder / "good.png", folder / "cut.png", folder / "none.png"});
    ui.fit({1280, 720});
    EXPECT_FALSE(ui.atlas().find(folder / "cut.png") || ui.atlas().find(folder / "none.png"));
    const ImVec2 middle = ui.atlas().find(folder / "good.png").value().centre();
    const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const int x = static_cast<int>(middle.x / atlas.TexUvScale.x), y = static_cast<int>(middle.y / atlas.TexUvScale.y);
    EXPECT_EQ(atlas.TexPixelsRGBA32[y * atlas.TexWidth + x], IM_COL32(250, 120, 10, 255));
}

}  // namespace
}  // namespace berm
