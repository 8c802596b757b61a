// The pieces that a page's pictures are made of, as inline SVG.
#pragma once

#include <string>
#include <string_view>

namespace berm::html {

// `more` is further attributes, each after a space.
std::string svg(double width, double height, std::string_view about, const std::string& body, const char* more = "");
std::string label(double x, double y, std::string_view text, const char* anchor = "middle");
std::string block(double x, double y, double width, double height, const char* colour);

// What the colours mean, to stand below a picture. `shape` is a style.
std::string swatch(const char* colour, std::string_view text, const char* shape = "");
std::string key(const std::string& swatches);

// The least of 1, 2, 5, 10, ... that is no less.
double roundStep(double least);

}  // namespace berm::html
