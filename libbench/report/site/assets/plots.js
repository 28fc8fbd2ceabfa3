// The figures of a suite, and what each of their marks is. Those of any pair, group or instance are
// made here from a measure's values; the others come whole from figures.cpp.
"use strict";

const inScope = (text, group) => (group ? `${text}, ${group}` : text);

/** The filter for the values of one configuration that these points have along an axis. */
function between(marks, axis, name) {
  const values = marks.map(({ point }) => point[axis]).sort((a, b) => a - b);
  return `${values[0]},${values.at(-1)},${name}`;
}

function cactusPlot(suite, measure, group) {
  const lines = suite.linesOf(group);
  const sign = lines.every(measure.maximisedOn) ? -1 : 1;
  const series = suite.columns.map(({ name, style }, column) => {
    const values = suite.lines.map((line) => measure.value(line, column));
    const solved = lines.filter((line) => values[line] !== null).sort((a, b) => sign * (values[a] - values[b]));
    return { label: name, style, points: solved.map((line, i) => [i + 1, values[line], line]) };
  });
  return {
    name: `cactus ${measure.name} ${group}`,
    title: inScope(`cactus plot of ${measure.title}`, group),
    caption:
      `Each line shows one configuration's values on those of the ${counted(lines.length, "instance")} that it solved, sorted from best to worst. ` +
      `A longer line means more instances solved. ${measure.rule}`,
    x: { title: "instances solved", counts: true, logarithmic: false },
    y: { title: measure.title },
    stroke: "line",
    budget: measure.budget,
    series,
    explain(marks) {
      const {
        series: { label },
        point: [, value, line],
      } = marks[0];
      return {
        text: `${suite.names[line]}${marks.length > 1 ? ` and ${marks.length - 1} more` : ""}\n${label}: ${valueText(value)}`,
        href:
          marks.length === 1
            ? instanceAddress(suite, line)
            : instancesAddress(suite, { group, measure: measure.name, between: between(marks, 1, label), sort: label }),
      };
    },
  };
}

function scatterPlot(suite, measure, pair, group) {
  const names = pair.map((column) => suite.columns[column].name);
  const place = (line, column) => {
    if (!suite.isComplete(line, column)) return null;
    return measure.ofSolution && !suite.isSolved(line, column) ? Infinity : measure.value(line, column);
  };
  // Seven colours and six markers can tell 42 groups apart.
  const byGroup = suite.groups.length <= 42;
  const groups = new Map((byGroup ? suite.groups : [""]).map((label, style) => [label, { label, style, points: [] }]));
  const lines = suite.linesOf(group);
  let shown = 0;
  for (const line of lines) {
    const point = [place(line, pair[0]), place(line, pair[1]), line];
    if (point.includes(null)) continue;
    groups.get(byGroup ? suite.group(line) : "").points.push(point);
    ++shown;
  }
  const series = [...groups.values()].filter(({ points }) => points.length > 0);
  const axis = (name) => ({ title: `${name}: ${measure.title}`, logarithmic: measure.ofSolution ? undefined : false });
  return {
    name: `scatter ${measure.name} ${names[0]} vs ${names[1]} ${group}`,
    title: inScope(`scatter plot of ${measure.title}, ${names[0]} against ${names[1]}`, group),
    caption:
      `There is one point for each of ${counted(shown, "instance")}${byGroup ? ", and its marker shows the group" : ""}. Those that a configuration failed to solve are drawn on the border of the plot. ` +
      (shown < lines.length
        ? `Left out because a run or a value is missing: ${counted(lines.length - shown, "instance")}. `
        : "") +
      measure.rule,
    x: axis(names[0]),
    y: axis(names[1]),
    stroke: "none",
    diagonal: true,
    series,
    explain(marks) {
      const { point } = marks[0];
      const values = names.map((name, i) => `${name}: ${point[i] === Infinity ? "failed" : valueText(point[i])}`);
      return {
        text: [suite.names[point[2]] + (marks.length > 1 ? ` and ${marks.length - 1} more` : ""), ...values].join("\n"),
        href:
          marks.length === 1
            ? instanceAddress(suite, point[2])
            : instancesAddress(suite, {
                group,
                measure: measure.name,
                between: names.map((name, i) => between(marks, i, name)),
              }),
      };
    },
  };
}

async function costPlot(suite, line) {
  const { instances, documents } = suite.costs;
  const [cells] = await Promise.all([stored(documents[Math.floor(line / instances)]), suite.loadRuns()]);
  const series = suite.columns.map(({ name, style }, column) => ({
    label: name,
    style,
    column,
    points: cells[(line % instances) * suite.width + column],
  }));
  return {
    name: `anytime cost ${suite.names[line]}`,
    title: `cost over time, ${suite.names[line]}`,
    caption:
      "The cost of the best valid solution found up to each time. Each line is the median of a configuration's runs, and starts once more than half of them have a solution. " +
      `${suite.maximised[line] ? "Higher" : "Lower"} is better. ${suite.conditions}`,
    x: { title: "time (s)" },
    y: { title: "cost" },
    stroke: "steps",
    series: series.filter(({ points }) => points.length > 0),
    explain([
      {
        series: { label, column },
        point: [time, cost],
      },
    ]) {
      const runs = suite.runsOf(line, column);
      return {
        text: `${label}\ncost ${valueText(cost)} after ${timeText(time)}`,
        href: runAddress(suite, runs.find((run) => run.outcome === "solved") ?? runs[0]),
      };
    },
  };
}

/** One of the stored figures, with the meaning of its marks. `measure` is a name, if it has one. */
function explained(suite, figure, measure) {
  const { kind, group, x, y } = figure;
  const link = (filters) => instancesAddress(suite, { group, measure, ...filters });
  function explain([{ series, point }]) {
    const name = kind === "box" ? y.labels[point[1]] : series.label;
    if (figure.bars) {
      const [count, part] = point;
      return {
        text: `${name}\n${part}: ${counted(count, x.title.slice(0, -1))}`,
        href: link({ of: name, [kind === "coverage" ? "status" : "outcome"]: part }),
      };
    }
    if (kind === "box") {
      const ends = series.outlines.flat().map(([value]) => value);
      const spread = `quartiles ${valueText(series.area[0][0])} to ${valueText(series.area[1][0])}, range ${valueText(Math.min(...ends))} to ${valueText(Math.max(...ends))}`;
      return {
        text: `${name}\nmedian ${valueText(point[0])}\n${spread}`,
        href: link({ of: name, outcome: "solved", sort: name }),
      };
    }
    const text = `${name}\n${x.title}: ${x.labels[point[0]] ?? valueText(point[0])}\n${y.title}: ${valueText(point[1])}`;
    if (kind.startsWith("history")) {
      return point[0] === x.labels.length - 1
        ? { text, href: link({ solved: name }) }
        : { text: `${text}\nThe runs of earlier sweeps are not in this report.` };
    }
    if (kind.startsWith("by ")) return { text, href: link({ of: name, where: `${x.title}=${point[0]}` }) };
    return { text, href: link({ of: name, outcome: "solved", sort: name }) };
  }
  return { ...figure, explain };
}
