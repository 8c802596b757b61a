// Rain, as streaks in two boxes of air that wrap round the eye: a small dense one and a large thin one.
#pragma once

#include <memory>

#include "render/plan/element.hpp"

namespace berm::render {

class Rain {
public:
    explicit Rain(const Settings& settings) : settings_(settings) {}

    void plan(const Moment& moment, FramePlan& plan);

private:
    Settings settings_;
    std::shared_ptr<const Mesh> drops_;  // made when it first rains
};

}  // namespace berm::render
