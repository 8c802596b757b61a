// A driver that breaks down for good, for tests of the whole program. BERM_TEST_FAULT is "KIND CALL COUNT [FILE]":
// from the COUNTth call of CALL, or of "any", after FILE exists, the device is "lost" or its memory is "full".
#include <atomic>
#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "tests/render/window_faults/drivers/wrapper.hpp"

namespace berm {
namespace {

struct Fault {
    Fault() {
        const char* text = std::getenv("BERM_TEST_FAULT");
        std::istringstream(text != nullptr ? text : "") >> kind >> call >> count >> file;
    }

    std::string kind, call, file;
    int count = 0;
    std::atomic<int> calls = 0;
};

// Only some calls may say that the device is lost, and any may say that it has no memory.
VkResult outcomeOf(std::string_view call, bool mayLose) {
    static Fault fault;
    const bool lost = fault.kind == "lost";
    if (fault.count == 0 || (lost && !mayLose)) return VK_SUCCESS;
    if ((fault.call == call || fault.call == "any") && (fault.file.empty() || std::filesystem::exists(fault.file)))
        ++fault.calls;
    if (fault.calls < fault.count) return VK_SUCCESS;
    return lost ? VK_ERROR_DEVICE_LOST : VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

template <class Function>
struct Fallible;

template <class... Arguments>
struct Fallible<VkResult (*)(Arguments...)> {
    static inline std::string_view name;
    static inline bool mayLose = false;

    static VkResult call(Arguments... arguments) {
        const VkResult outcome = outcomeOf(name, mayLose);
        return outcome != VK_SUCCESS ? outcome : mesa<decltype(&call)>(arguments...);
    }

    static void watch(Lookup& lookup, std::string_view called, bool loses = false) {
        name = called;
        mayLose = loses;
        lookup.replace(called, call);
    }
};

// Mesa's work is over before this returns, as a lost device's is: nothing may still read what is then freed.
VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* batches, VkFence fence) {
    if (const VkResult outcome = outcomeOf("vkQueueSubmit", true); outcome != VK_SUCCESS) return outcome;
    const VkResult result = mesa<PFN_vkQueueSubmit>(queue, count, batches, fence);
    return result != VK_SUCCESS ? result : mesa<PFN_vkQueueWaitIdle>(queue);
}

}  // namespace

void takeOver(Lookup& lookup) {
    lookup.replace("vkQueueSubmit", submit);
    Fallible<PFN_vkQueueWaitIdle>::watch(lookup, "vkQueueWaitIdle", true);
    Fallible<PFN_vkDeviceWaitIdle>::watch(lookup, "vkDeviceWaitIdle", true);
    Fallible<PFN_vkWaitForFences>::watch(lookup, "vkWaitForFences", true);
    Fallible<PFN_vkAcquireNextImageKHR>::watch(lookup, "vkAcquireNextImageKHR", true);
    Fallible<PFN_vkQueuePresentKHR>::watch(lookup, "vkQueuePresentKHR", true);
    Fallible<PFN_vkCreateSwapchainKHR>::watch(lookup, "vkCreateSwapchainKHR", true);
    Fallible<PFN_vkAllocateMemory>::watch(lookup, "vkAllocateMemory");
    Fallible<PFN_vkMapMemory>::watch(lookup, "vkMapMemory");
    Fallible<PFN_vkFlushMappedMemoryRanges>::watch(lookup, "vkFlushMappedMemoryRanges");
    Fallible<PFN_vkCreateBuffer>::watch(lookup, "vkCreateBuffer");
    Fallible<PFN_vkCreateImage>::watch(lookup, "vkCreateImage");
    Fallible<PFN_vkCreateGraphicsPipelines>::watch(lookup, "vkCreateGraphicsPipelines");
    Fallible<PFN_vkAllocateDescriptorSets>::watch(lookup, "vkAllocateDescriptorSets");
    Fallible<PFN_vkEndCommandBuffer>::watch(lookup, "vkEndCommandBuffer");
}

}  // namespace berm
