#include "app/gallery/gallery.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "app/cli/commands.hpp"
#include "app/cli/environment.hpp"
#include "app/files/data_folder.hpp"

namespace berm {

int galleryCommand(const GalleryOptions& options) {
    checkDrawingEnvironment();
    const Exhibition exhibition =
        readExhibition(JsonValue::read(options.list.empty() ? dataFolder() / "assets/gallery.json" : options.list));
    const auto tell = [](const std::string& file) {
        fmt::print("{}\n", file);
        std::fflush(stdout);
    };
    const int count = makeGallery(exhibition, {options.out,
                                               options.only,
                                               options.size,
                                               {options.quality.value_or(Quality::automatic)},
                                               options.threads,
                                               tell});
    fmt::print("Made {} pictures. Open {}\n", count, (options.out / "index.html").string());
    return 0;
}

}  // namespace berm
