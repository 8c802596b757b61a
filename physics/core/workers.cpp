// A loop is dealt out in shares, one to a seat. A thread works through its own share from the front, then through
// the others' from the back. Nobody waits for a thread to arrive, only for an item that it has begun, so a busy
// machine costs little more than the help that did not come.
#include "physics/core/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <limits>
#include <optional>
#include <thread>
#include <vector>

#if defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>
#endif

#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#include <sanitizer/tsan_interface.h>
#define BERM_THREAD_SANITIZER
#endif
#endif

namespace berm {
namespace {

constexpr std::size_t kCacheLine = 64;

// The thread sanitizer cannot see into oneTBB. These tell it that a task begins after it is enqueued, and ends before
// the wait for it does.
#ifdef BERM_THREAD_SANITIZER
constexpr auto handOver = __tsan_release, takeOver = __tsan_acquire;
#else
void handOver(void* /*through*/) {}
void takeOver(void* /*through*/) {}
#endif

// Spins at first, then offers the core to others: the thread that is waited for may need it.
class Backoff {
public:
    explicit Backoff(int spins) : spins_(spins) {}

    void wait() {
        if (spins_ == 0) return std::this_thread::yield();
        --spins_;
#if defined(__x86_64__) || defined(_M_X64)
        _mm_pause();
#endif
    }

private:
    int spins_;
};

// A thread that loses its core in the middle of an item holds everyone up for a whole time slice. Where that keeps
// happening fewer threads are faster, so this halves their number, and tries more again after a while.
class Throttle {
public:
    using Clock = std::chrono::steady_clock;

    std::size_t beginHold(std::size_t wanted) {
        start_ = Clock::now();
        stalled_ = {};
        return seats_ = std::min(wanted, limit_);
    }

    void waited(Clock::duration time) {
        if (time > kStall) stalled_ += time;
    }

    void endHold() {
        if (seats_ > 1 && 3 * stalled_ > Clock::now() - start_) {
            if (calmHolds_ < kRecent) limit_ = seats_ / 2;  // one stall is only bad luck
            calmHolds_ = 0;
        } else if (++calmHolds_ >= kPatience && seats_ == limit_) {
            limit_ *= 2;
            calmHolds_ = 0;
        }
    }

private:
    static constexpr std::chrono::milliseconds kStall{1};      // longer than an item, shorter than a time slice
    static constexpr std::size_t kRecent = 3, kPatience = 10;  // holds

    Clock::time_point start_;
    Clock::duration stalled_{};
    std::size_t seats_ = 1, limit_ = std::numeric_limits<std::size_t>::max();
    std::size_t calmHolds_ = kPatience;
};

struct alignas(8) Range {  // or clang's atomic of it calls a library that is not linked
    std::uint32_t begin = 0, end = 0;
};

struct alignas(kCacheLine) Seat {
    std::atomic<Range> share;        // the items that nobody has begun
    std::atomic<bool> taken{false};  // a thread is in it, or on its way

    std::optional<std::size_t> claim(bool front) {
        Range left = share.load();
        while (left.begin < left.end) {
            const Range rest = front ? Range{left.begin + 1, left.end} : Range{left.begin, left.end - 1};
            if (share.compare_exchange_weak(left, rest)) return front ? left.begin : rest.end;
        }
        return std::nullopt;
    }
};

}  // namespace

struct Workers::Inside {
    explicit Inside(int threads) : seats(threads), arena(threads) {
        const bool crowded = threads > tbb::info::default_concurrency();
        spins = crowded ? 50 : 4000;
        if (crowded) permit.emplace(tbb::global_control::max_allowed_parallelism, threads);
    }

    // The loop cannot end while a claimed item is unfinished, so `call` and `context` are safe to read after a claim.
    void drain(std::size_t seat) noexcept {
        std::size_t done = 0;
        const std::size_t inUse = held.load();
        for (std::size_t k = 0; k < inUse; ++k) {
            while (const auto item = seats[(seat + k) % inUse].claim(k == 0)) {
                call(context, *item);
                ++done;
            }
        }
        if (done > 0) unfinished -= done;
    }

    void standBy(std::size_t seat) {
        takeOver(&arena);
        std::uint64_t seen = 0;
        Backoff backoff(spins);
        while (seat < held.load()) {
            if (const std::uint64_t latest = loops.load(); latest != seen) {
                seen = latest;
                drain(seat);
                backoff = Backoff(spins);
            } else {
                backoff.wait();
            }
        }
        seats[seat].taken = false;
        handOver(&helpers);
    }

    std::vector<Seat> seats;  // the first is the caller's
    std::optional<tbb::global_control> permit;
    tbb::task_arena arena;
    tbb::task_group helpers;
    Throttle throttle;
    int spins = 0;

    alignas(kCacheLine) std::atomic<std::size_t> held{1};  // seats in use
    std::atomic<std::uint64_t> loops{0};                   // begun so far
    Call call = nullptr;
    const void* context = nullptr;
    alignas(kCacheLine) std::atomic<std::size_t> unfinished{0};
};

Workers::Workers(int threads)
    : inside_(std::make_unique<Inside>(threads > 0 ? threads : tbb::info::default_concurrency())) {}

Workers::~Workers() {
    if (inside_->arena.is_active()) inside_->arena.execute([this] { inside_->helpers.wait(); });
    takeOver(&inside_->helpers);
}

int Workers::count() const {
    return static_cast<int>(inside_->seats.size());
}

Workers::Hold::Hold(Workers& workers, std::size_t threads) : workers_(workers) {
    Inside& inside = *workers.inside_;
    const std::size_t seats = inside.throttle.beginHold(std::clamp<std::size_t>(threads, 1, inside.seats.size()));
    inside.held = seats;
    for (std::size_t seat = 1; seat < seats; ++seat) {
        if (inside.seats[seat].taken.exchange(true)) continue;
        handOver(&inside.arena);
        inside.arena.enqueue(inside.helpers.defer([&inside, seat] { inside.standBy(seat); }));
    }
}

Workers::Hold::~Hold() {
    workers_.inside_->held = 1;
    workers_.inside_->throttle.endHold();
}

void Workers::run(std::size_t items, const void* context, Call call) {
    Inside& inside = *inside_;
    const std::size_t seats = inside.held.load();
    if (seats == 1 || items < 2) {
        for (std::size_t item = 0; item < items; ++item) call(context, item);
        return;
    }
    inside.call = call;
    inside.context = context;
    inside.unfinished = items;
    const auto border = [&](std::size_t seat) {
        return static_cast<std::uint32_t>((items * seat + seats - 1) / seats);
    };
    for (std::size_t seat = 0; seat < seats; ++seat) inside.seats[seat].share = Range{border(seat), border(seat + 1)};
    ++inside.loops;
    inside.drain(0);
    const auto idleSince = Throttle::Clock::now();
    for (Backoff backoff(inside.spins); inside.unfinished.load() > 0;) backoff.wait();
    inside.throttle.waited(Throttle::Clock::now() - idleSince);
}

}  // namespace berm
