#include "render/plan/zone_lettering.hpp"

#include <algorithm>
#include <array>
#include <charconv>

namespace berm::render {
namespace {

// A path is pairs of letters, x then y, on a grid on which "a" is 0. The baseline is at y = "e" and a figure's top at
// "q". A space lifts the pen.
struct Glyph {
    char letter;
    int width;
    std::string_view path;
};

constexpr double kBaseline = 4, kHeight = 12, kGap = 3.2, kSpace = 1.5;

constexpr std::array<Glyph, 76> kGlyphs{{{'0', 7, "debfaiambpdqeqgphmhigfeede"},
                                         {'1', 7, "boeqee behe"},
                                         {'2', 7, "aobpdqeqgphnglaehe"},
                                         {'3', 7, "apcqeqgpgmekck ekgjhhgfeeceaf"},
                                         {'4', 7, "fefqahhh"},
                                         {'5', 7, "gqbqalclelgkhihhgfeeceaf"},
                                         {'6', 7, "gqeqcpamahbfdeeegfhhhigkeldlbkai"},
                                         {'7', 7, "aqhqce"},
                                         {'8', 7, "dkbmbodqeqgogmekdkbjahbfdeeegfhhgjek"},
                                         {'9', 7, "bedeffhihngpeqdqbpanambkdjejgkhm"},
                                         {'.', 2, "bebf"},
                                         {'*', 4, "cqbqapanbmdmenepdqcq"},
                                         {'k', 6, "aqae fmahcjge"},
                                         {'N', 8, "aeaqieiq"},
                                         {'g', 6, "gmgdfbdabb gkemcmakagceeegg"},
                                         {'m', 10, "amae akcmemfkfe fkhmjmkkke"},
                                         {'t', 5, "cpcfdefe amfm"},
                                         {'A', 9, "aeeqfqje bhih"},
                                         {'B', 8, "aeaqfqhphmfkak fkiiigfeae"},
                                         {'C', 8, "ipgqeqboalajbgeegeif"},
                                         {'D', 8, "aeaqeqhoilijhgeeae"},
                                         {'E', 7, "hqaqaehe akgk"},
                                         {'F', 7, "hqaqae akgk"},
                                         {'G', 9, "ipgqeqboalajbgeegejfjkfk"},
                                         {'H', 8, "aeaq ieiq akik"},
                                         {'I', 2, "bebq"},
                                         {'J', 5, "fqfhefceae"},
                                         {'K', 8, "aeaq hqaj clie"},
                                         {'L', 7, "aqaehe"},
                                         {'M', 10, "aeaqfhkqke"},
                                         {'O', 10, "eebgajalboeqgqjoklkjjggeee"},
                                         {'P', 8, "aeaqfqhpinhkfjaj"},
                                         {'Q', 10, "eebgajalboeqgqjoklkjjggeee ghkd"},
                                         {'R', 8, "aeaqfqhpinhlfkak ekie"},
                                         {'S', 8, "hpfqdqbpanblhjihhffedeaf"},
                                         {'T', 8, "aqiq eqee"},
                                         {'U', 8, "aqahbfdefehfihiq"},
                                         {'V', 8, "aqeeiq"},
                                         {'W', 12, "aqdegojemq"},
                                         {'X', 8, "aeiq aqie"},
                                         {'Y', 8, "aqekiq ekee"},
                                         {'Z', 8, "aqiqaeie"},
                                         {'a', 6, "bmemgkge giciahafceeegg"},
                                         {'b', 6, "aqae akcmemgkggeeceag"},
                                         {'c', 6, "glemcmakagceeegf"},
                                         {'d', 6, "gqge gkemcmakagceeegg"},
                                         {'e', 6, "aigigkemcmakagceeegf"},
                                         {'f', 5, "fqdqcpce amfm"},
                                         {'h', 6, "aqae akcmemgkge"},
                                         {'i', 1, "aeam apaq"},
                                         {'j', 3, "cmccbbab cpcq"},
                                         {'l', 1, "aeaq"},
                                         {'n', 6, "amae akcmemgkge"},
                                         {'o', 6, "ceagakcmemgkggeece"},
                                         {'p', 6, "amab akcmemgkggeeceag"},
                                         {'q', 6, "gmgb gkemcmakagceeegg"},
                                         {'r', 4, "amae akcmem"},
                                         {'s', 6, "fmcmalajghgfeeae"},
                                         {'u', 6, "gmge ggeeceagam"},
                                         {'v', 6, "amdegm"},
                                         {'w', 10, "amcefliekm"},
                                         {'x', 6, "aegm amge"},
                                         {'y', 6, "amde gmcbab"},
                                         {'z', 6, "amgmaege"},
                                         {'-', 5, "ajfj"},
                                         {'+', 8, "ajij efen"},
                                         {',', 2, "bfac"},
                                         {':', 2, "bebf blbm"},
                                         {'/', 5, "adfq"},
                                         {'%', 10, "bejq anaqdqdnan hehhkhkehe"},
                                         {'!', 2, "bqbi bebf"},
                                         {'?', 6, "apcqeqgogmdkdi dedf"},
                                         {'(', 3, "drboajbedc"},
                                         {')', 3, "arcodjceac"},
                                         {'\'', 1, "aqan"},
                                         {'=', 7, "ahhh alhl"}}};

// The next letter of UTF-8 text, without its accent. One that is not Latin is a question mark.
char takeLetter(std::string_view& text) {
    constexpr std::string_view kPlain =
        "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";  // from U+00C0
    const auto follows = [&](std::size_t k) {
        return k < text.size() && (static_cast<unsigned char>(text[k]) & 0xC0U) == 0x80U;
    };
    const auto lead = static_cast<unsigned char>(text[0]);
    char plain = lead < 0x80U ? text[0] : '?';
    if (lead == 0xC3U && follows(1)) plain = kPlain[static_cast<unsigned char>(text[1]) & 0x3FU];
    if (text.starts_with("\xC2\xB0")) plain = '*';
    std::size_t length = 1;
    while (follows(length)) ++length;
    text.remove_prefix(length);
    return plain;
}

}  // namespace

Lettering letter(std::string_view text) {
    Lettering lettering;
    double left = 0;
    while (!text.empty()) {
        const char wanted = takeLetter(text);
        const auto* glyph =
            std::find_if(kGlyphs.begin(), kGlyphs.end(), [&](const Glyph& each) { return each.letter == wanted; });
        if (glyph == kGlyphs.end()) {
            left += kSpace + kGap;
            continue;
        }
        const std::string_view path = glyph->path;
        const auto point = [&](std::size_t k) {
            return Vec2(left + path[k] - 'a', path[k + 1] - 'a' - kBaseline) / kHeight;
        };
        for (std::size_t k = 0; k + 3 < path.size(); k += 2) {
            if (path[k + 2] == ' ') k += 3;
            lettering.strokes.emplace_back(point(k), point(k + 2));
        }
        left += glyph->width + kGap;
    }
    lettering.width = std::max(left - kGap, 0.0) / kHeight;
    return lettering;
}

std::string figureWithUnit(double value, int decimals, std::string_view unit) {
    std::array<char, 32> digits{};
    const double held = std::clamp(value, -1e15, 1e15);
    char* end =
        std::to_chars(digits.data(), digits.data() + digits.size(), held, std::chars_format::fixed, decimals).ptr;
    return std::string(digits.data(), end).append(unit);
}

}  // namespace berm::render
