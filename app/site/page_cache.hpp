// Keeps the pages that were last used. Any thread may use it.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "physics/core/math.hpp"

namespace berm {

template <class Page>
class PageCache {
public:
    explicit PageCache(std::size_t most) : most_(most) {}

    // No lock is held while `make` runs, so a slow page holds up nobody else, and two threads may both make one.
    template <class Make>
    std::shared_ptr<const Page> get(const glm::ivec2& place, const Make& make) const {
        const std::uint64_t key = static_cast<std::uint64_t>(place.y) << 32U | static_cast<std::uint32_t>(place.x);
        std::unique_lock lock(mutex_);
        if (!byKey_.contains(key)) {
            lock.unlock();
            auto page = std::make_shared<const Page>(make());
            lock.lock();
            if (!byKey_.contains(key)) byKey_[key] = pages_.emplace(pages_.begin(), key, std::move(page));
        }
        pages_.splice(pages_.begin(), pages_, byKey_[key]);
        if (pages_.size() > most_) {
            byKey_.erase(pages_.back().first);
            pages_.pop_back();
        }
        return pages_.front().second;
    }

private:
    using List = std::list<std::pair<std::uint64_t, std::shared_ptr<const Page>>>;

    std::size_t most_;
    mutable std::mutex mutex_;
    mutable List pages_;  // the latest first
    mutable std::unordered_map<std::uint64_t, typename List::iterator> byKey_;
};

}  // namespace berm
