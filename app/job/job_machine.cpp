#include "app/job/job_machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "app/files/data_folder.hpp"
#include "app/files/input_error.hpp"
#include "app/files/wording.hpp"
#include "app/scenario/machine_file.hpp"
#include "physics/earthmoving/tool_geometry.hpp"

namespace berm {

JobMachine jobMachine(const std::string& nameOrFile, bool digs) {
    const bool isFile = nameOrFile.find_first_of("./\\") != std::string::npos;
    const std::vector<std::string> shipped = shippedNames("assets/machines");
    if (!isFile && std::find(shipped.begin(), shipped.end(), nameOrFile) == shipped.end()) {
        throw InputError(fmt::format("there is no machine {}; {}, or a machine file's path", inQuotes(nameOrFile),
                                     suggest(nameOrFile, {shipped.begin(), shipped.end()})));
    }
    const std::filesystem::path file = isFile ? std::filesystem::absolute(nameOrFile).lexically_normal()
                                              : dataFolder() / "assets/machines" / (nameOrFile + ".json");
    const std::shared_ptr<const MachineModel> model = readMachineFile(file);
    const double size = model->mass() / 21'000;
    JobMachine machine{
        .model = isFile ? file.generic_string() : nameOrFile, .name = model->name, .scale = std::cbrt(size)};
    if (model->tools.empty()) {
        if (digs)
            throw InputError(fmt::format("{} has no bucket or blade to work a design with", inQuotes(nameOrFile)));
        return machine;
    }

    // The demo operator's pace with the shipped machines, scaled by the tool. docs/instructor/sites.md has the figures.
    const ToolShape& tool = model->tools.front().shape;
    const double capacity = std::max(ToolGeometry(tool).capacity(), 0.005);
    if (!tool.sides) {
        machine.kind = JobMachine::Kind::dozer;
        machine.perVolume = 220 / square(tool.width);
        machine.perArea = 6 / tool.width;
        machine.fuel = 0.0052 * size;
    } else if (model->swingBody >= 0) {
        machine.perVolume = 20 / capacity;
        machine.perArea = 9 / tool.width;
        machine.fuel = 0.0036 * size;
    } else {
        machine.kind = JobMachine::Kind::loader;
        machine.perVolume = 70 / capacity;
        machine.perArea = 12 / tool.width;
        machine.fuel = 0.0045 * size;
    }
    return machine;
}

}  // namespace berm
