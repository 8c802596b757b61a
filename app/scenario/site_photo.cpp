#include "app/scenario/site_photo.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <algorithm>

#include "app/files/bytes.hpp"
#include "app/files/pieces.hpp"
#include "app/files/sources.hpp"
#include "app/site/landform.hpp"
#include "app/site/photo_reader.hpp"

namespace berm {
namespace {

constexpr int kMostPixels = 2048;                        // a side
constexpr double kPastTheRim = 100;                      // m
constexpr double kRoundTheWork = 40, kWidestNear = 240;  // m
constexpr int kJpegQuality = 85;
constexpr double kFarthest = 1e9;  // m

// In local axes. Work that is spread wide gets its first machine's part.
SiteBox workBox(const Model& model) {
    std::vector<Vec2> places;
    for (const PlacedMachine& machine : model.machines) places.push_back(machine.at);
    for (const Rig& rig : model.rigs) places.emplace_back(rig.path.front().edge);
    for (const Earthwork& work : model.worksite.design)
        places.insert(places.end(), work.outline.begin(), work.outline.end());
    if (places.empty()) return {};
    SiteBox box;
    for (const Vec2& place : places) box.add(place);
    return box.grown(kRoundTheWork).within(SiteBox{places.front(), places.front()}.grown(kWidestNear / 2));
}

double pixelSize(const PhotoLayer& layer) {
    return (layer.high.x - layer.low.x) / layer.width;
}

Orthophoto readLayers(const std::filesystem::path& file, const Landform* ground, const Model& model,
                      std::vector<std::string>& notes) {
    const SourcesUnwatched unwatched;
    const Vec2 origin(model.origin);
    const SiteBox site{origin, origin + model.site->extent()};
    const auto read = [&](const SiteBox& box, std::vector<std::string>& said) {
        PhotoLayer layer = readPhoto(file, ground != nullptr ? ground->georeference() : Georeference(), box,
                                     kMostPixels, ground != nullptr ? ground->box() : site, said);
        layer.low -= origin;
        layer.high -= origin;
        return layer;
    };
    std::vector<std::string> said;
    Orthophoto photo{read(site.grown(std::min(kPastTheRim, std::max(site.size().x, site.size().y) / 2)), said)};
    const std::string lead = file.string() + ": ";
    for (const std::string& note : said) notes.push_back(note.starts_with(lead) ? note : lead + note);

    const SiteBox near = workBox(model).within({photo.whole.low, photo.whole.high});
    const double finest = std::max(near.size().x, near.size().y) / kMostPixels;
    const bool reduced = std::max(photo.whole.width, photo.whole.height) > kMostPixels / 2;
    if (near.empty() || !reduced || finest > 0.7 * pixelSize(photo.whole)) return photo;
    try {
        PhotoLayer layer = read({near.low + origin, near.high + origin}, said);
        if (pixelSize(layer) < 0.7 * pixelSize(photo.whole)) photo.near = std::move(layer);
    } catch (const InputError&) {
        // The work lies off the photo.
    }
    return photo;
}

void writeLayer(rec::ByteWriter& writer, const PhotoLayer& layer) {
    std::string colours, alphas;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    };
    if (!layer.rgba.empty())
        stbi_write_jpg_to_func(append, &colours, layer.width, layer.height, 4, layer.rgba.data(), kJpegQuality);
    for (std::size_t k = 3; k < layer.rgba.size(); k += 4) alphas += static_cast<char>(layer.rgba[k]);
    for (const double edge : {layer.low.x, layer.low.y, layer.high.x, layer.high.y}) writer.real(edge);
    writer.text(colours);
    writer.text(alphas);
}

PhotoLayer readLayer(rec::ByteReader& reader) {
    PhotoLayer layer;
    for (double* edge : {&layer.low.x, &layer.low.y, &layer.high.x, &layer.high.y})
        *edge = reader.real(-kFarthest, kFarthest);
    const std::string colours = reader.text(), alphas = reader.text();
    if (colours.empty()) return layer;

    // The decoder takes the picture's word for its size, and knows many formats.
    const auto* jpeg = reinterpret_cast<const stbi_uc*>(colours.data());
    const auto size = static_cast<int>(colours.size());
    const bool sound = colours.starts_with("\xFF\xD8") &&
                       stbi_info_from_memory(jpeg, size, &layer.width, &layer.height, nullptr) != 0 &&
                       std::max(layer.width, layer.height) <= kMostPixels &&
                       alphas.size() == static_cast<std::size_t>(layer.width) * layer.height;
    if (!sound || SiteBox{layer.low, layer.high}.empty()) throw rec::Unsound();
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(jpeg, size, &layer.width, &layer.height, nullptr, 4), stbi_image_free);
    if (!pixels) throw rec::Unsound();
    layer.rgba.assign(pixels.get(), pixels.get() + 4 * alphas.size());
    for (std::size_t k = 0; k < alphas.size(); ++k) layer.rgba[4 * k + 3] = static_cast<std::uint8_t>(alphas[k]);
    return layer;
}

}  // namespace

std::shared_ptr<const Orthophoto> readSitePhoto(const JsonValue& value, const Landform* ground, const Model& model,
                                                std::vector<std::string>& notes) {
    const std::filesystem::path file = value.existingFile();
    const std::string name = Sources::nameOf(file) + "\nphoto";
    if (givenSources() != nullptr) {
        const std::string bytes = sourcePieces()->find(name).value_or("");
        rec::ByteReader reader(bytes);
        return std::make_shared<const Orthophoto>(Orthophoto{readLayer(reader), readLayer(reader)});
    }
    auto photo = std::make_shared<const Orthophoto>(readLayers(file, ground, model, notes));
    noteSource(file, "");
    sourcePieces()->add({name, [photo] {
                             rec::ByteWriter writer;
                             writeLayer(writer, photo->whole);
                             writeLayer(writer, photo->near);
                             return writer.bytes;
                         }});
    return photo;
}

}  // namespace berm
