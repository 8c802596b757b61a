// Vulkan's C++ header, and its errors in words.
#pragma once

// These leave out the parts of vulkan.hpp that are slowest to compile, and allow designated initialisers.
#define VULKAN_HPP_NO_CONSTRUCTORS
#define VULKAN_HPP_NO_SETTERS
#define VULKAN_HPP_NO_SMART_HANDLE
#define VULKAN_HPP_NO_SPACESHIP_OPERATOR
#define VULKAN_HPP_NO_TO_STRING
#include <vulkan/vulkan_raii.hpp>

#include <stdexcept>
#include <string>

namespace berm::render {

// What went wrong, for the user.
std::string explanationOf(const vk::SystemError& error);

// Calls `work`, and throws Vulkan's errors on as std::runtime_error with that explanation.
template <class Work>
auto explaining(const Work& work) {
    try {
        return work();
    } catch (const vk::SystemError& error) {
        throw std::runtime_error(explanationOf(error));
    }
}

}  // namespace berm::render
