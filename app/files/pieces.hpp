// What a recording holds of surveys and photos, which may be far too large to hold whole.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

namespace berm {

// Named runs of bytes, each made only when it is wanted. The list grows as a run reads on. Any thread may use it.
class Pieces {
public:
    struct Piece {
        std::string name;
        std::function<std::string()> bytes;
    };

    // A name that is there already keeps the piece that it has.
    void add(Piece piece);

    std::size_t size() const;
    Piece at(std::size_t index) const;  // in the order in which they came
    std::optional<std::string> find(const std::string& name) const;
    std::optional<std::string> findFirst(const std::string& prefix) const;

    // A file that proves damaged in mid-run cannot throw there, on whatever thread asked. It says so here, and
    // check() throws the first such message as an InputError.
    void fail(const std::string& message);
    void check() const;

private:
    std::optional<std::string> bytesOf(const std::string& name, bool asPrefix) const;

    mutable std::mutex mutex_;
    std::vector<Piece> pieces_;
    std::map<std::string, std::size_t> byName_;
    std::string failure_;
    std::atomic<bool> failed_ = false;
};

}  // namespace berm
