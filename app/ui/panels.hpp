// The panels that lie over the scene. They keep to the corners, and take no input.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "app/ui/status.hpp"
#include "input/bindings.hpp"
#include "render/picture.hpp"

struct ImDrawData;
struct ImFont;
struct ImGuiContext;

namespace berm {

// It owns the ImGui context, of which there can be one at a time. It calls nothing in GLFW, so any thread may draw.
class Panels {
public:
    Panels(std::string title, Bindings bindings, std::map<Key, std::string> keyCaps);
    ~Panels();
    Panels(const Panels&) = delete;
    Panels& operator=(const Panels&) = delete;

    // What is returned lasts until the next call. `notice` is a passing message, or empty.
    ImDrawData* layOut(PixelSize size, const PlayStatus& status, double frameRate, const std::string& notice);

private:
    ImFont& fontFor(PixelSize size) const;

    std::string title_;
    Bindings bindings_;
    std::map<Key, std::string> keyCaps_;
    ImGuiContext* context_;
    std::vector<ImFont*> fonts_;  // from small to large
};

}  // namespace berm
