#include "app/play/screens.hpp"

#include <gtest/gtest.h>

namespace berm {
namespace {

TEST(Screens, AWindowWhoseMonitorHasGoneComesBackOnTheFirst) {
    const DesktopBox laptop{0, 0, 1366, 768}, projector{1366, 0, 1920, 1080}, window{1500, 100, 1280, 900};
    EXPECT_EQ(monitorUnder(window, {laptop, projector}), 1);
    EXPECT_EQ(onDesktop(window, {laptop, projector}), window);
    EXPECT_EQ(onDesktop(window, {laptop}), (DesktopBox{43, 0, 1280, 768}));
}

}  // namespace
}  // namespace berm
