#include "app/site/grid_cells.hpp"

#include <atomic>
#include <future>
#include <thread>

namespace berm {
namespace {

constexpr int kCellsInPiece = 1 << 16;       // they stay in the processor's cache
constexpr int kFewestRows = 8;               // so that most cells have their neighbours in the same piece
constexpr double kLargestBlock = 1 << 21;    // cells; a larger one is unpacked once, and read in parts
constexpr double kCellsForThread = 1 << 21;  // fewer are not worth opening the file again

}  // namespace

void scanCells(const GridCells& cells, int level, const OnProgress& progress, const VisitCells& visit) {
    const ImageLevel shape = cells.levels().at(level);
    const bool inParts = 1.0 * shape.blockWidth * shape.blockHeight > kLargestBlock;
    const int width = std::min(shape.width, shape.blockWidth * std::max(1, 256 / shape.blockWidth));
    const int rows = std::max(kFewestRows, kCellsInPiece / width);
    const int height = inParts ? rows : (rows + shape.blockHeight - 1) / shape.blockHeight * shape.blockHeight;
    const int down = (shape.height + height - 1) / height, across = (shape.width + width - 1) / width;
    const int pieces = across * down;

    std::atomic<int> next = 0;
    const auto work = [&](int thread, const GridCells& own) {
        try {
            for (int k = next++; k < pieces; k = next++) {
                const int x = (inParts ? k / down : k % across) * width, y = (inParts ? k % down : k / across) * height;
                visit(thread, own, {x, y, std::min(width, shape.width - x), std::min(height, shape.height - y)},
                      inParts);
                if (thread == 0 && progress) progress((k + 1.0) / pieces);
            }
        } catch (...) {
            next = pieces;
            throw;
        }
    };

    const double worthwhile = inParts ? 1 : 1.0 * shape.width * shape.height / kCellsForThread;
    const int threads =
        static_cast<int>(std::min<double>({worthwhile, 1.0 * std::thread::hardware_concurrency(), kMostScanThreads}));
    std::vector<std::future<void>> others;  // each waits for its thread when it goes
    for (int thread = 1; thread < threads; ++thread) {
        others.push_back(std::async(std::launch::async, [&, thread] {
            const std::shared_ptr<const GridCells> own = cells.another();
            work(thread, own ? *own : cells);
        }));
    }
    work(0, cells);
    for (std::future<void>& other : others) other.get();
    if (progress) progress(1);
}

}  // namespace berm
