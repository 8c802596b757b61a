#include "app/operator/skill.hpp"

namespace berm {

std::unique_ptr<Skill> makeLoaderSkill(const Assignment& /*task*/) {
    return nullptr;
}

}  // namespace berm
