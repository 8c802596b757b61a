#include "render/vulkan/instance.hpp"

#include <cstdio>
#include <string_view>
#include <utility>

namespace berm::render {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";

VKAPI_ATTR VkBool32 VKAPI_CALL report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/,
                                      VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                                      const VkDebugUtilsMessengerCallbackDataEXT* data, void* log) {
    ++static_cast<ValidationLog*>(log)->messages;
    std::fprintf(stderr, "Vulkan validation: %s\n", data->pMessage);
    return VK_FALSE;
}

// General messages are left out: they are the loader's remarks on whatever else is installed.
vk::DebugUtilsMessengerCreateInfoEXT messengerInfo(ValidationLog* log) {
    using Severity = vk::DebugUtilsMessageSeverityFlagBitsEXT;
    using Type = vk::DebugUtilsMessageTypeFlagBitsEXT;
    return {.messageSeverity = Severity::eWarning | Severity::eError,
            .messageType = Type::eValidation | Type::ePerformance,
            .pfnUserCallback = report,
            .pUserData = log};
}

void requireValidationLayer(const vk::raii::Context& context) {
    for (const vk::LayerProperties& layer : context.enumerateInstanceLayerProperties()) {
        if (std::string_view(layer.layerName.data()) == kValidationLayer) return;
    }
    throw std::runtime_error("Vulkan's validation layer is missing: on Debian, install vulkan-validationlayers");
}

vk::raii::Instance makeInstance(const vk::raii::Context& context, std::vector<const char*> extensions,
                                ValidationLog* log) {
    const vk::ApplicationInfo application{.pApplicationName = "Berm", .apiVersion = VK_API_VERSION_1_3};
    const vk::DebugUtilsMessengerCreateInfoEXT messenger = messengerInfo(log);
    const auto synchronisation = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT features{
        .pNext = &messenger, .enabledValidationFeatureCount = 1, .pEnabledValidationFeatures = &synchronisation};
    if (log != nullptr) {
        requireValidationLayer(context);
        extensions.insert(extensions.end(),
                          {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME});
    }
    try {
        return {context, vk::InstanceCreateInfo{.pNext = log != nullptr ? &features : nullptr,
                                                .pApplicationInfo = &application,
                                                .enabledLayerCount = log != nullptr ? 1U : 0U,
                                                .ppEnabledLayerNames = &kValidationLayer,
                                                .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                                .ppEnabledExtensionNames = extensions.data()}};
    } catch (const vk::SystemError&) {
        noDevice("no working Vulkan driver was found");
    }
}

}  // namespace

void noDevice(const std::string& why) {
    throw NoVulkanDevice(why +
                         ". Berm draws with Vulkan 1.3: install your graphics card's driver, or on Debian and Ubuntu "
                         "the package mesa-vulkan-drivers, which also draws with no graphics card");
}

VulkanInstance::VulkanInstance(const std::vector<std::string>& extensions, std::shared_ptr<ValidationLog> log)
    : log_(std::move(log)) {
    // An older loader would take the request for 1.3, and then leave out that version's functions.
    if (context_.getDispatcher()->vkEnumerateInstanceVersion == nullptr ||
        context_.enumerateInstanceVersion() < VK_API_VERSION_1_3) {
        noDevice("the Vulkan loader is older than 1.3");
    }
    std::vector<const char*> names;
    names.reserve(extensions.size());
    for (const std::string& extension : extensions) names.push_back(extension.c_str());
    instance_ = makeInstance(context_, names, log_.get());
    if (log_) messenger_ = {instance_, messengerInfo(log_.get())};
}

std::vector<vk::raii::PhysicalDevice> VulkanInstance::devices() const {
    try {
        std::vector<vk::raii::PhysicalDevice> found = instance_.enumeratePhysicalDevices();
        if (!found.empty()) return found;
    } catch (const vk::InitializationFailedError&) {
        // The loader's way of saying that no driver found its hardware.
    }
    noDevice("no Vulkan device was found");
}

}  // namespace berm::render
