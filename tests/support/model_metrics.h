#pragma once

#include "assets/model.h"
#include "support/temp_directory.h"

namespace celview::test {

struct ModelMetrics {
    size_t triangleCount = 0;
    double area = 0;
    Box bounds;
};

inline ModelMetrics measureModel(const Model& model) {
    ModelMetrics metrics;
    model.forEachDrawnPart([&](const ModelPart& part, const dmat4& modelFromPart) {
        for (size_t i = 0; i < part.indices.size(); i += 3) {
            const auto getPosition = [&](size_t k) {
                return dvec3(modelFromPart * dvec4(model.vertices[part.firstVertex + part.indices[i + k]].position, 1));
            };
            ++metrics.triangleCount;
            metrics.area +=
                glm::length(glm::cross(getPosition(1) - getPosition(0), getPosition(2) - getPosition(0))) / 2;
            for (size_t k = 0; k < 3; ++k) metrics.bounds.add(getPosition(k));
        }
    });
    return metrics;
}

}  // namespace celview::test
