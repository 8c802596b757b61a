// The window's renderer, in a real X window, with the faults that users report of other programs.
#include <gmock/gmock.h>
#include <imgui.h>
#include <malloc.h>
#include <xcb/xcb.h>

#include <array>
#include <cstdlib>

#include "render/window_renderer.hpp"
#include "tests/app/window/desktop.hpp"
#include "tests/render/sets.hpp"
#include "tests/render/window_faults/drivers/faults.hpp"

// It needs xcb.h and vulkan_core.h.
#include <vulkan/vulkan_xcb.h>

namespace berm {
namespace {

constexpr PixelSize kUsual{96, 64};
constexpr std::array<std::uint8_t, 3> kMagenta{255, 0, 255};

class BareWindow {
public:
    BareWindow() : link_(xcb_connect(nullptr, nullptr)), id_(xcb_generate_id(link_)) {
        const xcb_screen_t* screen = xcb_setup_roots_iterator(xcb_get_setup(link_)).data;
        xcb_create_window(link_, XCB_COPY_FROM_PARENT, id_, screen->root, 0, 0, kUsual.width, kUsual.height, 0,
                          XCB_WINDOW_CLASS_INPUT_OUTPUT, screen->root_visual, 0, nullptr);
        xcb_map_window(link_, id_);
    }
    ~BareWindow() { xcb_disconnect(link_); }
    BareWindow(const BareWindow&) = delete;
    BareWindow& operator=(const BareWindow&) = delete;

    void resize(PixelSize size) const {
        const std::array values{size.width, size.height};
        std::free(xcb_request_check(
            link_, xcb_configure_window_checked(link_, id_, XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT,
                                                values.data())));
    }

    WindowSurface surface() const {
        const auto create = [this](VkInstance instance) {
            const VkXcbSurfaceCreateInfoKHR info{VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR, nullptr, 0, link_, id_};
            VkSurfaceKHR made = VK_NULL_HANDLE;
            EXPECT_EQ(vkCreateXcbSurfaceKHR(instance, &info, nullptr, &made), VK_SUCCESS);
            return made;
        };
        return {{VK_KHR_SURFACE_EXTENSION_NAME, VK_KHR_XCB_SURFACE_EXTENSION_NAME}, create};
    }

    // Red, green and blue, as the X server has them.
    std::array<std::uint8_t, 3> pixel(int x, int y) const {
        const auto asked = xcb_get_image(link_, XCB_IMAGE_FORMAT_Z_PIXMAP, id_, x, y, 1, 1, UINT32_MAX);
        const std::unique_ptr<xcb_get_image_reply_t, void (*)(void*)> reply(xcb_get_image_reply(link_, asked, nullptr),
                                                                            std::free);
        const std::uint8_t* bytes = xcb_get_image_data(reply.get());
        return {bytes[2], bytes[1], bytes[0]};
    }

private:
    xcb_connection_t* link_;
    xcb_window_t id_;
};

long entriesIn(const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
}

class WindowFaults : public testing::Test {
protected:
    WindowFaults() {
        faults() = {};
        unsetenv("BERM_DEVICE");
        setenv("NODEVICE_SELECT", "1", 1);  // Mesa's layer would put the devices in its own order
        useDrivers(BERM_DRIVERS "/fickle.json");
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
    }

    ~WindowFaults() override {
        renderer.reset();
        ImGui::DestroyContext();
        EXPECT_EQ(log_->messages, 0);
        EXPECT_THAT(faults().alive, testing::Each(testing::Pair(testing::_, 0)));
    }

    static void useDrivers(const char* manifests) {
        for (const char* name : {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"}) setenv(name, manifests, 1);
    }

    void open(Quality quality = Quality::light) {
        renderer.reset();
        renderer.emplace(sets::bareSite(4), window.surface(), RenderOptions{quality, log_});
        renderer->accept({});
    }

    // Opens it, and notes how all is before anything goes wrong.
    void start() {
        open();
        ASSERT_TRUE(draw(kUsual));
        first_ = picture(kUsual);
        held_ = held();
    }

    // With a panel over the lower right quarter.
    bool draw(PixelSize size, bool keep = false) {
        const ImVec2 corner(static_cast<float>(size.width), static_cast<float>(size.height));
        ImGui::GetIO().DisplaySize = corner;
        ImGui::NewFrame();
        ImGui::GetForegroundDrawList()->AddRectFilled({corner.x / 2, corner.y / 2}, corner, mark_);
        ImGui::Render();
        return renderer->draw({size, {.view = View::top}, ImGui::GetDrawData(), keep});
    }

    Picture picture(PixelSize size) {
        EXPECT_TRUE(draw(size, true));
        return renderer->takePicture().value_or(Picture{});
    }

    static bool panelIsInItsCorner(const Picture& shown) {
        const auto marked = [&](int x, int y) {
            return std::equal(kMagenta.begin(), kMagenta.end(), &shown.rgb.at(3 * (y * shown.size.width + x)));
        };
        const auto [width, height] = shown.size;
        return marked(width / 2 + 2, height / 2 + 2) && marked(width - 2, height - 2) &&
               !marked(width / 2 - 2, height - 2) && !marked(width - 2, height / 2 - 2);
    }

    static std::map<std::string, long> held() {
        std::map<std::string, long> all = faults().alive;
        all["files"] = entriesIn("/proc/self/fd");
        return all;
    }

    // The picture is as it was, with no more held; and a new frame reaches the X server.
    void expectRecovered() {
        const int presented = faults().presented;
        EXPECT_TRUE(picture(kUsual).rgb == first_.rgb);
        EXPECT_EQ(faults().presented, presented + 1);
        EXPECT_EQ(held(), held_);

        const auto green = static_cast<std::uint8_t>(++recoveries_);
        mark_ = IM_COL32(255, green, 255, 255);
        EXPECT_TRUE(draw(kUsual));
        EXPECT_TRUE(eventually([&] { return window.pixel(kUsual.width - 2, kUsual.height - 2)[1] == green; }));
        mark_ = IM_COL32(255, 0, 255, 255);
    }

    int takeMessages() const { return log_->messages.exchange(0); }

    Desktop desktop;
    BareWindow window;
    std::optional<WindowRenderer> renderer;

private:
    std::shared_ptr<ValidationLog> log_ = std::make_shared<ValidationLog>();
    Picture first_;
    std::map<std::string, long> held_;
    ImU32 mark_ = IM_COL32(255, 0, 255, 255);
    int recoveries_ = 0;
};

TEST_F(WindowFaults, MinimisedOrHiddenItDrawsNothingAndThenGoesOn) {
    start();
    const int made = faults().swapchainsMade, presented = faults().presented;
    for (const PixelSize size : {PixelSize{0, 0}, PixelSize{96, 0}, PixelSize{0, 64}}) EXPECT_FALSE(draw(size));

    // The surface may be the first to know.
    faults().minimised = true;
    for (int k = 0; k < 3; ++k) EXPECT_FALSE(draw(kUsual));
    EXPECT_EQ(faults().swapchainsMade, made);
    EXPECT_EQ(faults().presented, presented);
    faults().minimised = false;
    expectRecovered();

    faults().hidden = true;
    for (int k = 0; k < 3; ++k) EXPECT_FALSE(draw(kUsual));
    faults().hidden = false;
    expectRecovered();
}

TEST_F(WindowFaults, NoFrameIsBegunUntilTheDisplayLetsGoOfItsImage) {
    start();
    faults().slowImage = true;
    EXPECT_FALSE(renderer->awaitTurn(kUsual));
    EXPECT_FALSE(draw(kUsual));
    faults().slowImage = false;
    expectRecovered();

    // A turn that is not taken keeps its image, even if the window then changes size or is closed.
    for (int k = 0; k < 10; ++k) EXPECT_TRUE(renderer->awaitTurn(kUsual));
    window.resize({50, 40});
    EXPECT_EQ(picture({50, 40}).size, (PixelSize{50, 40}));
    window.resize(kUsual);
    expectRecovered();
    EXPECT_TRUE(renderer->awaitTurn(kUsual));
}

TEST_F(WindowFaults, AnOddSurfaceAndDirtyMemoryChangeNoPixel) {
    for (const Quality quality : {Quality::light, Quality::full}) {
        faults().odd = faults().dirty = false;
        open(quality);
        const Picture usual = picture(kUsual);
        faults().odd = faults().dirty = true;
        open(quality);
        EXPECT_TRUE(picture(kUsual).rgb == usual.rgb);
        EXPECT_TRUE(faults().upright);
        EXPECT_LE(takeMessages(), 1);  // the layer may remark that the system has to turn the picture
    }
}

TEST_F(WindowFaults, OutOfDateThreeTimesRunningCostsNoFrame) {
    start();
    faults().outOfDateAcquires = 3;
    expectRecovered();
    EXPECT_EQ(faults().swapchainsMade, 1 + 3);

    faults().outOfDatePresents = 3;
    for (int k = 0; k < 3; ++k) EXPECT_TRUE(draw(kUsual));
    expectRecovered();
    EXPECT_EQ(faults().swapchainsMade, 1 + 3 + 3);

    faults().outOfDateAcquires = 1;
    faults().outOfDateCreations = 2;
    expectRecovered();

    // With no end to it, a frame is given up, so that the program can still be closed.
    faults().outOfDateAcquires = 1000;
    EXPECT_FALSE(draw(kUsual));
    faults().outOfDateAcquires = 0;
    expectRecovered();
}

TEST_F(WindowFaults, ASuboptimalSwapchainIsRemadeOnceAndNotEveryFrame) {
    start();
    for (const bool onPresent : {false, true}) {
        for (const int swapchains : {1, 1000}) {
            const int made = faults().swapchainsMade;
            faults().suboptimalOnPresent = onPresent;
            faults().suboptimalSwapchains = swapchains;
            for (int k = 0; k < 5; ++k) EXPECT_TRUE(draw(kUsual));
            EXPECT_EQ(faults().swapchainsMade, made + 1);
            faults().suboptimalSwapchains = 0;
            expectRecovered();
        }
    }
}

TEST_F(WindowFaults, ALostSurfaceIsMadeAgain) {
    start();
    faults().lost = true;
    expectRecovered();
    faults().lostOnPresent = true;
    draw(kUsual);
    expectRecovered();
    EXPECT_EQ(faults().surfacesMade, 3);
}

TEST_F(WindowFaults, TwoHundredResizesLeaveNothingBehind) {
    start();
    const auto heap = [] { return static_cast<long>(mallinfo2().uordblks + mallinfo2().hblkhd); };
    long early = 0;
    PixelSize told = kUsual;
    for (int k = 0; k < 200; ++k) {
        // Twenty sizes, ten times over. News of every fourth comes a frame late.
        const PixelSize size{40 + k % 20 * 37 % 90, 30 + k % 20 * 23 % 50};
        window.resize(size);
        if (k % 4 != 3) told = size;
        if (k % 4 == 3) faults().outOfDateAcquires = 1;
        const Picture shown = picture(told);
        ASSERT_EQ(shown.size, size) << k;
        ASSERT_TRUE(panelIsInItsCorner(shown)) << k;
        if (k == 39) early = heap();
    }
    // The smallest of these images has 4,800 bytes, so one kept from each resize would be 770 kB.
    RecordProperty("heap_growth", std::to_string(heap() - early));
    EXPECT_LT(heap() - early, 400'000);
    window.resize(kUsual);
    expectRecovered();
}

TEST_F(WindowFaults, ASurfaceWithNoSizeAtScaleTwoGetsEveryPixel) {
    faults().sizeless = true;
    open();
    const PixelSize doubled{2 * kUsual.width, 2 * kUsual.height};
    const Picture shown = picture(doubled);
    EXPECT_EQ(shown.size, doubled);
    EXPECT_TRUE(panelIsInItsCorner(shown));
    EXPECT_TRUE(draw(doubled));
    EXPECT_EQ(faults().swapchainsMade, 1);

    // Such a surface is never out of date. Only the window says that it has moved to a screen of scale 1, or grown.
    EXPECT_EQ(picture(kUsual).size, kUsual);
    EXPECT_FALSE(draw({0, 0}));
    const Picture largest = picture({Faults::kLargestSizeless + 100, 64});
    EXPECT_EQ(largest.size, (PixelSize{Faults::kLargestSizeless, 64}));
    EXPECT_TRUE(panelIsInItsCorner(largest));
}

TEST_F(WindowFaults, AFirstGpuThatCannotPresentIsPassedOver) {
    using Blindness = Faults::Blindness;
    useDrivers(BERM_DRIVERS "/blind.json:" BERM_DRIVERS "/fickle.json");
    const std::vector<VulkanDevice> devices = listVulkanDevices();
    ASSERT_EQ(devices.size(), 2U);
    EXPECT_EQ(devices[0].name, "Blind GPU");
    open();
    EXPECT_EQ(renderer->deviceName(), "Blind GPU");

    for (const Blindness blindness :
         {Blindness::fails, Blindness::noSwapchains, Blindness::noFormats, Blindness::saysNo}) {
        faults().blindness = blindness;
        open();
        EXPECT_THAT(renderer->deviceName(), testing::HasSubstr("llvmpipe"));
    }
    EXPECT_TRUE(panelIsInItsCorner(picture(kUsual)));

    useDrivers(BERM_DRIVERS "/blind.json");
    EXPECT_THAT([&] { open(); }, testing::ThrowsMessage<NoVulkanDevice>(testing::HasSubstr("draw in this window")));
}

}  // namespace
}  // namespace berm
