#include "render/vulkan/painter.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace berm::render {
namespace {

using Layout = vk::ImageLayout;
using Use = vk::BufferUsageFlagBits;

constexpr std::size_t kBlockBytes = 16384;  // the most that every device allows
constexpr auto kGraphics = vk::PipelineBindPoint::eGraphics;

constexpr Technique kOcclusion{.vertex = "cover.vert", .fragment = "occlusion.frag", .twoSided = true};
constexpr Technique kSmoothing{.vertex = "cover.vert", .fragment = "smoothing.frag", .twoSided = true};

static_assert(sizeof(MeshCommand) == sizeof(vk::DrawIndexedIndirectCommand));

// False if the picture is of another mirror, or far out of date.
bool showsMuchTheSame(const Camera& drawn, const Camera& wanted) {
    return glm::distance(drawn.eye, wanted.eye) < 1.5 && glm::dot(drawn.forward, wanted.forward) > 0.9;
}

}  // namespace

Painter::Painter(const Gpu& gpu, const Settings& settings)
    : gpu_(gpu),
      settings_(settings),
      pipelines_(gpu.device(), settings),
      timer_(gpu),
      blockBuffer_(gpu.makeBuffer(FramePlan().blocks.size() * kBlockBytes, Use::eUniformBuffer)),
      meshes_([this](std::size_t bytes) {
          meshBuffer_ = gpu_.makeBuffer(bytes, Use::eVertexBuffer | Use::eIndexBuffer);
          return meshBuffer_.bytes;
      }),
      textures_(gpu, settings.rich),
      shadows_(gpu, settings) {
    std::fill_n(blockBuffer_.bytes, blockBuffer_.size, std::byte{0});
}

void Painter::paint(const Commands& commands, const FramePlan& plan, vk::Image target, PixelSize targetSize) {
    const int count = static_cast<int>(plan.screens.size());
    lamps_ = !plan.lamps.empty();
    timer_.start(commands);
    stats_ = {.meshBytes = meshes_.store(plan.draws), .textureBytes = textures_.store(commands, plan)};
    resize(commands, plan, {std::max(1, targetSize.width / count), targetSize.height});
    const Passes passes = arrange(plan);
    describe(plan);
    commands.bindVertexBuffers(0, {*meshBuffer_.buffer, *instanceBuffer_.buffer}, {0, 0});
    commands.bindIndexBuffer(*meshBuffer_.buffer, 0, vk::IndexType::eUint32);
    timer_.mark(commands, Pass::upload);

    for (std::size_t k = 0; k < passes.cascades.size(); ++k) {
        shadows_.begin(commands, k);
        draw(commands, passes.cascades[k], Output::shadow);
        shadows_.end(commands, k);
    }
    timer_.mark(commands, Pass::shadows);

    for (const auto& [k, sight] : passes.insets) {
        insets_[k].target.begin(commands);
        draw(commands, sight, Output::colour);
        insets_[k].target.end(commands, Layout::eShaderReadOnlyOptimal);
    }
    timer_.mark(commands, Pass::insets);

    transition(commands, target, Layout::eUndefined, Layout::eTransferDstOptimal);
    for (int k = 0; k < count; ++k) {
        drawOcclusion(commands, passes.screens[k].depth);
        screen_.begin(commands);
        draw(commands, passes.screens[k].colour, Output::colour);
        screen_.end(commands, Layout::eTransferSrcOptimal);
        timer_.mark(commands, Pass::scene);

        const int left = k * targetSize.width / count, right = (k + 1) * targetSize.width / count;
        if (k > 0) transition(commands, target, Layout::eTransferDstOptimal, Layout::eTransferDstOptimal);
        if (right > left)
            stretch(commands, *screen_.colour().image, screen_.size(), target, {right - left, targetSize.height}, left);
        timer_.mark(commands, Pass::output);
    }
}

FrameStats Painter::stats() const {
    FrameStats stats = stats_;
    timer_.addTimes(stats);
    return stats;
}

void Painter::resize(const Commands& commands, const FramePlan& plan, PixelSize screenSize) {
    const PixelSize drawn = settings_.drawnSize(screenSize);
    if (drawn != screen_.size()) {
        screen_ = ColourTarget(gpu_, drawn, settings_.samples);
        if (settings_.occlusion)
            occlusion_.emplace(gpu_, commands, drawn.height < screenSize.height ? drawn : screenSize);
    }
    insets_.resize(std::max(insets_.size(), plan.insets.size()));
    for (std::size_t k = 0; k < plan.insets.size(); ++k) {
        const PixelSize size = plan.insets[k].size;
        if (size != insets_[k].target.size()) insets_[k] = {ColourTarget(gpu_, size, settings_.samples)};
    }
}

// Those whose pictures are no use, and then those that have waited longest.
std::vector<std::size_t> Painter::insetsDue(const FramePlan& plan) {
    std::vector<std::size_t> due(plan.insets.size());
    std::iota(due.begin(), due.end(), 0);
    std::size_t useless = 0;
    for (const std::size_t k : due) {
        const std::optional<Camera>& drawn = insets_[k].camera;
        if (drawn && showsMuchTheSame(*drawn, plan.insets[k].camera)) continue;
        insets_[k].frame = 0;
        ++useless;
    }
    std::stable_sort(due.begin(), due.end(), [&](auto a, auto b) { return insets_[a].frame < insets_[b].frame; });
    due.resize(std::min(due.size(), std::max<std::size_t>(useless, settings_.insetsAtOnce)));
    ++frames_;
    for (const std::size_t k : due) {
        insets_[k].camera = plan.insets[k].camera;
        insets_[k].frame = frames_;
    }
    return due;
}

Painter::Passes Painter::arrange(const FramePlan& plan) {
    DrawList list(plan, meshes_);
    views_.clear();
    const auto look = [&](const ViewUniforms& view, Shown where, Pass pass) {
        views_.push_back(view);
        const bool depthOnly = pass == Pass::shadows || pass == Pass::depth;
        return Sight{static_cast<std::uint32_t>(views_.size() - 1),
                     list.pick(Frustum(view.toScreen, Vec3(0)), where, depthOnly, stats_[pass])};
    };

    Passes passes;
    // Vertex shaders see the middle screen's eye, so that what they shape by it casts the shadow of that shape.
    ViewUniforms fromSun = viewUniforms(plan, plan.screens.at(plan.screens.size() / 2), plan.aspect, screen_.size());
    for (const SunView& cascade : plan.cascades) {
        fromSun.toScreen = cascade.matrix;
        passes.cascades.push_back(look(fromSun, passes.cascades.empty() ? kNearShadows : kFarShadows, Pass::shadows));
    }
    for (const std::size_t k : insetsDue(plan)) {
        const Inset& inset = plan.insets[k];
        ViewUniforms view = viewUniforms(plan, inset.camera, inset.aspect(), inset.size);
        view.has.y = 1;
        passes.insets.emplace_back(k, look(view, kInInsets, Pass::insets));
    }
    for (const Camera& camera : plan.screens) {
        Screen& screen = passes.screens.emplace_back();
        ViewUniforms view = viewUniforms(plan, camera, plan.aspect, screen_.size());
        if (occlusion_) screen.depth = look(view, kOnScreens, Pass::depth);
        view.has.x = occlusion_ ? 1 : 0;
        screen.colour = look(view, kOnScreens, Pass::scene);
    }

    const auto instances = std::as_bytes(std::span(list.instances()));
    stats_.instanceBytes = instances.size();
    gpu_.fill(instanceBuffer_, instances, Use::eVertexBuffer);
    gpu_.fill(commandBuffer_, std::as_bytes(std::span(list.commands())), Use::eIndirectBuffer);
    gpu_.fill(viewBuffer_, std::as_bytes(std::span(views_)), Use::eUniformBuffer);
    return passes;
}

// Fills set 0, and makes room for the frame's other sets.
void Painter::describe(const FramePlan& plan) {
    std::set<const Texture*> own;
    for (const Draw& draw : plan.draws) own.insert(draw.texture.get());
    const auto sets = static_cast<std::uint32_t>(own.size() + plan.insets.size() + 3);
    if (sets > poolSets_) {
        poolSets_ = 2 * sets;
        const std::array<vk::DescriptorPoolSize, 3> sizes{
            {{bindingType(kViewBinding), 1},
             {bindingType(kFirstBlockBinding), kBindingCount},
             {bindingType(kFirstSlotBinding), kBindingCount + poolSets_}}};
        pool_ = gpu_.device().createDescriptorPool(
            {.maxSets = poolSets_, .poolSizeCount = sizes.size(), .pPoolSizes = sizes.data()});
    }
    pool_.reset();
    ownSets_.clear();
    sharedSet_ = allocateSet(0);

    std::array<vk::DescriptorBufferInfo, kBindingCount> buffers{};
    std::array<vk::DescriptorImageInfo, kBindingCount> images{};
    buffers[kViewBinding] = vk::DescriptorBufferInfo{*viewBuffer_.buffer, 0, sizeof(ViewUniforms)};
    images[kShadowBinding] = shadows_.sampled();
    images[kOcclusionBinding] = occlusion_ ? occlusion_->sampled(OcclusionMaps::kSmooth) : textures_[nullptr];
    images[kDepthBinding] = occlusion_ ? occlusion_->sampled(OcclusionMaps::kDepth) : textures_[nullptr];
    for (std::size_t k = 0; k < plan.blocks.size(); ++k) {
        std::copy_n(plan.blocks[k].begin(), std::min(plan.blocks[k].size(), kBlockBytes),
                    blockBuffer_.bytes + k * kBlockBytes);
        buffers.at(kFirstBlockBinding + k) =
            vk::DescriptorBufferInfo{*blockBuffer_.buffer, k * kBlockBytes, kBlockBytes};
    }
    for (std::size_t k = 0; k < plan.textures.size(); ++k)
        images.at(kFirstSlotBinding + k) = textures_[plan.textures[k].get()];

    std::array<vk::WriteDescriptorSet, kBindingCount> writes{};
    for (std::uint32_t k = 0; k < kBindingCount; ++k) {
        writes[k] = vk::WriteDescriptorSet{.dstSet = sharedSet_,
                                           .dstBinding = k,
                                           .descriptorCount = 1,
                                           .descriptorType = bindingType(k),
                                           .pImageInfo = &images[k],
                                           .pBufferInfo = &buffers[k]};
    }
    gpu_.device().updateDescriptorSets(writes, {});
}

// The pool owns it.
vk::DescriptorSet Painter::allocateSet(int set) const {
    const vk::DescriptorSetLayout layout = pipelines_.setLayout(set);
    return (*gpu_.device())
        .allocateDescriptorSets({.descriptorPool = *pool_, .descriptorSetCount = 1, .pSetLayouts = &layout})
        .front();
}

void Painter::bindOwnTexture(const Commands& commands, const vk::DescriptorImageInfo& image) {
    vk::DescriptorSet& set = ownSets_[image.imageView];
    if (!set) {
        set = allocateSet(1);
        gpu_.device().updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = set,
                                                                  .descriptorCount = 1,
                                                                  .descriptorType = bindingType(kFirstSlotBinding),
                                                                  .pImageInfo = &image},
                                           {});
    }
    commands.bindDescriptorSets(kGraphics, pipelines_.layout(), 1, set, {});
}

void Painter::drawOcclusion(const Commands& commands, const Sight& depth) {
    if (!occlusion_) return;
    occlusion_->begin(commands, OcclusionMaps::kDepth);
    draw(commands, depth, Output::depth);
    occlusion_->end(commands, OcclusionMaps::kDepth);
    timer_.mark(commands, Pass::depth);

    for (const OcclusionMaps::Step step : {OcclusionMaps::kNoisy, OcclusionMaps::kSmooth}) {
        const bool smoothing = step == OcclusionMaps::kSmooth;
        occlusion_->begin(commands, step);
        commands.bindPipeline(kGraphics, pipelines_.get(smoothing ? kSmoothing : kOcclusion, Output::occlusion));
        if (smoothing) bindOwnTexture(commands, occlusion_->sampled(OcclusionMaps::kNoisy));
        commands.draw(3, 1, 0, 0);
        occlusion_->end(commands, step);
        ++stats_[Pass::occlusion].calls;
        ++stats_[Pass::occlusion].triangles;
    }
    timer_.mark(commands, Pass::occlusion);
}

void Painter::draw(const Commands& commands, const Sight& sight, Output output) {
    const auto offset = static_cast<std::uint32_t>(sight.view * sizeof(ViewUniforms));
    commands.bindDescriptorSets(kGraphics, pipelines_.layout(), 0, sharedSet_, offset);
    for (const Batch& batch : sight.batches) {
        const Draw& like = *batch.like;
        commands.bindPipeline(kGraphics, pipelines_.get(*like.technique, output, lamps_));
        if (output == Output::colour) {
            bindOwnTexture(commands, like.inset >= 0 ? textures_.sampled(insets_.at(like.inset).target.colour())
                                                     : textures_[like.texture.get()]);
        }
        commands.drawIndexedIndirect(*commandBuffer_.buffer, batch.firstCommand * sizeof(MeshCommand),
                                     batch.commandCount, sizeof(MeshCommand));
    }
}

}  // namespace berm::render
