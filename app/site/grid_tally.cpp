// One pass sorts all heights into bins of a metre. Fillers and wild heights are then the bins that lie apart.
#include "app/site/grid_tally.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>
#include <tuple>
#include <utility>

#include "app/files/input_error.hpp"

namespace berm {
namespace {

constexpr int kRun = 64;             // cells of a row that are first looked at together
constexpr double kLargeGrid = 4e6;   // cells; it has so many runs that their ends alone leave no false gaps
constexpr double kLeastGap = 3;      // m between the ground and a flood of one value that is no part of it
constexpr double kLeastWild = 25;    // m; trees and buildings stand out by less
constexpr double kWildShare = 0.01;  // more cells than this are a feature of the site
constexpr int kMostJaggedRuns = 16;
constexpr std::size_t kMostNamed = 4;

using CellNumber = std::int64_t;  // by rows, in the file's order
constexpr CellNumber kNoCell = std::numeric_limits<CellNumber>::max();

// Some cells. What is kept of them does not depend on the order in which they come.
struct Cluster {
    std::int64_t count = 0;
    double low = kInfinity, high = -kInfinity;
    CellNumber lowAt = kNoCell, highAt = kNoCell;

    void add(const Cluster& other) {
        count += other.count;
        if (other.low < low || (other.low == low && other.lowAt < lowAt))
            std::tie(low, lowAt) = std::tie(other.low, other.lowAt);
        if (other.high > high || (other.high == high && other.highAt < highAt)) {
            std::tie(high, highAt) = std::tie(other.high, other.highAt);
        }
    }
    void add(double value, CellNumber at) {
        if (value > low && value < high) {
            ++count;
        } else {
            add({1, value, value, at, at});
        }
    }
    bool level() const { return low == high; }
};

// Heights are in the file's own unit.
struct Findings {
    std::map<std::size_t, Cluster> bins;  // by whole metres
    Cluster lowFillers, highFillers, spikes;

    void addOddities(const Findings& other) {
        lowFillers.add(other.lowFillers);
        highFillers.add(other.highFillers);
        spikes.add(other.spikes);
    }
};

// No filler in any unit, and not NaN.
bool isPlain(double height) {
    return height > -9000 && height < kHeightLimits.y;
}

// The lowest and highest of a full run, or NaN if it has one. Separate lanes let the compiler use vectors.
Vec2 rangeOfRun(const double* values) {
    constexpr int kLanes = 4;
    std::array<double, kLanes> low{}, high{}, sum{};
    for (int lane = 0; lane < kLanes; ++lane) low[lane] = high[lane] = values[0];
    for (int k = 0; k < kRun; k += kLanes) {
        for (int lane = 0; lane < kLanes; ++lane) {
            const double value = values[k + lane];
            low[lane] = low[lane] < value ? low[lane] : value;
            high[lane] = high[lane] > value ? high[lane] : value;
            sum[lane] += value;
        }
    }
    if (std::isnan(sum[0] + sum[1] + sum[2] + sum[3])) return Vec2(std::nan(""));
    return {std::min({low[0], low[1], low[2], low[3]}), std::max({high[0], high[1], high[2], high[3]})};
}

// Values that tools write for "nothing", and that ground may also have.
bool isUsualFiller(double height, const HeightRule& rule) {
    constexpr std::array<double, 16> heights{0,    -1,     -9,      -99,   -99.9, -99.99, -100, -500,
                                             -999, -999.9, -999.99, -1000, 255,   999,    9999, 9999.99};
    constexpr std::array<double, 6> stored{0, -9999, -32767, -32768, 32767, 65535};
    const double value = (height - rule.offset) / rule.scale;
    const auto isHeight = [&](double mark) { return std::abs(height - mark) <= 1e-7 * std::abs(mark); };
    const auto isValue = [&](double mark) { return std::abs(value - mark) < 1e-6; };
    return std::any_of(heights.begin(), heights.end(), isHeight) || std::any_of(stored.begin(), stored.end(), isValue);
}

// One thread's share of the pass.
class Counter {
public:
    Counter(const HeightRule& rule, const ImageLevel& shape, double wild)
        : rule_(rule),
          width_(shape.width),
          large_(1.0 * shape.width * shape.height > kLargeGrid),
          wild_(wild / rule.metres) {}

    void count(const GridCells& cells, const PixelBox& piece, bool again) {
        bins_.resize(static_cast<std::size_t>(kHeightLimits.y - kHeightLimits.x) + 1);
        piece_ = piece;
        jaggedRuns_ = 0;
        values_.resize(piece.count());
        cells.read(0, piece, again, values_.data());
        for (int y = 0; y < piece.height; ++y) {
            for (int x = 0; x < piece.width; x += kRun) {
                if (x + kRun > piece.width || !countAtOnce(x, y)) countEach(x, std::min(x + kRun, piece.width), y);
            }
        }
    }

    void addTo(Findings& all) const {
        all.addOddities(found_);
        for (std::size_t metre = 0; metre < bins_.size(); ++metre) {
            if (bins_[metre].count > 0) all.bins[metre].add(bins_[metre]);
        }
    }

private:
    const double* at(int x, int y) const { return &values_[static_cast<std::size_t>(y) * piece_.width + x]; }
    CellNumber numberOf(int x, int y) const { return CellNumber{piece_.y + y} * width_ + piece_.x + x; }

    Cluster& binOf(double height) { return bins_[static_cast<int>(height * rule_.metres - kHeightLimits.x)]; }

    // Most runs are all ordinary ground, or all no-data. One of ground goes into the bins of its two ends.
    bool countAtOnce(int x, int y) {
        const double* run = at(x, y);
        const Vec2 range = rangeOfRun(run);
        if (range.x == range.y && rule_.declared(range.x)) return true;
        const double a = rule_.own(range.x), b = rule_.own(range.y), low = std::min(a, b), high = std::max(a, b);
        const auto inRange = [&](double mark) { return mark >= range.x && mark <= range.y; };
        const bool ordinary = isPlain(low) && isPlain(high);
        if (!ordinary || inRange(rule_.noData[0]) || inRange(rule_.noData[1])) return false;
        if (high - low > wild_ && (!large_ || worthSearching(run))) return false;
        if ((high - low) * rule_.metres > kLeastGap && (isUsualFiller(low, rule_) || isUsualFiller(high, rule_)))
            return false;

        for (const double value : {range.x, range.y}) {
            const double height = rule_.own(value);
            Cluster& bin = binOf(height);
            const bool extreme = height <= bin.low || height >= bin.high;
            const CellNumber cell =
                extreme ? numberOf(x + static_cast<int>(std::find(run, run + kRun, value) - run), y) : kNoCell;
            bin.add({kRun / 2, height, height, cell, cell});
        }
        return true;
    }

    // For spikes: if it has a step, unless the piece has proved to be all steps.
    bool worthSearching(const double* run) {
        if (jaggedRuns_ >= kMostJaggedRuns) return false;
        const double most = wild_ / std::abs(rule_.scale);
        double steps = 0;
        for (int k = 1; k < kRun; ++k) steps += std::abs(run[k] - run[k - 1]) > most ? 1 : 0;
        if (steps > 4) ++jaggedRuns_;
        return steps > 0;
    }

    void countEach(int from, int to, int y) {
        const HeightRule rule = rule_;  // a copy stays in registers
        const double* row = at(0, y);
        const CellNumber first = numberOf(0, y);
        double before = std::nan("");
        for (int x = from; x < to; ++x) {
            const double value = row[x], height = rule.own(value);
            const bool plain = isPlain(height);
            if (plain ? value == rule.noData[0] || value == rule.noData[1] : rule.declared(value)) continue;
            if (!plain && rule.filler(value)) {
                (height < 0 ? found_.lowFillers : found_.highFillers).add(height, first + x);
                continue;
            }
            binOf(height).add(height, first + x);
            const bool followsOn = std::abs(height - std::exchange(before, height)) <= wild_;
            if (!followsOn && isSpike(x, y, height)) found_.spikes.add(height, first + x);
        }
    }

    // Far above all its neighbours, or far below.
    bool isSpike(int x, int y, double height) const {
        int above = 0, below = 0;
        for (const auto& [i, j] : {std::pair(x - 1, y), {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
            if (i < 0 || j < 0 || i >= piece_.width || j >= piece_.height) continue;
            const double rise = height - rule_.own(*at(i, j));
            if (std::abs(rise) <= wild_) return false;
            if (!std::isnan(rule_.height(*at(i, j)))) ++(rise > 0 ? above : below);
        }
        return std::max(above, below) >= 3 && std::min(above, below) == 0;
    }

    HeightRule rule_;
    int width_;
    bool large_;
    double wild_;  // in the file's unit
    PixelBox piece_;
    int jaggedRuns_ = 0;
    std::vector<double> values_;
    std::vector<Cluster> bins_;  // by whole metres
    Findings found_;             // but for its bins
};

// Puts findings into words.
class Teller {
public:
    Teller(const GridSource& source, double wild) : source_(source), wild_(wild / source.rule.metres) {}

    std::vector<std::string> tell(const Findings& found) {
        for (const Cluster& fillers : {found.lowFillers, found.highFillers}) {
            if (fillers.count == 0) continue;
            warnings_.push_back(describe(fillers, fillers.low < 0) +
                                " No ground has such a height, so it is taken as no-data.");
        }
        const Cluster ordinary = tellOfEnds(found.bins);
        const Cluster& spikes = found.spikes;
        for (const bool low : {true, false}) {
            const double height = low ? spikes.low : spikes.high;
            if (spikes.count == 0 || height < ordinary.low || height > ordinary.high || (!low && spikes.level()))
                continue;
            warnings_.push_back(
                fmt::format("The height {:.7g} at {} is over {:.0f} m from all its neighbours{}. It may be "
                            "wild, and is kept.",
                            height, place(low ? spikes.lowAt : spikes.highAt), wild_ * source_.rule.metres,
                            spikes.count > 1 ? fmt::format(", one of {} or more", spikes.count) : ""));
        }
        return warnings_;
    }

private:
    std::string place(CellNumber cell) const {
        const int width = source_.cells->levels()[0].width;
        const CellNumber row = cell / width, column = cell % width;
        const Vec2 own = source_.place(column + 0.5, row + 0.5);
        const int digits = source_.reference.unit == LengthUnit::degree ? 7 : 2;
        return fmt::format("east {:.{}f}, north {:.{}f}", own.x, digits, own.y, digits);
    }

    std::string describe(const Cluster& cells, bool low) const {
        if (cells.count == 1) return fmt::format("One cell holds {:.7g}, at {}.", cells.low, place(cells.lowAt));
        if (cells.level()) {
            return fmt::format("{} cells hold {:.7g}, the first at {}.", cells.count, cells.low, place(cells.lowAt));
        }
        return fmt::format("{} cells hold {:.7g} to {:.7g}, the {} at {}.", cells.count, cells.low, cells.high,
                           low ? "lowest" : "highest", place(low ? cells.lowAt : cells.highAt));
    }

    bool looksLikeFiller(const Cluster& bin) const { return bin.level() && isUsualFiller(bin.low, source_.rule); }

    // Tells of what lies apart from the ground, below or above. Returns the rest.
    Cluster tellOfEnds(const std::map<std::size_t, Cluster>& byMetre) {
        std::vector<Cluster> bins;
        bins.reserve(byMetre.size());
        for (const auto& entry : byMetre) bins.push_back(entry.second);
        const auto [first, last] = findGround(bins);
        Cluster ground;
        for (std::size_t k = first; k <= last; ++k) ground.add(bins[k]);
        tellOfSide({bins.begin(), bins.begin() + static_cast<std::ptrdiff_t>(first)}, ground, true);
        tellOfSide({bins.begin() + static_cast<std::ptrdiff_t>(last) + 1, bins.end()}, ground, false);
        return ground;
    }

    // The bins that hold nearly all heights but likely fillers, and those that follow on from them.
    std::pair<std::size_t, std::size_t> findGround(const std::vector<Cluster>& bins) const {
        const auto weight = [&](const Cluster& bin) { return looksLikeFiller(bin) ? 0 : bin.count; };
        std::int64_t total = 0;
        for (const Cluster& bin : bins) total += weight(bin);
        std::size_t first = 0, last = bins.size() - 1;
        if (total == 0) return {first, last};
        const double few = std::max(kWildShare * total, total >= 9 ? 1.0 : 0.0);
        for (std::int64_t passed = weight(bins[first]); passed <= few; passed += weight(bins[first])) ++first;
        for (std::int64_t passed = weight(bins[last]); passed <= few; passed += weight(bins[last])) --last;

        const double range = bins[last].high - bins[first].low;
        const auto widestGap = [&](const Cluster& bin) {
            const bool flood = looksLikeFiller(bin) && bin.count > few && range > 0;
            return flood ? kLeastGap / source_.rule.metres : std::max(wild_, looksLikeFiller(bin) ? 0 : range / 2);
        };
        while (first > 0 && bins[first].low - bins[first - 1].high <= widestGap(bins[first - 1])) --first;
        while (last + 1 < bins.size() && bins[last + 1].low - bins[last].high <= widestGap(bins[last + 1])) ++last;
        return {first, last};
    }

    void tellOfSide(const std::vector<Cluster>& bins, const Cluster& ground, bool low) {
        const std::string rest =
            fmt::format("The rest of the ground is from {:.7g} to {:.7g}", ground.low, ground.high);
        Cluster wild;
        std::size_t named = 0;
        for (const Cluster& bin : bins) {
            if (!looksLikeFiller(bin) || ++named > kMostNamed) {
                wild.add(bin);
                continue;
            }
            const double value = (bin.low - source_.rule.offset) / source_.rule.scale;
            warnings_.push_back(fmt::format("{} {}, so it is likely a filler; {} {:.7g} leaves it out.",
                                            describe(bin, low), rest, source_.noDataOption, value));
        }
        if (wild.count == 0) return;
        warnings_.push_back(fmt::format("{} {}, so this may be wild. It is kept; {} leaves out one value.",
                                        describe(wild, low), rest, source_.noDataOption));
    }

    const GridSource& source_;
    double wild_;  // in the file's unit
    std::vector<std::string> warnings_;
};

}  // namespace

Raster::Tally tallyGrid(const GridSource& source, double spacing, const OnProgress& progress) {
    const ImageLevel shape = source.cells->levels()[0];
    const double wild = std::max(kLeastWild, 3 * spacing);
    std::vector<Counter> counters(kMostScanThreads, Counter(source.rule, shape, wild));
    scanCells(*source.cells, 0, progress, [&](int thread, const GridCells& cells, const PixelBox& piece, bool again) {
        counters[thread].count(cells, piece, again);
    });
    Findings found;
    for (const Counter& counter : counters) counter.addTo(found);

    Cluster all;
    for (const auto& entry : found.bins) all.add(entry.second);
    if (all.count == 0) {
        const bool tooHigh = found.highFillers.count > 0 && !found.highFillers.level();
        throw InputError(
            source.file.string() + ": " +
            (tooHigh ? fmt::format("its values run from {:.7g} to {:.7g}, and a height may be at most {} m; "
                                   "give their scale as {}, such as 0.001 for millimetres",
                                   found.highFillers.low, found.highFillers.high, kHeightLimits.y, source.scaleOption)
                     : "every height is no-data; at least one must be measured"));
    }
    return {.lowest = all.low * source.rule.metres,
            .highest = all.high * source.rule.metres,
            .missing = std::int64_t{shape.width} * shape.height - all.count,
            .warnings = Teller(source, wild).tell(found)};
}

}  // namespace berm
