#pragma once

#include <optional>

#include "app/operator/choice.hpp"
#include "render/common/view.hpp"

namespace berm {

// A scenario, and how it is to be played.
struct Outing {
    Scenario scenario;
    std::optional<OperatorKind> operatorKind;  // none: the user, and the scenario's own controls
    std::size_t seat = 0;
    View view = View::chase;
    bool takeOver = false;  // the operator works the other machines, but the user has this seat from the start
};

// The same, with the demo operator at work if it can be.
Outing demonstrated(Outing outing);

}  // namespace berm
