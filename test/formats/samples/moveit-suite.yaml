name: moveit
groups:
  - robot: {urdf: crane.urdf, srdf: crane.srdf}
    queries: {lower: request.yaml}
    moveit_benchmark: moveit.yaml
