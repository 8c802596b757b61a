#pragma once

#include <cstddef>
#include <memory>

namespace berm {

// The threads of one simulation, the caller's included. One thread at a time may use it.
class Workers {
public:
    // 0 takes one for each core.
    explicit Workers(int threads);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    int count() const;

    // While one of these lives, the other threads stand by for forEach(), so that a loop starts in well under a
    // microsecond. They spin meanwhile: hold them for a burst of loops, and no longer.
    class Hold {
    public:
        // Calls up enough of the others to make `threads` with the caller, or all that there are. On a machine that
        // has lately been too busy to run them, it calls up fewer.
        Hold(Workers& workers, std::size_t threads);
        ~Hold();
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;

        int threads() const;  // that were called up, with the caller

    private:
        Workers& workers_;
    };

    // Calls work(0) to work(items - 1) in any order, and returns when all are done. With no Hold, the caller does
    // them all. A thread tends to get the same part of the range each time. `work` must not throw, nor use Workers.
    template <class Work>
    void forEach(std::size_t items, const Work& work) {
        run(items, &work, [](const void* context, std::size_t item) { (*static_cast<const Work*>(context))(item); });
    }

private:
    using Call = void (*)(const void* context, std::size_t item);
    void run(std::size_t items, const void* context, Call call);

    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
