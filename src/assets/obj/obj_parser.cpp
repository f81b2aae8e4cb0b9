#include "assets/obj/obj_parser.h"

#include <algorithm>
#include <charconv>
#include <span>
#include <sstream>

#include <tiny_obj_loader.h>

#include "assets/obj/line_tokenizer.h"
#include "core/error.h"
#include "core/size_limits.h"
#include "core/text.h"

namespace celview {
namespace {

/// Passes normalized geometry statements to tinyobjloader in batches, and parses the statements that tinyobjloader
/// ignores or misparses: vertex colors, smoothing groups, and names with spaces.
class ObjParser {
public:
    explicit ObjParser(ObjData& obj) : obj_(obj) {}

    void parseStatement(const Statement& statement) {
        const std::string_view keyword = statement.keyword;
        if (keyword == "v") return readPosition(statement);
        if (keyword == "f") return readFace(statement);
        if (keyword == "vn") return queueNumericStatement(statement, 3);
        if (keyword == "vt") return queueNumericStatement(statement, 1);
        if (keyword == "#MRGB") return readPolypaint(statement.arguments);
        if (keyword == "usemtl") beginGroup().material = stripQuotes(statement.arguments);
        if (keyword == "o") beginGroup().object = statement.arguments;
        if (keyword == "g") beginGroup().name = statement.arguments;
        if (keyword == "s") beginGroup().smoothingGroup = parseSmoothingGroup(statement.arguments);
        if (keyword == "mtllib") obj_.materialLibraries.emplace_back(statement.arguments);
        if (keyword == "newmtl") obj_.hasInlineMaterials = true;
    }

    /// Throws if a face has an out-of-range position index. The error message names `file`.
    void finishParsing(const fs::path& file) {
        flushBatch();
        for (size_t i = 0; i < obj_.faces.size(); ++i) {
            const ObjData::Face& face = obj_.faces[i];
            for (ObjData::FaceVertex& faceVertex :
                 std::span(obj_.faceVertices).subspan(face.firstVertex, face.vertexCount)) {
                if (faceVertex.position >= obj_.positions.size()) {
                    const std::string index = faceVertex.position == kBeforeFirstIndex
                                                  ? "a negative index before the first vertex"
                                                  : std::to_string(faceVertex.position + 1);
                    throw Error(
                        "{}: line {}: face vertex index is out of range; expected 1 to {} (the vertex count), found {}",
                        file.string(), faceLineNumbers_[i], obj_.positions.size(), index);
                }
                clearInvalidIndex(faceVertex.uv, obj_.uvs.size());
                clearInvalidIndex(faceVertex.normal, obj_.normals.size());
            }
        }
    }

private:
    /// The result of a relative index that precedes the first element.
    static constexpr uint32_t kBeforeFirstIndex = ObjData::kNoIndex - 1;

    static uint32_t parseSmoothingGroup(std::string_view token) {
        uint32_t group = token == "on" ? 1 : 0;
        std::from_chars(token.data(), token.data() + token.size(), group);
        return group;
    }

    /// OBJ indices are 1-based, or relative to `count` if negative. 0 means no index.
    static uint32_t toZeroBasedIndex(int index, size_t count) {
        if (index >= 0) return static_cast<uint32_t>(index) - 1;
        const int64_t absoluteIndex = static_cast<int64_t>(count) + index;
        return absoluteIndex < 0 ? kBeforeFirstIndex : static_cast<uint32_t>(absoluteIndex);
    }

    void clearInvalidIndex(uint32_t& index, size_t count) {
        if (index == ObjData::kNoIndex || index < count) return;
        index = ObjData::kNoIndex;
        obj_.hasInvalidAttributeIndices = true;
    }

    ObjData::Group& beginGroup() {
        if (!obj_.faces.empty() && obj_.faces.back().group + 1 == obj_.groups.size())
            obj_.groups.push_back(obj_.groups.back());
        return obj_.groups.back();
    }

    void queueStatement(std::string_view keyword, std::string_view arguments) {
        constexpr size_t kBatchBytes = 1 << 20;
        const size_t start = batch_.size();
        batch_.append(keyword).append(" ").append(arguments).append("\n");
        std::replace(batch_.begin() + static_cast<ptrdiff_t>(start), batch_.end(), ',', '.');
        if (batch_.size() > kBatchBytes) flushBatch();
    }

    void queueNumericStatement(const Statement& statement, size_t minCount) {
        try {
            splitNumericArguments(statement, minCount, tokens_);
            // Any further numbers are a weight, which is unused, or a vertex color, which `readPosition` converts.
            const std::string_view lastToken = tokens_[std::min<size_t>(tokens_.size(), 3) - 1];
            queueStatement(statement.keyword, {tokens_[0].begin(), lastToken.end()});
        } catch (const Error&) {
            // Exporters write "nan" or "-1.#IND" for an undefined normal or texture coordinate.
            const std::string lowercaseArguments = toLowercase(statement.arguments);
            if (statement.keyword == "v" ||
                (lowercaseArguments.find("nan") == std::string::npos && !lowercaseArguments.ends_with("1.")))
                throw;
            queueStatement(statement.keyword, "0 0 0");
        }
    }

    void readPosition(const Statement& statement) {
        queueNumericStatement(statement, 3);
        if (tokens_.size() >= 6) {
            obj_.colors.resize(positionCount_, vec3(1));
            vec3& color = obj_.colors.emplace_back();
            for (int channel = 0; channel < 3; ++channel)
                color[channel] = parseNumber(tokens_[3 + channel]).value_or(0);
        }
        ++positionCount_;
    }

    /// ZBrush polypaint: eight hexadecimal digits per vertex, of which the first two are a mask.
    void readPolypaint(std::string_view digits) {
        for (; digits.size() >= 8; digits.remove_prefix(8)) {
            uint32_t value = 0;
            if (std::from_chars(digits.data(), digits.data() + 8, value, 16).ec != std::errc()) return;
            obj_.colors.emplace_back(unpackUnorm8({(value >> 16) & 0xFF, (value >> 8) & 0xFF, value & 0xFF, 0}));
        }
    }

    void readFace(const Statement& statement) {
        // An index with more digits would overflow tinyobjloader's int.
        constexpr size_t kMaxIndexDigits = 9;
        uint32_t vertexCount = 0;
        for (std::string_view remainingArguments = statement.arguments; !remainingArguments.empty(); ++vertexCount) {
            const std::string_view token = consumeToken(remainingArguments);
            const auto isIndexCharacter = [](char c) {
                return (c >= '0' && c <= '9') || c == '/' || c == '-' || c == '+';
            };
            if (!std::ranges::all_of(token, isIndexCharacter) || std::ranges::count(token, '/') > 2 ||
                std::min(token.find('/'), token.size()) > kMaxIndexDigits) {
                throw Error("invalid face vertex \"{:.40}\"; expected v, v/vt, v//vn or v/vt/vn with integer indices",
                            token);
            }
        }
        if (vertexCount < 3)
            throw Error("face has {} vertices; expected at least 3 (the file may be truncated)", vertexCount);
        triangleCount_ += vertexCount - 2;
        if (triangleCount_ > kMaxModelTriangles)
            throw LimitError("triangle count {} exceeds the limit of 50 million triangles per model", triangleCount_);
        obj_.faces.push_back({faceVertexCount_, vertexCount, static_cast<uint32_t>(obj_.groups.size() - 1)});
        faceLineNumbers_.push_back(static_cast<uint32_t>(statement.line));
        faceVertexCount_ += vertexCount;
        queueStatement(statement.keyword, statement.arguments);
    }

    void flushBatch() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* obj, float x, float y, float z, float /*w*/) {
            static_cast<ObjData*>(obj)->positions.emplace_back(x, y, z);
        };
        callbacks.normal_cb = [](void* obj, float x, float y, float z) {
            static_cast<ObjData*>(obj)->normals.emplace_back(x, y, z);
        };
        callbacks.texcoord_cb = [](void* obj, float u, float v, float /*w*/) {
            static_cast<ObjData*>(obj)->uvs.emplace_back(u, v);
        };
        callbacks.index_cb = [](void* data, tinyobj::index_t* faceVertices, int count) {
            ObjData& obj = *static_cast<ObjData*>(data);
            for (const tinyobj::index_t& faceVertex : std::span(faceVertices, count)) {
                obj.faceVertices.push_back({toZeroBasedIndex(faceVertex.vertex_index, obj.positions.size()),
                                            toZeroBasedIndex(faceVertex.texcoord_index, obj.uvs.size()),
                                            toZeroBasedIndex(faceVertex.normal_index, obj.normals.size())});
            }
        };
        std::istringstream stream(std::exchange(batch_, {}));
        tinyobj::LoadObjWithCallback(stream, callbacks, &obj_);
    }

    ObjData& obj_;
    std::string batch_;
    std::vector<std::string_view> tokens_;
    std::vector<uint32_t> faceLineNumbers_;
    size_t positionCount_ = 0;
    size_t triangleCount_ = 0;
    uint32_t faceVertexCount_ = 0;
};

/// Returns a lower bound on the triangle count of `text` without parsing, so that a file above `kMaxModelTriangles` is
/// rejected before allocation.
size_t computeMinTriangleCount(std::string_view text) {
    size_t count = 0;
    for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
        end = std::min(text.find('\n', start), text.size());
        if (text[start] != 'f' || start + 1 == end || text[start + 1] > ' ') continue;
        size_t vertexCount = 0;
        for (size_t i = start + 2; i < end && text[i] != '#' && text[i] != '\r'; ++i)
            vertexCount += static_cast<size_t>(text[i - 1] <= ' ' && text[i] > ' ' && text[i] <= '9');
        count += std::max<size_t>(vertexCount, 2) - 2;
    }
    return count;
}

}  // namespace

ObjData parseObj(std::string_view text, const fs::path& file, const std::function<void(double)>& reportProgress) {
    const size_t minTriangleCount = text.size() > 2 * kMaxModelTriangles ? computeMinTriangleCount(text) : 0;
    if (minTriangleCount > kMaxModelTriangles)
        throw LimitError("{}: triangle count of at least {} exceeds the limit of 50 million triangles per model",
                         file.string(), minTriangleCount);
    ObjData obj;
    ObjParser parser(obj);
    forEachStatement(text, file, [&](const Statement& statement) {
        constexpr size_t kProgressIntervalLines = 1 << 16;
        parser.parseStatement(statement);
        if (statement.line % kProgressIntervalLines == 0) reportProgress(statement.fractionRead);
    });
    parser.finishParsing(file);
    if (std::ranges::any_of(obj.colors, [](const vec3& color) { return getMaxComponent(color) >= 2; })) {
        for (vec3& color : obj.colors) color /= 255;
    }
    return obj;
}

}  // namespace celview
