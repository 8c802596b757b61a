// Makes the gallery: a picture of each exhibit and a page that shows them, the manual's plates, and the menu's tiles.
#pragma once

#include <filesystem>
#include <functional>

#include "app/gallery/exhibits.hpp"
#include "render/common/picture.hpp"

namespace berm {

struct GalleryPlan {
    std::filesystem::path folder;
    std::vector<std::string> only;  // if any are given, just the files whose paths in the folder contain one of them
    PixelSize size{1280, 720};
    RenderOptions render;
    int threads = 0;
    std::function<void(const std::string& file)> written;
};

// Returns how many pictures it wrote. Throws an InputError if `only` matches none.
int makeGallery(const Exhibition& exhibition, const GalleryPlan& plan);

}  // namespace berm
