// What the user takes back to their own tools: maps and as-built surfaces, in one folder.
#pragma once

#include "app/scenario/scenario.hpp"
#include "app/ui/errand.hpp"
#include "physics/world/world.hpp"

namespace berm {

// In the user's data folder, and named after the title. It does not exist yet.
// Throws std::runtime_error if there is no data folder.
std::filesystem::path newExportFile(const std::filesystem::path& dataFolder, const std::string& title,
                                    const std::string& extension);

// The page that saves the ground as it stands. It writes from a copy of the world, so the physics does not wait.
class AsBuiltPage {
public:
    // It must see to it that this is called with the world, on whichever thread has that.
    using WorldReader = std::function<void(const World&)>;
    using AskForWorld = std::function<void(WorldReader)>;

    AsBuiltPage(std::filesystem::path dataFolder, AskForWorld ask)
        : dataFolder_(std::move(dataFolder)), ask_(std::move(ask)) {}

    // Fills a column of a page that the caller has begun. Returns false when the user leaves it.
    bool layOut(Ui& ui, const Box& room, const Scenario& scenario);

    const std::filesystem::path& saved() const { return saved_; }  // since the page was opened

private:
    void save(const Scenario& scenario, const std::string& extension);

    std::filesystem::path dataFolder_, saved_;
    AskForWorld ask_;
    std::string problem_;
    double time_ = 0;  // s
    Errand writing_;
};

}  // namespace berm
