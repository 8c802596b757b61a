#include "app/files/pieces.hpp"

#include <utility>

#include "app/files/input_error.hpp"

namespace berm {

void Pieces::add(Piece piece) {
    const std::lock_guard lock(mutex_);
    if (byName_.try_emplace(piece.name, pieces_.size()).second) pieces_.push_back(std::move(piece));
}

std::size_t Pieces::size() const {
    const std::lock_guard lock(mutex_);
    return pieces_.size();
}

Pieces::Piece Pieces::at(std::size_t index) const {
    const std::lock_guard lock(mutex_);
    return pieces_.at(index);
}

std::optional<std::string> Pieces::find(const std::string& name) const {
    return bytesOf(name, false);
}

std::optional<std::string> Pieces::findFirst(const std::string& prefix) const {
    return bytesOf(prefix, true);
}

std::optional<std::string> Pieces::bytesOf(const std::string& name, bool asPrefix) const {
    std::unique_lock lock(mutex_);
    const auto found = asPrefix ? byName_.lower_bound(name) : byName_.find(name);
    if (found == byName_.end() || !found->first.starts_with(name)) return std::nullopt;
    const std::size_t index = found->second;
    lock.unlock();
    return at(index).bytes();
}

void Pieces::fail(const std::string& message) {
    const std::lock_guard lock(mutex_);
    if (!failed_) failure_ = message;
    failed_ = true;
}

void Pieces::check() const {
    if (failed_) throw InputError(failure_);
}

}  // namespace berm
