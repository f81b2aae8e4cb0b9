#pragma once

#include <functional>

#include "core/json.h"

namespace celview {

/// Undo and redo stacks of snapshots of the edit patch, whose size is independent of the scene size.
class UndoHistory {
public:
    /// Call before modifying the edits. All changes until `endGesture` form one undo step.
    void recordChange(const Json& previousEdits) {
        if (!std::exchange(inGesture_, true)) undoStack_.push_back(previousEdits);
    }

    void endGesture(const Json& currentEdits) {
        if (!std::exchange(inGesture_, false)) return;
        if (undoStack_.back() == currentEdits) return undoStack_.pop_back();
        redoStack_.clear();
    }

    bool canUndo() const { return !undoStack_.empty(); }
    bool canRedo() const { return !redoStack_.empty() && !inGesture_; }

    /// `undo` and `redo` return the snapshot to restore.
    Json undo(const Json& currentEdits) { return moveSnapshot(undoStack_, redoStack_, currentEdits); }
    Json redo(const Json& currentEdits) { return moveSnapshot(redoStack_, undoStack_, currentEdits); }

    void transformSnapshots(const std::function<Json(const Json&)>& transform) {
        for (std::vector<Json>* stack : {&undoStack_, &redoStack_}) {
            for (Json& snapshot : *stack) snapshot = transform(snapshot);
        }
    }

private:
    Json moveSnapshot(std::vector<Json>& sourceStack, std::vector<Json>& destinationStack, const Json& currentEdits) {
        endGesture(currentEdits);
        if (sourceStack.empty()) return currentEdits;
        destinationStack.push_back(currentEdits);
        Json snapshot = std::move(sourceStack.back());
        sourceStack.pop_back();
        return snapshot;
    }

    std::vector<Json> undoStack_;
    std::vector<Json> redoStack_;
    bool inGesture_ = false;
};

}  // namespace celview
