#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "app/hardware/wishes.hpp"
#include "render/common/overlays.hpp"
#include "render/common/picture.hpp"

namespace berm {

// What was typed after an option. Each getter throws an InputError that names the option and what is allowed.
struct OptionValue {
    std::string option, text;

    double number(double low, double high) const;
    int integer(int low, int high) const;
    std::filesystem::path path(std::string_view extension = "") const;
    View view() const;
    PixelSize size() const;
    CameraAdjustment look() const;
    Overlays overlays() const;
    BackendWish backend() const;
    DetailWish detail() const;

    // The index among `names`.
    std::size_t choice(const std::vector<std::string_view>& names) const;

    // What lies between its commas.
    std::vector<OptionValue> parts() const;

    [[noreturn]] void mustBe(std::string_view allowed) const;
};

// The words that --view, --overlay, --weather and --backend take.
std::vector<std::string_view> viewNames();
std::vector<std::string_view> overlayNames();
std::vector<std::string_view> weatherNames();
std::vector<std::string_view> backendWishNames();

}  // namespace berm
