// The pages of the records: classes, trainees, attempts and comments. They need no window.
#pragma once

#include <memory>

#include "app/records/records.hpp"
#include "app/ui/widgets.hpp"

namespace berm {

class Office {
public:
    // An order to the host: play this recording. The pages stay where they are, to be drawn again afterwards.
    struct Watch {
        std::filesystem::path recording;
        RecordId attempt = 0;  // 0 for one that was cut short
        RecordId trainee = 0;
        double time = 0;  // to start at, s
    };

    // The records must outlive this. Reports are handed to `open`, which by default is openOnDesktop.
    explicit Office(Records& records, std::function<bool(const std::filesystem::path&)> open = {});
    ~Office();
    Office(const Office&) = delete;
    Office& operator=(const Office&) = delete;

    // Between Ui::begin and Ui::end. It shows its own messages, and does not throw. Returns false once the user has
    // left, and the next call opens the first page again.
    bool draw(Ui& ui);

    // A file was dropped on the window: it is offered for import as a class list.
    void offer(const std::filesystem::path& file);

    std::optional<Watch> takeWatch();

private:
    class Pages;
    std::unique_ptr<Pages> pages_;
};

}  // namespace berm
