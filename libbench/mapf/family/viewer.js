// Plays a MAPF solution on its map. An invalid one opens at its fault, which is drawn.
({ files: { map, scen }, solution, parameters, fault }) => {
  const STEPS = { w: [0, 0], r: [1, 0], l: [-1, 0], d: [0, 1], u: [0, -1] };
  const AGENT_COLOURS = ["#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"];
  const FAULT_COLOUR = "#E04800";
  const WALL_COLOUR = "#6B727A";
  // An agent far off the map is drawn this many cells from its edge, so that both are in view.
  const MARGIN = 3;

  const paths = solution.map((stretches) => {
    const cells = [];
    for (let [x, y, moves] of stretches) {
      cells.push(x, y);
      for (const move of moves) cells.push((x += STEPS[move][0]), (y += STEPS[move][1]));
    }
    return Int32Array.from(cells);
  });
  const wanted = Math.min(scen.length, parameters.agents ?? paths.length);
  const count = Math.max(wanted, paths.length);
  const end = paths.reduce((last, path) => Math.max(last, path.length / 2 - 1), fault?.time ?? 0);
  const culprits =
    fault?.kind === "agents"
      ? Array.from({ length: count }, (_, agent) => agent).slice(Math.min(wanted, paths.length))
      : (fault?.agents ?? []);

  const startOf = (agent) => (agent < wanted ? scen[agent].slice(0, 2) : null);
  const goalOf = (agent) => (agent < wanted ? scen[agent].slice(2) : null);
  const lastStep = (agent) => (paths[agent]?.length ?? 2) / 2 - 1;
  const cellOf = (agent, step) =>
    paths[agent] ? [0, 1].map((axis) => paths[agent][2 * Math.min(step, lastStep(agent)) + axis]) : startOf(agent);
  const near = ([x, y]) => [
    Math.max(-MARGIN, Math.min(map.width - 1 + MARGIN, x)),
    Math.max(-MARGIN, Math.min(map.height - 1 + MARGIN, y)),
  ];
  const cellText = ([x, y]) => `x=${x}, y=${y}`;
  const colourOf = (agent) => AGENT_COLOURS[agent % AGENT_COLOURS.length];
  function placeOf(agent, time) {
    const [from, to] = [near(cellOf(agent, Math.floor(time))), near(cellOf(agent, Math.ceil(time)))];
    return from.map((value, axis) => value + (to[axis] - value) * (time % 1));
  }

  const canvas = element("canvas", {
    role: "img",
    ariaLabel: `${counted(count, "agent")} on a map of ${map.width} by ${map.height}`,
  });
  const pen = canvas.getContext("2d");
  // The cell in the middle of the canvas, and a cell's side in pixels.
  const camera = { x: 0, y: 0, size: 0 };
  let [picked, now] = [null, 0];
  const toScreen = ([x, y]) => [
    canvas.clientWidth / 2 + (x - camera.x) * camera.size,
    canvas.clientHeight / 2 + (y - camera.y) * camera.size,
  ];
  const toMap = (left, top) => [
    camera.x + (left - canvas.clientWidth / 2) / camera.size,
    camera.y + (top - canvas.clientHeight / 2) / camera.size,
  ];

  /** Shows these cells, with some room around them. */
  function frame(cells, room) {
    const [xs, ys] = [0, 1].map((axis) => cells.map((cell) => near(cell)[axis]).sort((a, b) => a - b));
    camera.size = Math.min(
      72,
      canvas.clientWidth / (xs.at(-1) - xs[0] + 1 + room),
      canvas.clientHeight / (ys.at(-1) - ys[0] + 1 + room),
    );
    Object.assign(camera, { x: (xs[0] + xs.at(-1)) / 2, y: (ys[0] + ys.at(-1)) / 2 });
  }
  const faultCells = fault?.cell
    ? [
        fault.cell,
        ...culprits.map(
          (agent) =>
            ({ start: startOf(agent), goal: goalOf(agent) })[fault.kind] ?? cellOf(agent, Math.max(0, fault.time - 1)),
        ),
      ]
    : [];
  const showAll = () => frame([[0, 0], [map.width - 1, map.height - 1], ...faultCells], fault ? 1.5 : 0.5);
  function zoom(factor, [x, y] = [camera.x, camera.y]) {
    const size = Math.max(0.25, Math.min(160, camera.size * factor));
    Object.assign(camera, {
      x: x + ((camera.x - x) * camera.size) / size,
      y: y + ((camera.y - y) * camera.size) / size,
      size,
    });
    controls.redraw();
  }

  // These colours suit both the light and the dark theme.
  const floor = element("canvas", { width: map.width, height: map.height });
  const ground = Object.assign(floor.getContext("2d"), { fillStyle: "#8888881A" });
  ground.fillRect(0, 0, map.width, map.height);
  ground.fillStyle = WALL_COLOUR;
  for (let i = 0; i < map.cells.length; ++i)
    if (map.cells[i] === "@") ground.fillRect(i % map.width, Math.floor(i / map.width), 1, 1);

  function drawFloor() {
    const area = [...toScreen([-0.5, -0.5]), map.width * camera.size, map.height * camera.size];
    pen.imageSmoothingEnabled = camera.size < 1;
    pen.drawImage(floor, ...area);
    for (let i = 1; camera.size >= 12 && i < Math.max(map.width, map.height); ++i) {
      if (i < map.width)
        line(
          [
            [i - 0.5, -0.5],
            [i - 0.5, map.height - 0.5],
          ],
          "#8883",
          1,
        );
      if (i < map.height)
        line(
          [
            [-0.5, i - 0.5],
            [map.width - 0.5, i - 0.5],
          ],
          "#8883",
          1,
        );
    }
    Object.assign(pen, { strokeStyle: WALL_COLOUR, lineWidth: 1 });
    pen.strokeRect(...area);
  }

  function line(cells, colour, lineWidth, dashes = []) {
    pen.beginPath();
    for (const cell of cells) pen.lineTo(...toScreen(cell));
    Object.assign(pen, { strokeStyle: colour, lineWidth, lineJoin: "round" }).setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  }

  function arrow(from, to, dashes) {
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]) * camera.size;
    const [dx, dy] = [0, 1].map((axis) => (9 * (to[axis] - from[axis])) / length);
    line([from, to], FAULT_COLOUR, 2.5, dashes);
    line(
      [[to[0] - dx - dy / 2, to[1] - dy + dx / 2], to, [to[0] - dx + dy / 2, to[1] - dy - dx / 2]],
      FAULT_COLOUR,
      2.5,
    );
  }

  function square([x, y], colour, width, least = 0) {
    const half = Math.max(0.4, least / camera.size);
    line(
      [
        [x - half, y - half],
        [x + half, y - half],
        [x + half, y + half],
        [x - half, y + half],
        [x - half, y - half],
      ],
      colour,
      width,
    );
  }

  function ring(cell, radius, colour, dashes = []) {
    pen.beginPath();
    pen.arc(...toScreen(cell), radius, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 }).setLineDash(dashes);
    pen.stroke();
    pen.setLineDash([]);
  }

  function disc(agent, place, colour, radius) {
    const [x, y] = toScreen(place);
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.fillStyle = colour;
    pen.fill();
    if (radius < 7) return;
    Object.assign(pen, {
      font: `${radius * (agent < 100 ? 1.15 : 0.85)}px sans-serif`,
      fillStyle: [AGENT_COLOURS[0], FAULT_COLOUR].includes(colour) ? "white" : "black",
    });
    pen.fillText(agent, x, y + 1);
  }

  function label(text, cell) {
    const [x, y] = toScreen(cell);
    const top = y + Math.max(0.8 * camera.size, 20) + 9;
    Object.assign(pen, { font: "bold 13px sans-serif", fillStyle: "#1A1F24" });
    const width = pen.measureText(text).width + 10;
    pen.fillRect(x - width / 2, top - 10, width, 19);
    pen.fillStyle = "white";
    pen.fillText(text, x, top);
  }

  function drawRoute(agent, colour) {
    const cells = Array.from({ length: lastStep(agent) + 1 }, (_, step) => near(cellOf(agent, step)));
    pen.globalAlpha = agent === picked ? 1 : 0.55;
    line(cells, colour, Math.max(agent === picked ? 3.5 : 2, camera.size / 10));
    pen.globalAlpha = 1;
    if (goalOf(agent)) square(goalOf(agent), colour, 3, 6);
  }

  function drawFault() {
    const cell = near(fault.cell);
    const [agent] = culprits;
    const before = near(cellOf(agent, Math.max(0, fault.time - 1)));
    const missed = { start: startOf(agent), goal: goalOf(agent) }[fault.kind];
    if (missed) {
      square(missed, FAULT_COLOUR, 3, 6);
      arrow(cell, missed, [6, 5]);
      label(`${fault.kind} of agent ${agent}`, missed);
    } else if (fault.kind === "swap") {
      const [across, down] = [0.55 * (cell[1] - before[1]), 0.55 * (cell[0] - before[0])];
      arrow([before[0] + across, before[1] + down], [cell[0] + across, cell[1] + down]);
      arrow([cell[0] - across, cell[1] - down], [before[0] - across, before[1] - down]);
    } else if (fault.kind !== "vertex") {
      arrow(before, cell, fault.kind === "jump" ? [6, 5] : []);
    }
    if (fault.kind === "bounds") label(cellText(fault.cell), cell);
    const middle = fault.kind === "swap" ? cell.map((value, axis) => (value + before[axis]) / 2) : cell;
    ring(
      middle,
      Math.max((fault.kind === "swap" ? 1.15 : 0.72) * camera.size, 18),
      FAULT_COLOUR,
      Math.floor(now) === fault.time ? [] : [5, 5],
    );
  }

  function draw(time) {
    now = time;
    if (camera.size === 0) return;
    Object.assign(canvas, {
      width: canvas.clientWidth * devicePixelRatio,
      height: canvas.clientHeight * devicePixelRatio,
    });
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" }).scale(devicePixelRatio, devicePixelRatio);
    drawFloor();
    const marked = new Set(picked === null ? culprits : [...culprits, picked]);
    const radius = Math.max(0.38 * camera.size, 1.5);
    pen.globalAlpha = marked.size > 0 ? 0.4 : 1;
    for (let agent = 0; agent < wanted && camera.size >= 5; ++agent) square(goalOf(agent), colourOf(agent), 1);
    paths.forEach((_, agent) => marked.has(agent) || disc(agent, placeOf(agent, time), colourOf(agent), radius));
    pen.globalAlpha = 1;
    const colour = (agent) => (culprits.includes(agent) ? FAULT_COLOUR : colourOf(agent));
    for (const agent of marked) if (agent === picked || fault.cell) drawRoute(agent, colour(agent));
    if (fault?.cell) drawFault();
    // Agents on one cell are drawn side by side.
    for (const fellows of Map.groupBy(marked, (agent) => `${placeOf(agent, time)}`).values()) {
      fellows.forEach((agent, i) => {
        const [x, y] = placeOf(agent, time);
        const size = Math.max(radius * (fellows.length > 1 ? 0.75 : 1), 5);
        if (paths[agent])
          disc(agent, [x + ((2 * i + 1 - fellows.length) * size) / camera.size, y], colour(agent), size);
        else ring([x, y], size, FAULT_COLOUR, [3, 3]);
      });
    }
    if (picked !== null) ring(placeOf(picked, time), Math.max(0.55 * camera.size, 10), colour(picked));
    about.textContent =
      picked === null ? "Click an agent, or give its number, to see its path and its goal." : agentText(picked);
  }

  function agentText(agent) {
    if (!paths[agent]) return `Agent ${agent} has no path. It starts at ${cellText(startOf(agent))}.`;
    let arrival = lastStep(agent);
    while (arrival > 0 && `${cellOf(agent, arrival - 1)}` === `${cellOf(agent, arrival)}`) --arrival;
    const ending = !goalOf(agent)
      ? "The problem has no such agent."
      : `Its goal is ${cellText(goalOf(agent))}, ${`${cellOf(agent, arrival)}` === `${goalOf(agent)}` ? `where it arrives at time ${arrival}` : "and it does not end there"}.`;
    return `Agent ${agent} is at ${cellText(cellOf(agent, Math.floor(now)))}. ${ending}`;
  }

  const about = element("span", { className: "agent", role: "status" });
  const controls = player({
    end,
    rate: Math.max(4, end / 30),
    draw,
    faultTime: fault?.time ?? null,
    describe: (time) => `time ${Math.floor(time)} of ${end}`,
  });
  const number = element("input", { type: "number", min: 0, max: count - 1, placeholder: "none", name: "Agent" });
  number.oninput = () => {
    picked = number.value !== "" && number.validity.valid ? +number.value : null;
    if (picked !== null) {
      const cells = Array.from({ length: lastStep(picked) + 1 }, (_, step) => cellOf(picked, step)).concat(
        goalOf(picked) ? [goalOf(picked)] : [],
      );
      const isHidden = (cell) =>
        toScreen(near(cell)).some(
          (value, axis) => value < 0 || value > [canvas.clientWidth, canvas.clientHeight][axis],
        );
      if (cells.some(isHidden)) frame(cells, 6);
    }
    controls.redraw();
  };

  let drag = null;
  canvas.onpointerdown = (event) => {
    drag = { held: toMap(event.offsetX, event.offsetY), from: [event.offsetX, event.offsetY], moved: false };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!drag || (!drag.moved && Math.hypot(event.offsetX - drag.from[0], event.offsetY - drag.from[1]) < 4)) return;
    const [x, y] = toMap(event.offsetX, event.offsetY);
    Object.assign(camera, { x: camera.x + drag.held[0] - x, y: camera.y + drag.held[1] - y });
    drag.moved = true;
    controls.redraw();
  };
  canvas.onpointerup = () => {
    if (drag && !drag.moved) {
      const distances = Array.from({ length: count }, (_, agent) =>
        Math.hypot(...placeOf(agent, now).map((value, axis) => value - drag.held[axis])),
      );
      const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
      picked = least < Math.max(0.6, 10 / camera.size) ? distances.indexOf(least) : null;
      number.value = picked ?? "";
      controls.redraw();
    }
    drag = null;
  };
  canvas.onwheel = (event) => {
    event.preventDefault();
    zoom(event.deltaY < 0 ? 1.2 : 1 / 1.2, toMap(event.offsetX, event.offsetY));
  };
  new ResizeObserver(() => {
    if (camera.size === 0) {
      showAll();
      if (fault?.cell && camera.size < 30) frame(faultCells, Math.min(12, Math.max(map.width, map.height) / 2));
    }
    controls.redraw();
  }).observe(canvas);

  const legend = fault?.cell
    ? ` The ring marks the ${fault.kind} fault at ${cellText(fault.cell)}, time ${fault.time}, of agent${culprits.length > 1 ? "s" : ""} ${culprits.join(" and ")}.`
    : fault?.kind === "agents"
      ? ` ${paths.length < wanted ? "Dashed rings are the agents that have no path" : "The agents in red are not in the problem"}.`
      : "";
  return element(
    "div",
    {},
    element(
      "div",
      { className: "stage" },
      canvas,
      element(
        "span",
        { className: "buttons" },
        button("+", "Zoom in", () => zoom(1.5)),
        button("−", "Zoom out", () => zoom(1 / 1.5)),
        button("Whole map", "Whole map", () => {
          showAll();
          controls.redraw();
        }),
      ),
    ),
    controls,
    element("div", { className: "controls pages" }, element("label", {}, "Agent", number), about),
    element(
      "p",
      { className: "caption" },
      `Discs are agents, and squares are their goals. Drag to move the map.${legend}`,
    ),
  );
}
