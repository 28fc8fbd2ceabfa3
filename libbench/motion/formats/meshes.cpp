#include <opbench/motion/geometry.hpp>
#include <opbench/text.hpp>

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <cmath>

namespace opbench::motion {
namespace {

namespace fs = std::filesystem;

void append(Mesh& mesh, const aiMesh& part, const Vector& scale) {
  const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
  for (unsigned i = 0; i < part.mNumVertices; ++i) {
    const aiVector3D& vertex = part.mVertices[i];
    mesh.vertices.push_back({scale.x * vertex.x, scale.y * vertex.y, scale.z * vertex.z});
  }
  for (unsigned i = 0; i < part.mNumFaces; ++i) {
    if (const aiFace& face = part.mFaces[i]; face.mNumIndices == 3) {
      mesh.triangles.push_back(
          {first + face.mIndices[0], first + face.mIndices[1], first + face.mIndices[2]});
    }
  }
}

Mesh read_mesh(const fs::path& file, const Vector& scale) {
  Assimp::Importer importer;
  // As in ROS, a COLLADA file keeps its axes.
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, true);
  const aiScene* scene =
      importer.ReadFile(file, aiProcess_Triangulate | aiProcess_PreTransformVertices |
                                  aiProcess_ValidateDataStructure);
  if (scene == nullptr) {
    throw InputError(file, 0, importer.GetErrorString());
  }
  Mesh mesh;
  for (unsigned i = 0; i < scene->mNumMeshes; ++i) {
    append(mesh, *scene->mMeshes[i], scale);
  }
  if (mesh.triangles.empty()) {
    throw InputError(file, 0, "has no triangles");
  }
  for (const Vector& vertex : mesh.vertices) {
    if (!std::isfinite(norm(vertex))) {
      throw InputError(file, 0, "has a vertex that is not finite");
    }
  }
  return mesh;
}

}  // namespace

fs::path MeshFiles::find(const std::string& address, const fs::path& folder) const {
  const std::size_t colon = address.find("://");
  if (colon == std::string::npos) {
    return folder / address;
  }
  const std::string rest = address.substr(colon + 3);
  if (address.starts_with("file://")) {
    return folder / rest;
  }
  if (!address.starts_with("package://")) {
    throw InputError("the scheme " + quote(address.substr(0, colon)) + " is not supported");
  }
  const std::string name = rest.substr(0, rest.find('/'));
  if (const auto given = packages_.find(name); given != packages_.end()) {
    return given->second / ("." + rest.substr(name.size()));
  }
  for (fs::path above = folder;; above = above.parent_path()) {
    if (std::error_code absent; fs::exists(above / rest, absent)) {
      return above / rest;
    }
    if (above == above.parent_path()) {
      throw InputError(address + " is not in or above " + folder.string() +
                       "; give the folder of the package " + quote(name) + " under 'packages'");
    }
  }
}

std::shared_ptr<const Mesh> MeshFiles::load(const std::string& address, const Vector& scale,
                                            const fs::path& named_in) {
  if (!files_.contains(address)) {
    const fs::path folder = fs::weakly_canonical(fs::absolute(named_in).parent_path());
    files_.emplace(address, fs::weakly_canonical(find(address, folder)));
  }
  return std::make_shared<const Mesh>(read_mesh(files_.at(address), scale));
}

}  // namespace opbench::motion
