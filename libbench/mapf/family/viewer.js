// Plays a MAPF solution on its map. An invalid one opens at its fault, which is marked.
({ files: { map, scen: goals }, solution, fault }) => {
  const STEPS = { w: [0, 0], r: [1, 0], l: [-1, 0], d: [0, 1], u: [0, -1] };
  const COLOURS = ["#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"];
  const FAULT_COLOUR = "#D55E00";

  const paths = solution.map((stretches) => {
    const cells = [];
    for (let [x, y, moves] of stretches) {
      cells.push(x, y);
      for (const move of moves) cells.push((x += STEPS[move][0]), (y += STEPS[move][1]));
    }
    return Int32Array.from(cells);
  });
  const end = paths.reduce((last, path) => Math.max(last, path.length / 2 - 1), fault?.time ?? 0);
  const culprits = new Set(fault?.agents);

  const size = Math.min(48, 1400 / Math.max(map.width, map.height));
  const newCanvas = () => element("canvas", { width: map.width * size, height: map.height * size });
  const floor = newCanvas();
  const ground = floor.getContext("2d");
  const edge = (cells) => Math.round(cells * size);
  ground.fillStyle = "#F1F1F1";
  ground.fillRect(0, 0, floor.width, floor.height);
  ground.fillStyle = "#555555";
  for (let i = 0; i < map.cells.length; ++i) {
    const [x, y] = [i % map.width, Math.floor(i / map.width)];
    if (map.cells[i] === "@") ground.fillRect(edge(x), edge(y), edge(x + 1) - edge(x), edge(y + 1) - edge(y));
  }
  goals.slice(0, paths.length).forEach(([x, y], agent) => {
    ground.strokeStyle = COLOURS[agent % COLOURS.length];
    ground.strokeRect((x + 0.15) * size, (y + 0.15) * size, 0.7 * size, 0.7 * size);
  });

  const canvas = newCanvas();
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", `${paths.length} agents on a map of ${map.width} by ${map.height}`);
  const pen = canvas.getContext("2d");
  const play = element("button", { type: "button" }, "Play");
  const slider = element("input", { type: "range", min: 0, max: end, ariaLabel: "Time" });
  const clock = element("span");

  function circle(x, y, radius) {
    pen.beginPath();
    pen.arc((x + 0.5) * size, (y + 0.5) * size, radius, 0, 2 * Math.PI);
  }

  function drawAgent(agent, time, colour) {
    const path = paths[agent];
    const at = (step, axis) => path[2 * Math.min(step, path.length / 2 - 1) + axis];
    const [x, y] = [0, 1].map((axis) => at(Math.floor(time), axis) * (1 - (time % 1)) + at(Math.ceil(time), axis) * (time % 1));
    circle(x, y, Math.max(0.38 * size, 1.5));
    pen.fillStyle = colour;
    pen.fill();
    if (size >= 24) {
      pen.fillStyle = colour === COLOURS[0] ? "white" : "black";
      pen.fillText(agent, (x + 0.5) * size, (y + 0.52) * size);
    }
  }

  function draw(time) {
    pen.drawImage(floor, 0, 0);
    Object.assign(pen, { font: `${0.38 * size}px sans-serif`, textAlign: "center", textBaseline: "middle" });
    paths.forEach((_, agent) => drawAgent(agent, time, COLOURS[agent % COLOURS.length]));
    for (const agent of culprits) if (paths[agent]) drawAgent(agent, time, FAULT_COLOUR);
    if (fault?.cell) {
      circle(...fault.cell, Math.max(0.75 * size, 20));
      Object.assign(pen, { strokeStyle: FAULT_COLOUR, lineWidth: 5 });
      pen.setLineDash(Math.floor(time) === fault.time ? [] : [6, 6]);
      pen.stroke();
    }
    slider.value = Math.floor(time);
    clock.textContent = `time ${Math.floor(time)} of ${end}`;
  }

  let playing = null;
  function pause() {
    cancelAnimationFrame(playing);
    playing = null;
    play.textContent = "Play";
    draw(+slider.value);
  }
  function start() {
    const from = +slider.value === end ? 0 : +slider.value;
    const stop = fault?.time > from ? fault.time : end;
    const stepsPerSecond = Math.max(4, end / 30);
    const began = performance.now();
    const frame = () => {
      const time = Math.min(stop, from + ((performance.now() - began) / 1000) * stepsPerSecond);
      draw(time);
      if (time < stop && canvas.isConnected) playing = requestAnimationFrame(frame);
      else pause();
    };
    play.textContent = "Pause";
    frame();
  }
  play.onclick = () => (playing === null ? start() : pause());
  slider.oninput = pause;
  draw(fault?.time ?? 0);

  const legend = fault?.cell
    ? ` The ring marks the ${fault.kind} fault at x=${fault.cell[0]}, y=${fault.cell[1]}, time ${fault.time}, of agent ${fault.agents.join(" and ")}.`
    : "";
  return element("div", { className: "playback" }, canvas,
    element("div", { className: "controls" }, play, slider, clock),
    element("p", { className: "caption" }, `Discs are agents, and squares are their goals.${legend}`));
}
