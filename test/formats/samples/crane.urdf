<?xml version="1.0"?>
<!-- Each kind of joint and of shape. -->
<robot name="crane">
  <link name="base">
    <collision><geometry><cylinder radius="0.1" length="0.2"/></geometry></collision>
  </link>
  <link name="jib">
    <collision><origin xyz="0.5 0 0" rpy="0.1 0 0"/><geometry><box size="0.6 0.05 0.05"/></geometry></collision>
  </link>
  <link name="hook">
    <collision><geometry><sphere radius="0.03"/></geometry></collision>
  </link>
  <link name="claw"/>
  <link name="tip">
    <collision><geometry><mesh filename="wedge.stl" scale="0.5 0.5 0.5"/></geometry></collision>
  </link>
  <joint name="slew" type="continuous">
    <parent link="base"/><child link="jib"/><origin xyz="0 0 1"/><axis xyz="0 0 1"/>
  </joint>
  <joint name="hoist" type="prismatic">
    <parent link="jib"/><child link="hook"/><origin xyz="0.7 0 -0.2"/><axis xyz="0 0 -1"/>
    <limit lower="0" upper="0.5" velocity="1.5" effort="1"/>
  </joint>
  <joint name="grip" type="revolute">
    <parent link="hook"/><child link="claw"/><limit lower="-1" upper="1" velocity="1" effort="1"/>
    <mimic joint="hoist" multiplier="0.5" offset="0.1"/>
  </joint>
  <joint name="mount" type="fixed">
    <parent link="claw"/><child link="tip"/><origin xyz="0 0 -0.1"/>
  </joint>
</robot>
