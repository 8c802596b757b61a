// A Vulkan driver that hands every call to Mesa's software driver, bar those that it takes over.
#pragma once

#include <vulkan/vulkan_core.h>

#include <string_view>

#include "tests/render/window_faults/drivers/faults.hpp"

namespace berm {

// Mesa's function of this type. No two that are taken over share one.
template <class Function>
inline Function mesa = nullptr;

// The loader is asking for a function by name.
struct Lookup {
    std::string_view name;
    PFN_vkVoidFunction function;

    template <class Function>
    void replace(std::string_view wanted, Function with) {
        if (name != wanted || function == nullptr) return;
        mesa<Function> = reinterpret_cast<Function>(function);
        function = reinterpret_cast<PFN_vkVoidFunction>(with);
    }

    // For one that is only to be called.
    template <class Function>
    void note(std::string_view wanted) const {
        if (name == wanted && function != nullptr) mesa<Function> = reinterpret_cast<Function>(function);
    }
};

// Each driver defines it.
void takeOver(Lookup& lookup);

}  // namespace berm
