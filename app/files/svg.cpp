#include "app/files/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/files/html.hpp"

namespace berm::html {

std::string svg(double width, double height, std::string_view about, const std::string& body, const char* more) {
    return fmt::format(R"(<svg viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}"{}>{}</svg>)", width, height,
                       escaped(about), more, body);
}

std::string label(double x, double y, std::string_view text, const char* anchor) {
    return fmt::format(R"(<text x="{:.0f}" y="{:.0f}" text-anchor="{}">{}</text>)", x, y, anchor, escaped(text));
}

std::string block(double x, double y, double width, double height, const char* colour) {
    return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)", x, y,
                       std::max(width, 0.0), std::max(height, 0.0), colour);
}

std::string swatch(const char* colour, std::string_view text, const char* shape) {
    return fmt::format(R"(<span><i style="background:{};{}"></i>{}</span>)", colour, shape, escaped(text));
}

std::string key(const std::string& swatches) {
    return "<div class=\"key\">" + swatches + "</div>";
}

double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(std::max(least, 1e-300))));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= least) return factor * power;
    }
    return 10 * power;
}

}  // namespace berm::html
