#include "render/cab/cab_canvas.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace berm::render {
namespace {

// Strokes are parted by spaces. Each point is two digits: x from 0 to 4, and y from the base line at 1 to a capital's
// top at 9. A point after ~ is a corner that the stroke curves past.
constexpr std::pair<char, std::string_view> kLetters[] = {{'0', "05~09~4945~41~0105"},
                                                          {'1', "172921"},
                                                          {'2', "07~09~49~46~030141"},
                                                          {'3', "08~19~49~4515 15~45~41~1102"},
                                                          {'4', "31390343"},
                                                          {'5', "49090516~46~41~1102"},
                                                          {'6', "39~0904~01~41~46~1604"},
                                                          {'7', "094911"},
                                                          {'8', "25~05~09~49~4525~05~01~41~4525"},
                                                          {'9', "11~4146~49~09~04~3446"},
                                                          {'A', "012941 1333"},
                                                          {'B', "010929~49~4525~45~412101 0525"},
                                                          {'C', "48~39~0905~01~3142"},
                                                          {'D', "0109~4945~4101"},
                                                          {'E', "49090141 0535"},
                                                          {'F', "490901 0535"},
                                                          {'G', "48~39~0905~01~414525"},
                                                          {'H', "0109 4149 0545"},
                                                          {'I', "2129 1131 1939"},
                                                          {'K', "0109 490541"},
                                                          {'L', "090141"},
                                                          {'M', "0109244941"},
                                                          {'N', "01094149"},
                                                          {'O', "05~09~4945~41~0105"},
                                                          {'P', "010929~49~452505"},
                                                          {'R', "010929~49~452505 2541"},
                                                          {'S', "48~39~09~06~44~41~1102"},
                                                          {'T', "0949 2921"},
                                                          {'U', "0904~01~414449"},
                                                          {'V', "092149"},
                                                          {'W', "0911263149"},
                                                          {'Y', "092549 2521"},
                                                          {'f', "1117~1939 0636"},
                                                          {'h', "0901 05~17~474441"},
                                                          {'k', "0901 470441"},
                                                          {'m', "0107 06~17~272521 26~37~474541"},
                                                          {'p', "0700 06~17~47~42~1203"},
                                                          {'r', "1117 15~2747"},
                                                          {'t', "2923~2141 0747"},
                                                          {'.', "1111"},
                                                          {'-', "1545"},
                                                          {'/', "1139"},
                                                          {'%', "0149 0808 4242"},
                                                          {'*', "08~09~29~27~0708"}};

using Segment = std::pair<Vec2, Vec2>;

// As in TrueType, a stroke passes midway between two corners in a row.
void addStroke(std::string_view stroke, std::vector<Segment>& segments) {
    std::vector<std::pair<Vec2, bool>> points;
    for (std::size_t k = 0; k < stroke.size(); k += 2) {
        const bool corner = stroke[k] == '~';
        if (corner) ++k;
        points.emplace_back(Vec2(stroke[k] - '0', stroke[k + 1] - '1'), corner);
    }
    Vec2 pen = points[0].first;
    for (std::size_t k = 1; k < points.size(); ++k) {
        const auto [point, corner] = points[k];
        const Vec2 start = pen;
        const Vec2 end = !corner ? point : glm::mix(point, points[k + 1].first, points[k + 1].second ? 0.5 : 1.0);
        const int steps = corner ? 4 : 1;
        for (int step = 1; step <= steps; ++step) {
            const double t = static_cast<double>(step) / steps;
            const Vec2 next = glm::mix(glm::mix(start, point, t), glm::mix(point, end, t), t);
            segments.emplace_back(pen, next);
            pen = next;
        }
    }
}

std::vector<Segment> segmentsOf(char letter) {
    std::vector<Segment> segments;
    const auto* found = std::find_if(std::begin(kLetters), std::end(kLetters),
                                     [&](const auto& entry) { return entry.first == letter; });
    for (std::string_view rest = found == std::end(kLetters) ? "" : found->second; !rest.empty();) {
        const std::size_t end = std::min(rest.find(' '), rest.size());
        addStroke(rest.substr(0, end), segments);
        rest.remove_prefix(std::min(end + 1, rest.size()));
    }
    return segments;
}

double advanceOf(char letter) {
    return letter == '.' || letter == ' ' || letter == '*' ? 3.8 : 6.3;
}

}  // namespace

Canvas::Canvas(Texture& texture, double scale, const Vec2& low, const Vec2& high)
    : texture_(texture), scale_(scale), low_(glm::round(scale * low)), high_(glm::round(scale * high)) {}

// `distance` is from a shape's edge, and is below 0 inside it.
template <class Distance>
void Canvas::fill(const Vec2& low, const Vec2& high, const Vec3& colour, const Distance& distance) {
    const glm::ivec2 first = glm::max(glm::ivec2(scale_ * low) - 1, low_),
                     last = glm::min(glm::ivec2(scale_ * high) + 2, high_);
    const std::array<double, 3> bytes{255 * colour.r, 255 * colour.g, 255 * colour.b};
    for (int y = first.y; y < last.y; ++y) {
        for (int x = first.x; x < last.x; ++x) {
            const double cover = std::min(0.5 - scale_ * distance((x + 0.5) / scale_, (y + 0.5) / scale_), 1.0);
            if (cover <= 0) continue;
            Texture::Texel& texel = texture_.at(x, y);
            for (int k = 0; k < 3; ++k) texel[k] = static_cast<std::uint8_t>(texel[k] + cover * (bytes[k] - texel[k]));
        }
    }
}

void Canvas::clear(const Vec3& colour) {
    texture_.set(low_.x, low_.y, glm::vec4(colour, 1));
    const Texture::Texel texel = texture_.at(low_.x, low_.y);
    for (int y = low_.y; y < high_.y; ++y) std::fill_n(&texture_.at(low_.x, y), high_.x - low_.x, texel);
}

void Canvas::line(const Vec2& from, const Vec2& to, double width, const Vec3& colour) {
    const Vec2 run = to - from, along = run / std::max(glm::dot(run, run), 1e-9);
    fill(glm::min(from, to) - width / 2, glm::max(from, to) + width / 2, colour, [&](double x, double y) {
        const double t = std::clamp((x - from.x) * along.x + (y - from.y) * along.y, 0.0, 1.0);
        return std::sqrt(square(x - from.x - t * run.x) + square(y - from.y - t * run.y)) - width / 2;
    });
}

void Canvas::arc(const Vec2& centre, double radius, double from, double to, double width, const Vec3& colour) {
    fill(centre - radius - width, centre + radius + width, colour, [&](double x, double y) {
        const double off = std::abs(std::sqrt(square(x - centre.x) + square(y - centre.y)) - radius) - width / 2;
        if (off > 1) return off;
        const double angle = std::atan2(x - centre.x, centre.y - y);
        return std::max({off, radius * (from - angle), radius * (angle - to)});
    });
}

void Canvas::segment(const Vec2& centre, double radius, const Vec2& through, double slope, const Vec3& colour) {
    const Vec2 up(std::sin(slope), -std::cos(slope));
    fill(centre - radius, centre + radius, colour, [&](double x, double y) {
        return std::max(std::sqrt(square(x - centre.x) + square(y - centre.y)) - radius,
                        (x - through.x) * up.x + (y - through.y) * up.y);
    });
}

void Canvas::text(std::string_view words, const Vec2& at, double height, const Vec3& colour, double align) {
    const Vec2 unit = height / 8 * Vec2(1, -1);
    double length = -2.3;
    for (const char letter : words) length += advanceOf(letter);
    Vec2 pen = at - Vec2(align * length * unit.x, 0);
    for (const char letter : words) {
        const double width = (letter == '.' ? 0.2 : 0.125) * height;
        for (const auto& [from, to] : segmentsOf(letter)) line(pen + unit * from, pen + unit * to, width, colour);
        pen.x += advanceOf(letter) * unit.x;
    }
}

void Canvas::touch() {
    texture_.touch(low_, high_);
}

}  // namespace berm::render
