// Holds each view to a picture that someone has looked at. references.json says how to renew them.
#include <gtest/gtest.h>
#include <stb_image.h>

#include <algorithm>

#include "app/gallery/images.hpp"
#include "app/gallery/sitting.hpp"

namespace berm {
namespace {

constexpr PixelSize kSize{384, 216};

// Pictures are compared at a quarter of their size, in levels of 255, so that JPEG's losses and the ways in which
// drivers filter count for little.
constexpr double kMeanTolerance = 2.5, kPatchTolerance = 14;

const std::filesystem::path kHere = BERM_HERE;

Picture reference(const std::string& name) {
    Picture picture;
    int channels = 0;
    const std::string file = (kHere / "pictures" / (name + ".jpg")).string();
    stbi_uc* bytes = stbi_load(file.c_str(), &picture.size.width, &picture.size.height, &channels, 3);
    if (bytes == nullptr) throw std::runtime_error(file + " cannot be read");
    picture.rgb.assign(bytes, bytes + std::size_t{3} * picture.size.width * picture.size.height);
    stbi_image_free(bytes);
    return picture;
}

struct Unlikeness {
    double mean = 0;
    double patch = 0;  // the worst mean over a square that is a ninth of the picture's height

    bool tolerable() const { return mean < kMeanTolerance && patch < kPatchTolerance; }
};

Unlikeness compare(const Picture& picture, const Picture& wanted) {
    constexpr int kPatch = 6;
    const PixelSize size{wanted.size.width / 4, wanted.size.height / 4};
    const Picture a = resized(picture, size), b = resized(wanted, size);
    std::vector<double> patches(a.rgb.size() / 3 / kPatch / kPatch);
    Unlikeness result;
    for (std::size_t k = 0; k < a.rgb.size(); ++k) {
        const std::size_t x = k / 3 % size.width, y = k / 3 / size.width;
        const double miss = std::abs(a.rgb[k] - b.rgb[k]);
        result.mean += miss / static_cast<double>(a.rgb.size());
        patches.at(y / kPatch * (size.width / kPatch) + x / kPatch) += miss / (3 * kPatch * kPatch);
    }
    result.patch = *std::max_element(patches.begin(), patches.end());
    return result;
}

class References : public testing::Test {
protected:
    void TearDown() override {
        sitting.reset();
        EXPECT_EQ(log->messages, 0);
    }

    const Exhibit& named(const std::string& name) const {
        return *std::find_if(exhibits.begin(), exhibits.end(),
                             [&](const Exhibit& exhibit) { return exhibit.name == name; });
    }

    std::vector<Exhibit> exhibits = readExhibition(JsonValue::read(kHere / "references.json")).exhibits;
    std::shared_ptr<ValidationLog> log = std::make_shared<ValidationLog>();
    std::unique_ptr<Shoot> sitting = std::make_unique<Shoot>(RenderOptions{Quality::full, log}, 1);
};

TEST_F(References, EachViewLooksAsItDid) {
    for (const View view : kViews) {
        EXPECT_TRUE(std::any_of(exhibits.begin(), exhibits.end(), [&](const Exhibit& e) {
            return e.shot.view == view;
        })) << viewName(view);
    }
    for (const Exhibit& exhibit : exhibits) {
        const Picture picture = sitting->take(exhibit, kSize);
        const Unlikeness unlike = compare(picture, reference(exhibit.name));
        RecordProperty(exhibit.name, std::to_string(unlike.mean) + " " + std::to_string(unlike.patch));
        if (unlike.tolerable()) continue;
        const std::filesystem::path file = std::filesystem::absolute(exhibit.name + "-now.png");
        savePng(picture, file);
        ADD_FAILURE() << "off by " << unlike.mean << " on the whole and " << unlike.patch << " in one patch; see "
                      << file;
    }
}

TEST_F(References, ASmallChangeIsCaught) {
    const Exhibit& original = named("view-light-chase");
    const Picture wanted = reference(original.name);
    Exhibit later = original, turned = original, sandy = original;
    later.shot.weather.hour += 1;
    turned.shot.adjustment.yaw = radians(2);
    sandy.soil = "dry-sand";
    for (const Exhibit& exhibit : {later, turned, sandy})
        EXPECT_FALSE(compare(sitting->take(exhibit, kSize), wanted).tolerable());
}

}  // namespace
}  // namespace berm
