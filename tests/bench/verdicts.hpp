// A table of measurements against their targets.
#pragma once

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace berm {

class Verdicts {
public:
    void heading(std::string_view text) { text_ += fmt::format("{}\n", text); }
    void atLeast(std::string_view what, double value, double target) {
        add(what, value, ">=", target, value >= target);
    }
    void atMost(std::string_view what, double value, double target) { add(what, value, "<=", target, value <= target); }

    int print() const {
        fmt::print("\n{:50}{:>8}  target\n{}", "", "measured", text_);
        return allMet_ ? 0 : 1;
    }

private:
    void add(std::string_view what, double value, std::string_view sign, double target, bool met) {
        text_ += fmt::format("  {:48}{:8.3g}  {} {:<5} {}\n", what, value, sign, target, met ? "met" : "MISSED");
        allMet_ = allMet_ && met;
    }

    std::string text_;
    bool allMet_ = true;
};

}  // namespace berm
