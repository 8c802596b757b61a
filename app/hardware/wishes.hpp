// What the user may ask of the hardware. docs/engineer/backends.md gives the rules by which `auto` is settled.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "physics/core/backend.hpp"

namespace berm {

// None is `auto`, in both.
using BackendWish = std::optional<Backend>;
using DetailWish = std::optional<double>;  // see Model::detail

struct NamedDetail {
    std::string_view name;
    double detail;
};

// Eight times the particles are half as wide.
inline constexpr std::array<NamedDetail, 5> kNamedDetails{
    {{"low", 0.5}, {"standard", 1}, {"high", 8}, {"very-high", 30}, {"ultra", 100}}};
inline constexpr double kLeastDetail = 0.25, kMostDetail = 100;
inline constexpr std::string_view kDetailsAllowed =
    "auto, low, standard, high, very-high, ultra, or a number from 0.25 to 100";

// Takes a name, `auto` or a number. Returns false, and changes nothing, for any other text.
bool readDetail(std::string_view text, DetailWish& wish);

// Its name if it has one, or else its number.
std::string detailName(double detail);

std::optional<Backend> backendNamed(std::string_view name);

struct BackendChoice {
    Backend backend = Backend::cpu;
    std::string reason = "it was asked for";
    bool missed = false;  // the CPU stands in for a device that would have mattered, so the user should be told

    // Such as "the CPU is used: no NVIDIA driver is installed".
    std::string line() const;
};

}  // namespace berm
