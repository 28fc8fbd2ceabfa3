// Plays the robot in its scene, with a curve for each joint. An invalid path opens at its fault, with
// the touching bodies marked. The shapes are those that the validator checks.
({ files: { links, robot, attached, obstacles, query }, solution, fault, error }) => {
  const COLOUR = { robot: 0x4f9fd6, attached: 0x9a7fd1, obstacle: 0xa9a59c, goal: 0x009e73 };
  const TOUCHING_COLOURS = [0xf03800, 0xffc400];
  const { group } = query;
  const waypoints = solution.waypoints.length > 0 ? [...solution.waypoints] : [group.map((link) => query.start[link])];
  const kinds = group.map((link) => links[link].kind);
  const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

  /** From one position to another, for each joint. A continuous joint takes the shorter arc. */
  const changeOf = (from, to) =>
    to.map((value, i) =>
      kinds[i] === "continuous" ? Math.atan2(Math.sin(value - from[i]), Math.cos(value - from[i])) : value - from[i],
    );

  // So that the curve of a continuous joint does not jump by a turn.
  waypoints.forEach((waypoint, k) => {
    const before = waypoints[k - 1] ?? waypoint;
    waypoints[k] = changeOf(before, waypoint).map((change, i) =>
      kinds[i] === "continuous" ? before[i] + change : waypoint[i],
    );
  });

  function between(from, to, share) {
    const state = changeOf(from, to).map((change, i) => from[i] + share * change);
    // Four quaternion joints in a row are one rotation, which turns by slerp.
    for (let i = kinds.indexOf("quaternion"); i >= 0; i = kinds.indexOf("quaternion", i + 4)) {
      const [a, b] = [from, to].map((each) => each.slice(i, i + 4));
      const angle = Math.acos(Math.min(1, Math.abs(dot(a, b))));
      const weight = (part) => (angle < 1e-6 ? part : Math.sin(part * angle) / Math.sin(angle));
      a.forEach((value, k) => {
        state[i + k] = weight(1 - share) * value + (dot(a, b) < 0 ? -1 : 1) * weight(share) * b[k];
      });
    }
    return state;
  }

  // A path without times, or with times that do not rise, is played by its length.
  const timed = solution.times.length > 1 && solution.times.every((time, i, all) => i === 0 || time > all[i - 1]);
  let length = 0;
  const times = waypoints.map((waypoint, i) =>
    timed
      ? solution.times[i] - solution.times[0]
      : (length += Math.hypot(...changeOf(waypoints[i - 1] ?? waypoint, waypoint))),
  );
  const end = times.at(-1);
  const waypointAt = (time) =>
    Math.max(
      0,
      times.findLastIndex((each) => each <= time),
    );

  function timeOfFault() {
    const i = Math.min(fault.waypoint ?? fault.segment ?? 0, waypoints.length - 1);
    if (fault.segment === undefined || i + 1 === waypoints.length) return times[i];
    const whole = changeOf(waypoints[i], waypoints[i + 1]);
    const share = fault.state ? dot(changeOf(waypoints[i], fault.state), whole) / dot(whole, whole) || 0 : 0.5;
    return times[i] + Math.max(0, Math.min(1, share)) * (times[i + 1] - times[i]);
  }
  const faultTime = fault ? timeOfFault() : null;

  function positionsAt(time) {
    const i = waypointAt(time);
    if (time === faultTime && fault.state) return fault.state;
    return i + 1 < waypoints.length
      ? between(waypoints[i], waypoints[i + 1], (time - times[i]) / (times[i + 1] - times[i]))
      : waypoints[i];
  }
  const samples = [
    ...Array.from({ length: 201 }, (_, i) => (end * i) / 200),
    ...(times.length < 500 ? times : []),
  ].sort((a, b) => a - b);
  const sampled = samples.map(positionsAt);
  const says = (name) => name && ` ${error} `.includes(` ${name} `);
  // Rows stored by version 0.1 name the bodies only in their message.
  const touching =
    fault?.bodies ??
    (fault?.kind === "collision" ? [...robot, ...attached, ...obstacles].map(({ name }) => name).filter(says) : []);

  /** One joint over time. Returns its element, and the function that shows a time in it. */
  function curve(link, i) {
    const { joint, kind, limits } = links[link];
    const values = sampled.map((positions) => positions[i]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const room = Math.max((high - low) / 8, 0.05);
    const [x, y] = [
      (time) => (1000 * time) / (end || 1),
      (value) => (100 * (high + room - value)) / (high - low + 2 * room),
    ];
    const cursor = shape("path", { d: "M0 0V100", stroke: "gray" });
    const guides =
      limits
        .filter((limit) => limit !== null)
        .map((limit) => `M0 ${y(limit)}H1000`)
        .join("") + (fault ? `M${x(faultTime)} 0V100` : "");
    const svg = shape(
      "svg",
      { viewBox: "0 0 1000 100", preserveAspectRatio: "none", role: "img", "aria-label": `${joint} over time` },
      shape("path", { d: guides, stroke: "#F03800", "stroke-dasharray": "4 3" }),
      shape("path", {
        d: values.map((value, k) => `${k ? "L" : "M"}${x(samples[k])} ${y(value)}`).join(""),
        stroke: "currentColor",
        "stroke-width": 2,
      }),
      cursor,
    );
    svg.onpointerdown = svg.onpointermove = (event) => {
      const { left, width } = svg.getBoundingClientRect();
      if (event.buttons === 1) controls.seek((end * (event.clientX - left)) / width);
    };
    const value = element("output");
    const unit = { prismatic: " m", quaternion: "" }[kind] ?? " rad";
    return [
      element("div", {}, element("p", { className: says(joint) ? "bad" : "" }, element("span", {}, joint), value), svg),
      (time, positions) => {
        cursor.setAttribute("transform", `translate(${x(time)})`);
        value.textContent = `${positions[i].toFixed(3)}${unit}`;
      },
    ];
  }

  const matrixOf = (pose) =>
    new THREE.Matrix4().compose(
      new THREE.Vector3(...pose),
      new THREE.Quaternion(...pose.slice(3)),
      new THREE.Vector3(1, 1, 1),
    );

  /** Each link's pose, with the group at these positions. */
  function posesAt(positions) {
    const state = [...query.start];
    group.forEach((link, i) => {
      state[link] = positions[i];
    });
    const poses = [];
    let quaternions = 0;
    links.forEach(({ parent, kind, origin, axis, mimic }, i) => {
      const position = mimic ? mimic[1] * state[mimic[0]] + mimic[2] : state[i];
      const move = new THREE.Matrix4();
      if (kind === "prismatic") move.makeTranslation(...axis.map((each) => each * position));
      if (kind === "revolute" || kind === "continuous") move.makeRotationAxis(new THREE.Vector3(...axis), position);
      if (kind === "quaternion" && ++quaternions % 4 === 0)
        move.makeRotationFromQuaternion(new THREE.Quaternion(...state.slice(i - 3, i + 1)).normalize());
      poses.push(i === 0 ? move : poses[parent].clone().multiply(matrixOf(origin)).multiply(move));
    });
    return poses;
  }

  /** `fine` is false without a depth buffer, where faces are sorted, and so must be few and small. */
  function geometryOf({ kind, half: [x, y, z], pose, vertices, corners }, fine, reach) {
    const [around, parts] = [fine ? 24 : 8, (half) => (fine ? 1 : Math.min(8, Math.ceil((12 * half) / reach)))];
    const geometry = {
      box: () => new THREE.BoxBufferGeometry(2 * x, 2 * y, 2 * z, parts(x), parts(y), parts(z)),
      sphere: () => new THREE.SphereBufferGeometry(x, around, 0.75 * around),
      cylinder: () => new THREE.CylinderBufferGeometry(x, x, 2 * z, around).rotateX(Math.PI / 2),
      cone: () => new THREE.ConeBufferGeometry(x, 2 * z, around).rotateX(Math.PI / 2),
      plane: () => new THREE.PlaneBufferGeometry(8 * reach, 8 * reach, parts(reach), parts(reach)),
      mesh: () =>
        new THREE.BufferGeometry().setAttribute(
          "position",
          new THREE.Float32BufferAttribute(
            corners.flatMap((i) => vertices.slice(3 * i, 3 * i + 3)),
            3,
          ),
        ),
    }
      [kind]()
      .applyMatrix(matrixOf(pose));
    if (kind === "mesh") geometry.computeVertexNormals();
    return geometry.index ? geometry.toNonIndexed() : geometry;
  }

  /** One object for all of a body's shapes, since an octomap has thousands. */
  function objectOf(body, material, fine, reach) {
    const parts = body.shapes.map((each) => geometryOf(each, fine, reach));
    const geometry = new THREE.BufferGeometry();
    for (const name of ["position", "normal"]) {
      const all = new Float32Array(parts.reduce((size, part) => size + part.attributes[name].array.length, 0));
      parts.reduce(
        (at, { attributes }) => (all.set(attributes[name].array, at), at + attributes[name].array.length),
        0,
      );
      geometry.setAttribute(name, new THREE.BufferAttribute(all, 3));
    }
    return Object.assign(new THREE.Mesh(geometry, material), {
      name: body.name,
      link: body.link,
      matrixAutoUpdate: false,
    });
  }

  /** The 3D view. Returns its element, and the function that shows a time in it. */
  function stage() {
    const canvas = element("canvas");
    // Without WebGL, as on many remote desktops, three.js draws in SVG.
    const context = canvas.getContext("webgl", { antialias: true, preserveDrawingBuffer: true });
    const fine = context !== null;
    const renderer = fine ? new THREE.WebGLRenderer({ canvas, context, alpha: true }) : new THREE.SVGRenderer();
    const scene = new THREE.Scene();

    const tip = links.reduce(
      (last, { parent }, i) => (i > last && parent === last && links[i].kind === "fixed" ? i : last),
      Math.max(...group),
    );
    const placeOf = (pose) => new THREE.Vector3().setFromMatrixPosition(pose);
    const posed = sampled.map(posesAt);
    const trace = posed.map((poses) => placeOf(poses[tip]));
    const bounds = new THREE.Box3().setFromPoints([
      ...trace,
      ...posed.flatMap((poses) => robot.map(({ link }) => placeOf(poses[link]))),
    ]);
    const middle = bounds.getCenter(new THREE.Vector3());
    const reach = Math.max(0.3, bounds.getSize(new THREE.Vector3()).length() / 2);

    const add = (bodies, color, opacity = 1) =>
      bodies.map((body) => {
        const look =
          touching.includes(body.name) && color !== COLOUR.goal
            ? { color: TOUCHING_COLOURS[touching.indexOf(body.name) % 2] }
            : { color, opacity, transparent: opacity < 1, depthWrite: opacity === 1 };
        const isOpen = body.shapes.some(({ kind }) => kind === "plane" || (fine && kind === "mesh"));
        const object = objectOf(
          body,
          new THREE.MeshLambertMaterial({ ...look, side: isOpen ? THREE.DoubleSide : THREE.FrontSide }),
          fine,
          reach,
        );
        scene.add(object);
        return object;
      });
    const place = (objects, poses) =>
      objects.forEach((object) => {
        object.matrix.copy(poses[object.link]);
        object.matrixWorldNeedsUpdate = true;
      });
    const bodies = [
      ...add(robot, COLOUR.robot),
      ...add(attached, COLOUR.attached),
      ...add(obstacles, COLOUR.obstacle, 0.5),
    ];
    const regions = add(query.regions, COLOUR.goal, 0.7);
    const missed = {
      start: group.map((link) => query.start[link]),
      goal:
        query.goal.length > 0 &&
        group.map((link, i) => query.goal.find(([joint]) => joint === link)?.[1] ?? waypoints.at(-1)[i]),
    }[fault?.kind];
    if (missed) place(add(robot, COLOUR.goal, 0.3), posesAt(missed));
    scene.add(
      new THREE.Line(
        new THREE.BufferGeometry().setFromPoints(trace),
        new THREE.LineBasicMaterial({ color: 0xcc79a7, linewidth: 2 }),
      ),
    );
    const floor = new THREE.GridHelper(Math.ceil(4 * reach), 4 * Math.min(10, Math.ceil(4 * reach))).rotateX(
      Math.PI / 2,
    );
    floor.material = new THREE.LineBasicMaterial({ color: 0x888888, opacity: 0.3, transparent: true });
    floor.position.set(Math.round(middle.x), Math.round(middle.y), Math.min(0, bounds.min.z) - 0.002);
    floor.renderOrder = -1;
    const light = new THREE.DirectionalLight(0xffffff, 0.6);
    scene.add(floor, light, new THREE.AmbientLight(0x808080));

    const camera = new THREE.PerspectiveCamera(40, 1, reach / 100, reach * 200);
    camera.up.set(0, 0, 1);
    const name = element("span", { className: "tip", hidden: true });
    const box = element(
      "div",
      { className: "stage", tabIndex: 0, role: "group", ariaLabel: "The robot in its scene" },
      renderer.domElement,
      name,
    );
    const orbit = Object.assign(new THREE.OrbitControls(camera, renderer.domElement), { screenSpacePanning: true });
    const ray = new THREE.Raycaster();
    function render() {
      light.position
        .copy(camera.position)
        .sub(orbit.target)
        .add(new THREE.Vector3(0, 0, 2 * reach))
        .normalize();
      renderer.render(scene, camera);
      renderer.domElement.style.backgroundColor = "";
    }
    orbit.addEventListener("change", render);

    /** Looks from the side on which the fewest bodies hide the robot's hand, or the touching link. */
    function home() {
      scene.updateMatrixWorld(true);
      const culprit = bodies.find((object) => touching.includes(object.name));
      const focus = culprit ? new THREE.Box3().setFromObject(culprit).getCenter(new THREE.Vector3()) : trace.at(-1);
      const { min, max } = culprit ? new THREE.Box3().setFromObject(culprit) : { min: focus, max: focus };
      const others = bodies.filter((object) => object !== culprit);
      const hidden = (direction) =>
        [min, focus, max].filter((point) => {
          ray.set(point.clone().lerp(focus, 0.4), direction);
          return ray.intersectObjects(others).length > 0;
        }).length;
      const sides = [-2, 2, -1, 1, -3, 3, 0, 4].map((eighth) =>
        new THREE.Vector3(
          Math.cos((eighth * Math.PI) / 4 - 0.3),
          Math.sin((eighth * Math.PI) / 4 - 0.3),
          0.5,
        ).normalize(),
      );
      const hiding = sides.map(hidden);
      orbit.target.copy(culprit ? middle.clone().lerp(focus, 0.5) : middle);
      camera.position
        .copy(orbit.target)
        .addScaledVector(sides[hiding.indexOf(Math.min(...hiding))], (3 * reach) / Math.min(1, camera.aspect));
      orbit.update();
    }
    const zoom = (factor) => {
      camera.position.sub(orbit.target).multiplyScalar(factor).add(orbit.target);
      orbit.update();
    };
    box.append(
      element(
        "span",
        { className: "buttons" },
        button("+", "Zoom in", () => zoom(1 / 1.3)),
        button("−", "Zoom out", () => zoom(1.3)),
        button("Reset view", "Reset view", home),
      ),
    );
    box.onpointermove = (event) => {
      const { left, top, width, height } = box.getBoundingClientRect();
      ray.setFromCamera(
        { x: (2 * (event.clientX - left)) / width - 1, y: 1 - (2 * (event.clientY - top)) / height },
        camera,
      );
      const hit = event.buttons === 0 && ray.intersectObjects(bodies)[0];
      Object.assign(name, { hidden: !hit, textContent: hit ? hit.object.name : "" });
      Object.assign(name.style, { left: `${event.clientX - left + 14}px`, top: `${event.clientY - top + 14}px` });
    };
    box.onpointerleave = () => {
      name.hidden = true;
    };
    let sized = false;
    new ResizeObserver(() => {
      // A page may hold only a few contexts at once.
      if (!box.isConnected) return context?.getExtension("WEBGL_lose_context")?.loseContext();
      renderer.setPixelRatio(devicePixelRatio);
      renderer.setSize(box.clientWidth, box.clientHeight, false);
      Object.assign(camera, { aspect: box.clientWidth / box.clientHeight }).updateProjectionMatrix();
      if (!sized) home();
      sized = true;
      return render();
    }).observe(box);

    return [
      box,
      (time, positions) => {
        place([...bodies, ...regions], posesAt(positions));
        if (sized) render();
      },
    ];
  }

  const [view, showView] =
    typeof THREE === "undefined"
      ? [
          warning(
            "There is no 3D view, because three.js was missing when opbench was built. Install it (in Debian, libjs-three), build opbench again, and make the report again.",
          ),
          () => {},
        ]
      : stage();
  const curves = group.map(curve);
  const controls = player({
    end,
    faultTime,
    steps: times,
    rate: timed ? 1 : end / 5,
    describe: (time) =>
      `${timed ? "time" : "length"} ${time.toFixed(2)} of ${end.toFixed(2)}${timed ? " s" : ""}, waypoint ${waypointAt(time)}`,
    draw(time) {
      const positions = positionsAt(time);
      for (const show of [showView, ...curves.map((each) => each[1])]) show(time, positions);
    },
  });
  const inView = [
    touching.length > 0 && `Red and yellow mark the bodies that touch at the fault: ${touching.join(" and ")}.`,
    query.regions.length > 0 && "The goal's region is green.",
    ["start", "goal"].includes(fault?.kind) && `Green is the ${fault.kind} that the path misses.`,
    "Drag to turn the view, and point at a body for its name. The pink line is the path of the planning group's last link.",
  ];
  const marks = [
    ...(typeof THREE === "undefined" ? [] : inView),
    fault?.segment !== undefined && !fault.state && "The row names only the segment that has the fault, so the middle of that segment is shown.",
    `The curves show each joint over ${timed ? "time" : "the path's length"}. Dashed lines mark the joint limits and any fault.`,
  ];
  return element(
    "div",
    {},
    view,
    controls,
    element("p", { className: "caption" }, marks.filter(Boolean).join(" ")),
    element("div", { className: "curves" }, ...curves.map(([each]) => each)),
  );
}
