// What the tests of point files and LandXML share.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

#include "app/files/input_error.hpp"
#include "app/site/readers.hpp"
#include "tests/app/scratch_folder.hpp"

namespace berm {

class VectorFiles : public ::testing::Test {
protected:
    using Reader = SurveyFile (*)(const std::filesystem::path&, const SurveyOptions&, const OnProgress&);

    explicit VectorFiles(Reader reader) : reader_(reader) {}

    SurveyFile read(const std::string& bytes, const SurveyOptions& options = {},
                    const OnProgress& progress = {}) const {
        return reader_(folder_.write("site.any", bytes), options, progress);
    }

    // The message from the file's name on.
    std::string refusal(const std::string& bytes, const SurveyOptions& options = {}) const {
        try {
            read(bytes, options);
        } catch (const InputError& error) {
            return replaced(error.what(), (folder_ / "").string(), "");
        }
        return "it was read";
    }

    ScratchFolder folder_;

private:
    Reader reader_;
};

inline ::testing::AssertionResult says(const std::string& text, std::initializer_list<std::string_view> pieces) {
    for (const std::string_view piece : pieces) {
        if (text.find(piece) == std::string::npos)
            return ::testing::AssertionFailure() << piece << " is not in: " << text;
    }
    return ::testing::AssertionSuccess();
}

inline std::string joined(const std::vector<std::string>& sentences) {
    return fmt::format("{}", fmt::join(sentences, " "));
}

inline std::string everywhere(std::string text, const std::string& piece, const std::string& with) {
    for (std::size_t at = 0; (at = text.find(piece, at)) != std::string::npos; at += with.size()) {
        text.replace(at, piece.size(), with);
    }
    return text;
}

// Of ASCII text.
inline std::string inUtf16(const std::string& text, bool bigEndian, bool marked) {
    std::string bytes = !marked ? "" : bigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char c : text) bytes += bigEndian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

inline SiteBox boxOf(const Tin& tin) {
    SiteBox box;
    for (const Vec3& point : tin.points) box.add(point);
    return box;
}

inline double signedArea(const Vec2& a, const Vec2& b, const Vec2& c) {
    return ((b - a).x * (c - a).y - (b - a).y * (c - a).x) / 2;
}

// Clockwise faces count against it.
inline double planArea(const Tin& tin) {
    double area = 0;
    for (const auto& [a, b, c] : tin.faces) area += signedArea(tin.points[a], tin.points[b], tin.points[c]);
    return area;
}

inline double volumeAboveZero(const Tin& tin) {
    double volume = 0;
    for (const auto& [a, b, c] : tin.faces) {
        const Vec3 &p = tin.points[a], &q = tin.points[b], &r = tin.points[c];
        volume += signedArea(p, q, r) * (p.z + q.z + r.z) / 3;
    }
    return volume;
}

// NaN off the faces.
inline double heightOn(const Tin& tin, const Vec2& at) {
    for (const auto& [a, b, c] : tin.faces) {
        const Vec3 &p = tin.points[a], &q = tin.points[b], &r = tin.points[c];
        const Vec3 shares =
            Vec3(signedArea(at, q, r), signedArea(p, at, r), signedArea(p, q, at)) / signedArea(p, q, r);
        if (shares.x > -1e-9 && shares.y > -1e-9 && shares.z > -1e-9) return glm::dot(shares, Vec3(p.z, q.z, r.z));
    }
    return std::nan("");
}

// 100 m east by 40 m north, on a plane that rises 1 m to the east and 2 m to the north.
inline constexpr Vec2 kLopsidedCorner{431000, 5401000};
inline std::vector<Vec3> lopsidedSite(const Vec2& corner = kLopsidedCorner) {
    std::vector<Vec3> points;
    for (int i = 0; i <= 10; ++i) {
        for (int j = 0; j <= 10; ++j) points.emplace_back(corner + Vec2(10 * i, 4 * j), 80.25 + 0.1 * i + 0.2 * j);
    }
    return points;
}

// Numbers are read exactly, so only the sums round.
inline void expectLopsided(const SurveyFile& survey, const Vec2& corner = kLopsidedCorner) {
    const Tin& tin = *survey.tin;
    EXPECT_EQ(tin.points.size(), 121U);
    EXPECT_LT(glm::length(boxOf(tin).low - corner), 1e-6);
    EXPECT_LT(glm::length(boxOf(tin).size() - Vec2(100, 40)), 1e-6);
    EXPECT_NEAR(planArea(tin), 4000, 1e-4);
    EXPECT_NEAR(heightOn(tin, corner + Vec2(93, 7)), 80.25 + 0.93 + 0.35, 1e-6);
}

}  // namespace berm
