#pragma once

#include <memory>

namespace berm {

// The threads of one simulation, the caller's included.
class Workers {
public:
    // 0 takes one for each core.
    explicit Workers(int threads);
    ~Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;

    int count() const;

private:
    struct Inside;
    std::unique_ptr<Inside> inside_;
};

}  // namespace berm
