#include "app/site/point_header.hpp"

#include "app/files/wording.hpp"
#include "app/site/survey_text.hpp"

namespace berm {
namespace {

using Role = ColumnTitle::Role;

struct KnownTitles {
    Role role;
    int rank;
    std::string_view words;  // in lower case, each between spaces
};
constexpr int kDegreeRank = 3, kLooseRank = 4;
constexpr std::array<KnownTitles, 13> kKnownTitles{{
    {Role::east, 0,
     " easting eastings east rechtswert rechts rw ostwert ost est este leste oost øst öst öster östlig itä ita wschód "
     "восток 东坐标 東座標 "},
    {Role::north, 0,
     " northing northings north hochwert hoch hw nordwert nord norte noord norr nordlig pohjoinen północ север 北坐标 "
     "北座標 "},
    {Role::east, 1, " x "},
    {Role::north, 1, " y "},
    {Role::east, 2, " e o ø ö "},
    {Role::north, 2, " n "},
    {Role::east, kDegreeRank, " longitude lon long lng longitud longitudine länge laenge längengrad долгота 经度 "},
    {Role::north, kDegreeRank, " latitude lat latitud latitudine breite breitengrad широта 纬度 "},
    {Role::height, 0,
     " elevation elevations elev ele el z rl reducedlevel orthoheight orthometricheight orthoht orthometric ahd "
     "elevación elevacion elevação elevacao élévation cota cote quota kote rzędna отметка 高程 標高 "},
    {Role::height, 1,
     " height heights level levels lvl h ht hgt altitude alt höhe hoehe hohe hoogte hauteur altura altitud høyde hoyde "
     "højde höjd hojd korkeus wysokość výška высота gridcode rastervalu "},
    {Role::height, 2, " ellipsoidalheight ellipsoidheight ellipsheight ellheight ellht hae "},
    {Role::name, 0, " point pt pnt p name number no nr num id pid punkt punktnummer punto ponto piste nom nombre "},
    {Role::name, 1, " fid objectid station "},
}};

// Words that say nothing of which column it is.
constexpr std::string_view kPadding =
    " coord coords coordinate coordinates koordinate coordenada coordonnée point pt local grid ground utm map pos "
    "position value in of wgs84 gps decimal design existing survey surveyed us u s int intl international ";

// A column with one of these in its title holds no coordinate, whatever else the title says.
constexpr std::string_view kNoCoordinate =
    " rms error err sd std stdev sigma accuracy precision residual delta diff offset false code desc description depth "
    "intensity class classification time ";

bool among(std::string_view words, const std::string& word) {
    return words.find(" " + word + " ") != std::string_view::npos;
}

// Latin-1 and Cyrillic capitals are lowered too.
std::string folded(std::string_view text) {
    std::string lower = lowerCase(text);
    for (std::size_t k = 0; k + 1 < lower.size(); ++k) {
        const auto next = static_cast<unsigned char>(lower[k + 1]);
        if ((lower[k] == '\xC3' && next < 0x9F) || (lower[k] == '\xD0' && next >= 0x90 && next < 0xA0)) {
            lower[k + 1] = static_cast<char>(next + 0x20);
        } else if (lower[k] == '\xD0' && next >= 0xA0 && next < 0xB0) {
            lower[k] = '\xD1';
            lower[k + 1] = static_cast<char>(next - 0x20);
        }
    }
    return lower;
}

std::vector<std::string> wordsOf(std::string_view text) {
    std::vector<std::string> words(1);
    std::string plain = folded(text);
    for (std::size_t at = 0; (at = plain.find("\u00A0", at)) != std::string::npos;) plain.replace(at, 2, " ");
    for (const char c : plain) {
        if (isDigit(c) || (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80) {
            words.back() += c;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    if (words.back().empty()) words.pop_back();
    return words;
}

std::optional<LengthUnit> unitOfWord(const std::string& word) {
    if (among(" m mm cm km metre metres meter meters ", word)) return LengthUnit::metre;
    if (among(" ft feet foot ift ", word)) return LengthUnit::foot;
    if (among(" usft ftus sft usfeet usfoot ussft ussurveyfoot ussurveyfeet ", word)) return LengthUnit::usFoot;
    if (among(" deg degree degrees dd ° ", word)) return LengthUnit::degree;
    return std::nullopt;
}

bool recognise(const std::string& word, ColumnTitle& title) {
    for (const KnownTitles& known : kKnownTitles) {
        if (word.empty() || !among(known.words, word)) continue;
        title.role = known.role;
        title.rank = known.rank;
        if (known.rank == kDegreeRank) title.unit = LengthUnit::degree;
        return true;
    }
    return false;
}

// "PointX" and "Xcoord" have no break between their words.
std::string withoutPadding(std::string word) {
    for (const std::string_view padding : {"coordinate", "coord", "point", "utm", "pos", "local", "grid", "pt"}) {
        if (word.starts_with(padding)) return word.substr(padding.size());
        if (word.ends_with(padding)) return word.substr(0, word.size() - padding.size());
    }
    return word;
}

// "X (Northing)": many countries' X runs north, and the word in brackets settles it.
void takeBracketedAxis(std::string_view text, ColumnTitle& title) {
    const std::size_t open = text.find_first_of("([", 1);
    if (open == std::string_view::npos || title.rank != 1 || (title.role != Role::east && title.role != Role::north))
        return;
    for (const std::string& word : wordsOf(text.substr(open))) {
        ColumnTitle inner;
        if (recognise(word, inner) && inner.rank != 1 && (inner.role == Role::east || inner.role == Role::north))
            title.role = inner.role;
    }
}

// "Easting NAD83", "SP_East", "RL_AHD" and "mE". A name such as "north field" is none.
void recogniseLoosely(std::string_view text, const std::vector<std::string>& words, ColumnTitle& title) {
    constexpr std::size_t kMostWords = 4;
    const auto isCode = [](const std::string& word) {
        return among(" east north ", word) || word.size() <= 3 || isDigit(word.back());
    };
    const bool coded = std::all_of(words.begin(), words.end(), isCode);
    for (std::size_t k = 0; k < words.size() && words.size() <= kMostWords && title.role == Role::other; ++k) {
        const std::string& word = words[k];
        if (text == "mE" || word == "easting" || (coded && word == "east")) title.role = Role::east;
        if (text == "mN" || word == "northing" || (coded && word == "north")) title.role = Role::north;
        if (among(" elevation elev rl ", word)) title.role = Role::height;
    }
    title.rank = kLooseRank;
}

bool holdsNoCoordinate(std::string_view text) {
    const std::vector<std::string> words = wordsOf(text);
    return std::any_of(words.begin(), words.end(), [](const std::string& word) { return among(kNoCoordinate, word); });
}

ColumnTitle titleOf(std::string_view text) {
    ColumnTitle title{.text = std::string(text), .unit = unitNamedIn(text)};
    std::vector<std::string> words = wordsOf(text.substr(0, text.find_first_of("([", 1)));
    for (const std::string& word : wordsOf(text)) {
        if (among(" mm cm km ", word)) title.unitSize = word == "mm" ? 0.001 : word == "cm" ? 0.01 : 1000;
    }
    std::string whole, bare;
    for (const std::string& word : words) {
        whole += word;
        if (!among(kPadding, word) && !unitOfWord(word)) bare += word;
    }
    if (recognise(whole, title) || recognise(bare, title) || recognise(withoutPadding(bare), title)) {
        takeBracketedAxis(text, title);
        return title;
    }
    // "Northing Y" and "X/Easting" say it twice.
    if (words.size() == 2) {
        if (words[0].size() == 1) std::swap(words[0], words[1]);
        if (among(" x y z ", words[1])) recognise(words[0], title);
    }
    if (title.role == Role::other && !holdsNoCoordinate(text)) recogniseLoosely(text, words, title);
    return title;
}

// Where spaces set the columns apart, a title of several words has to be put together again.
std::vector<std::string> joinWords(const FieldRow& row) {
    std::vector<std::string> titles;
    std::ptrdiff_t open = 0;
    for (const std::string_view field : row.fields) {
        const std::string word = lowerCase(field.substr(0, field.find('.')));
        const std::string before = titles.empty() ? "" : lowerCase(titles.back());
        const bool continues = open > 0 || field.starts_with('(') || field.starts_with('[') || unitOfWord(word) ||
                               among(" coord coordinate ", word) || among(" local grid reduced ortho ", before) ||
                               (among(" point pt pt. ", before) && among(" number no id name # ", word));
        if (continues && !titles.empty()) {
            titles.back() += " " + std::string(field);
        } else {
            titles.emplace_back(field);
        }
        open += std::count(field.begin(), field.end(), '(') - std::count(field.begin(), field.end(), ')');
    }
    return titles;
}

}  // namespace

std::optional<LengthUnit> unitNamedIn(std::string_view phrase) {
    const std::vector<std::string> words = wordsOf(phrase);
    const bool survey =
        std::any_of(words.begin(), words.end(), [](const auto& word) { return among(" us survey ", word); });
    for (const std::string& word : words) {
        if (const auto unit = unitOfWord(word)) return unit == LengthUnit::foot && survey ? LengthUnit::usFoot : unit;
    }
    return std::nullopt;
}

std::vector<ColumnTitle> readTitles(std::string_view line, char separator) {
    constexpr std::size_t kLongestHeader = 10000;  // bytes
    if (line.size() > kLongestHeader) return {};
    FieldRow row;
    row.split(line, separator);
    std::vector<ColumnTitle> titles;
    if (separator == ' ') {
        for (const std::string& text : joinWords(row)) titles.push_back(titleOf(text));
    } else {
        for (const std::string_view text : row.fields) titles.push_back(titleOf(text));
    }
    const auto has = [&](Role role) {
        return std::any_of(titles.begin(), titles.end(), [&](const ColumnTitle& title) { return title.role == role; });
    };
    return has(Role::east) && has(Role::north) && row.numbers() < 2 ? titles : std::vector<ColumnTitle>();
}

std::optional<PointColumns> columnsByTitle(std::span<const ColumnTitle> titles, const std::vector<bool>& numeric) {
    const auto isNumeric = [&](std::size_t k) { return k < numeric.size() && numeric[k]; };
    // A northing of the easting's own rank comes first, since the N of "N,X,Y,Z" is a number.
    const auto best = [&](Role role, int wanted) {
        std::optional<std::size_t> found;
        const auto rank = [&](std::size_t k) { return titles[k].rank == wanted ? -1 : titles[k].rank; };
        for (std::size_t k = 0; k < titles.size(); ++k) {
            if (titles[k].role != role || (role != Role::name && !isNumeric(k))) continue;
            if (!found || rank(k) < rank(*found)) found = k;
        }
        return found;
    };
    const auto east = best(Role::east, 0);
    const auto north = east ? best(Role::north, titles[*east].rank) : std::nullopt;
    if (!east || !north) return std::nullopt;
    auto height = best(Role::height, 0);
    const bool titled = std::any_of(titles.begin(), titles.end(), [](const auto& t) { return t.role == Role::height; });
    for (std::size_t k = std::max(*east, *north) + 1; !height && !titled && k < titles.size(); ++k) {
        if (isNumeric(k) && titles[k].role == Role::other && !holdsNoCoordinate(titles[k].text)) height = k;
    }
    if (!height) return std::nullopt;
    return PointColumns{*east, *north, *height, best(Role::name, 0)};
}

}  // namespace berm
