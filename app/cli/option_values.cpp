#include "app/cli/option_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/scenario/weather_reader.hpp"

namespace berm {
namespace {

constexpr int kSmallestSide = 64, kLargestSide = 8192;  // pixels

template <class Number>
std::optional<Number> parseWithin(std::string_view text, Number low, Number high) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= low && value <= high) return value;
    return std::nullopt;
}

}  // namespace

double OptionValue::number(double low, double high) const {
    if (const auto value = parseWithin(text, low, high)) return *value;
    mustBe(fmt::format("a number from {} to {}", low, high));
}

int OptionValue::integer(int low, int high) const {
    if (const auto value = parseWithin(text, low, high)) return *value;
    mustBe(fmt::format("a whole number from {} to {}", low, high));
}

std::filesystem::path OptionValue::path(std::string_view extension) const {
    if (text.empty() || text.starts_with("--")) mustBe("a path");
    if (!lowerCase(text).ends_with(extension)) mustBe(fmt::format("a file whose name ends in {}", extension));
    return text;
}

View OptionValue::view() const {
    return kViews[choice(viewNames())];
}

PixelSize OptionValue::size() const {
    if (const std::size_t cross = text.find_first_of("xX"); cross != std::string::npos) {
        const auto width = parseWithin(text.substr(0, cross), kSmallestSide, kLargestSide);
        const auto height = parseWithin(text.substr(cross + 1), kSmallestSide, kLargestSide);
        if (width && height) return {*width, *height};
    }
    mustBe(fmt::format("a width and a height such as 1920x1080, each from {} to {}", kSmallestSide, kLargestSide));
}

CameraAdjustment OptionValue::look() const {
    const std::vector<OptionValue> given = parts();
    if (given.size() < 2 || given.size() > 3)
        mustBe("degrees left, degrees up and optionally a zoom, such as 40,-10,1.5");
    return {.yaw = radians(given[0].number(-360, 360)),
            .pitch = radians(given[1].number(-90, 90)),
            .zoom = given.size() > 2 ? given[2].number(0.1, 10) : 1};
}

Overlays OptionValue::overlays() const {
    Overlays chosen = Overlays::bare();
    for (const OptionValue& part : parts()) {
        if (const std::size_t k = part.choice(overlayNames()); k < kOverlays.size())
            chosen.set(kOverlays.at(k).overlay);
    }
    return chosen;
}

BackendWish OptionValue::backend() const {
    const std::vector<std::string_view> names = backendWishNames();
    return backendNamed(names[choice(names)]);
}

DetailWish OptionValue::detail() const {
    DetailWish wish;
    if (!readDetail(text, wish)) mustBe(kDetailsAllowed);
    return wish;
}

std::vector<OptionValue> OptionValue::parts() const {
    std::vector<OptionValue> pieces{{option, ""}};
    for (const char letter : text) {
        if (letter == ',') {
            pieces.push_back({option, ""});
        } else {
            pieces.back().text += letter;
        }
    }
    return pieces;
}

std::size_t OptionValue::choice(const std::vector<std::string_view>& names) const {
    const auto found = std::find(names.begin(), names.end(), text);
    if (found == names.end()) mustBe(listOf(names));
    return static_cast<std::size_t>(found - names.begin());
}

void OptionValue::mustBe(std::string_view allowed) const {
    throw InputError(fmt::format("{} must be {}, got {}", option, allowed, inQuotes(text)));
}

std::vector<std::string_view> viewNames() {
    std::vector<std::string_view> names(kViews.size());
    std::ranges::transform(kViews, names.begin(), viewName);
    return names;
}

std::vector<std::string_view> overlayNames() {
    std::vector<std::string_view> names(kOverlays.size());
    std::ranges::transform(kOverlays, names.begin(), &OverlayName::name);
    names.emplace_back("none");
    return names;
}

std::vector<std::string_view> weatherNames() {
    std::vector<std::string_view> names(namedWeathers().size());
    std::ranges::transform(namedWeathers(), names.begin(), &NamedWeather::name);
    return names;
}

std::vector<std::string_view> backendWishNames() {
    std::vector<std::string_view> names{"auto"};
    names.insert(names.end(), kBackendNames.begin(), kBackendNames.end());
    return names;
}

}  // namespace berm
