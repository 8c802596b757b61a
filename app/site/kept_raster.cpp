#include "app/site/kept_raster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <condition_variable>
#include <deque>
#include <thread>

#include "app/files/bytes.hpp"
#include "app/site/grid_blocks.hpp"
#include "app/site/page_cache.hpp"
#include "app/site/survey_bytes.hpp"

namespace berm {
namespace {

constexpr std::size_t kMostBlocks = 384;  // 50 MB
constexpr std::size_t kMostAhead = 64;
constexpr double kOverviewStep = 1.0 / 1024;  // m; its heights are rounded to this, and then pack well

// Fetches blocks on a thread of its own, the latest wish first. It forgets the oldest if it cannot keep up.
class ReadAhead {
public:
    explicit ReadAhead(std::function<void(const glm::ivec2&)> fetch)
        : fetch_(std::move(fetch)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

    void wish(const glm::ivec2& place) {
        const std::lock_guard lock(mutex_);
        if (std::find(wishes_.begin(), wishes_.end(), place) != wishes_.end()) return;
        wishes_.push_back(place);
        if (wishes_.size() > kMostAhead) wishes_.pop_front();
        changed_.notify_one();
    }

private:
    void run(const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        while (changed_.wait(lock, stop, [&] { return !wishes_.empty(); }) && !stop.stop_requested()) {
            const glm::ivec2 place = wishes_.back();
            wishes_.pop_back();
            lock.unlock();
            fetch_(place);
            lock.lock();
        }
    }

    std::function<void(const glm::ivec2&)> fetch_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<glm::ivec2> wishes_;
    std::jthread thread_;  // after all that it uses
};

class KeptRaster final : public Raster {
public:
    KeptRaster(std::shared_ptr<const Raster> source, const Lattice& lattice, std::string name,
               std::shared_ptr<Pieces> pieces)
        : source_(std::move(source)), lattice_(lattice), name_(std::move(name)), pieces_(std::move(pieces)) {
        if (source_ && lattice_.count() > kMostHeldSamples)
            ahead_ = std::make_unique<ReadAhead>([this](const glm::ivec2& place) { fetch(place); });
    }

    Lattice lattice() const override { return lattice_; }

    HeightGrid read(int firstColumn, int firstRow, int columns, int rows) const override {
        const GridBlock wanted{{firstColumn, firstRow}, {firstColumn + columns, firstRow + rows}};
        HeightGrid grid = unmeasured(latticeIn(lattice_, wanted));
        wanted.forEachSquare(kKeptBlockSize, [&](const glm::ivec2& place) {
            const std::shared_ptr<const Fetched> block = fetch(place);
            if (!block->used) use(place, block, wanted.count() <= kNearby);
            copyHeights(block->grid, blockAt(place), grid, wanted);
        });
        return grid;
    }

    HeightGrid overview(int most, const OnProgress& progress) const override {
        if (std::max(lattice_.columns, lattice_.rows) <= most) return heightsIn(*this, GridBlock::allOf(lattice_));
        const std::string prefix = name_ + "\noverview ", name = prefix + std::to_string(most);
        if (const auto bytes = pieces_->find(name)) return gridFromBytes(*bytes);
        if (!source_) {
            const auto other = pieces_->findFirst(prefix);
            const Vec2 half = lattice_.edges().size() / 2.0;
            return other ? gridFromBytes(*other) : unmeasured({2, 2, lattice_.edges().low + half / 2.0, half});
        }
        auto grid = std::make_shared<HeightGrid>(source_->overview(most, progress));
        for (double& height : grid->heights) height = std::round(height / kOverviewStep) * kOverviewStep;
        pieces_->add({name, [grid] { return gridBytes(*grid); }});
        return *grid;
    }

    Tally tally(const OnProgress& progress) const override { return source_ ? source_->tally(progress) : Tally(); }

private:
    // One who reads no more than this at once is taken to be moving over the ground, and to want more beside it.
    static constexpr std::size_t kNearby = std::size_t{8} * kKeptBlockSize * kKeptBlockSize;

    struct Fetched {
        HeightGrid grid;
        std::string failure;
        mutable std::atomic<bool> used = false;

        Fetched(HeightGrid heights, std::string why) : grid(std::move(heights)), failure(std::move(why)) {}
        Fetched(Fetched&& other) noexcept : Fetched(std::move(other.grid), std::move(other.failure)) {}
    };

    GridBlock blockAt(const glm::ivec2& place) const {
        return GridBlock::square(place, kKeptBlockSize).within(GridBlock::allOf(lattice_));
    }

    std::string nameAt(const glm::ivec2& place) const { return fmt::format("{}\n{} {}", name_, place.x, place.y); }

    HeightGrid stored(const glm::ivec2& place) const {
        const Lattice lattice = latticeIn(lattice_, blockAt(place));
        const std::optional<std::string> bytes = pieces_->find(nameAt(place));
        HeightGrid grid = bytes ? gridFromBytes(*bytes) : unmeasured(lattice);
        if (grid.columns != lattice.columns || grid.rows != lattice.rows) throw rec::Unsound();
        return grid;
    }

    std::shared_ptr<const Fetched> fetch(const glm::ivec2& place) const {
        return cache_.get(place, [&] {
            try {
                return Fetched(source_ ? heightsIn(*source_, blockAt(place)) : stored(place), "");
            } catch (const std::runtime_error& error) {
                return Fetched(unmeasured(latticeIn(lattice_, blockAt(place))), error.what());
            }
        });
    }

    // A block that has left the cache before it is recorded is read again.
    void use(const glm::ivec2& place, const std::shared_ptr<const Fetched>& block, bool readOn) const {
        if (!block->failure.empty()) return pieces_->fail(block->failure);
        if (source_) {
            pieces_->add({nameAt(place), [cached = std::weak_ptr(block), source = source_, part = blockAt(place)] {
                              const auto held = cached.lock();
                              return held ? gridBytes(held->grid) : gridBytes(heightsIn(*source, part));
                          }});
        }
        block->used = true;
        if (!ahead_ || !readOn) return;
        const GridBlock around = blockAt(place).grown(kKeptBlockSize).within(GridBlock::allOf(lattice_));
        around.forEachSquare(kKeptBlockSize, [&](const glm::ivec2& next) { ahead_->wish(next); });
    }

    std::shared_ptr<const Raster> source_;
    Lattice lattice_;
    std::string name_;
    std::shared_ptr<Pieces> pieces_;
    PageCache<Fetched> cache_{kMostBlocks};
    std::unique_ptr<ReadAhead> ahead_;  // after all that its thread uses
};

}  // namespace

std::shared_ptr<const Raster> keptRaster(std::shared_ptr<const Raster> source, const Lattice& lattice, std::string name,
                                         std::shared_ptr<Pieces> pieces) {
    return std::make_shared<const KeptRaster>(std::move(source), lattice, std::move(name), std::move(pieces));
}

}  // namespace berm
