/** Returns the value at x and writes the gradient there. */
export type Objective = (x: Float64Array, gradient: Float64Array) => number;

interface Search {
  start: Float64Array;
  lower: Float64Array;
  /** Roughly the second derivative along each variable, which puts them all on one scale. */
  curvature: Float64Array;
  /** Stop once a step gains less than this, twice running. */
  tolerance: number;
}

interface Step {
  moved: Float64Array;
  turned: Float64Array;
}

const REMEMBERED_STEPS = 10;
const MAX_ITERATIONS = 100;

/** L-BFGS with lower bounds: variables held at a bound stay out of the direction, and each step is projected. */
export function minimise(objective: Objective, { start, lower, curvature, tolerance }: Search): Float64Array {
  let x = start;
  let gradient = new Float64Array(x.length);
  let value = objective(x, gradient);
  let steps: Step[] = [];
  for (let iteration = 0, stalls = 0; iteration < MAX_ITERATIONS && stalls < 2; iteration++) {
    const free = x.map((at, i) => (at > lower[i] || gradient[i] < 0 ? 1 : 0));
    const direction = newtonDirection(gradient, free, steps, curvature);
    const nextGradient = new Float64Array(x.length);
    let next = x;
    let nextValue = Infinity;
    for (let length = 1; length > 1e-8 && !(nextValue <= value); length /= 4) {
      next = x.map((at, i) => Math.max(lower[i], at - length * direction[i]));
      nextValue = objective(next, nextGradient);
    }
    if (!(nextValue <= value)) break;
    const step = { moved: next.map((at, i) => at - x[i]), turned: nextGradient.map((at, i) => at - gradient[i]) };
    steps = [step, ...steps.slice(0, REMEMBERED_STEPS - 1)];
    stalls = value - nextValue < tolerance ? stalls + 1 : 0;
    [x, gradient, value] = [next, nextGradient, nextValue];
  }
  return x;
}

/** The two-loop recursion (Nocedal and Wright, algorithm 7.4) over the free variables. Steps come newest first. */
function newtonDirection(gradient: Float64Array, free: Float64Array, steps: Step[], curvature: Float64Array) {
  const dot = (a: Float64Array, b: Float64Array): number => {
    let total = 0;
    for (let i = 0; i < a.length; i++) total += a[i] * b[i] * free[i];
    return total;
  };
  const direction = gradient.map((slope, i) => slope * free[i]);
  const shift = (along: Float64Array, by: number): void => {
    for (let i = 0; i < along.length; i++) direction[i] += by * along[i] * free[i];
  };
  const usable = steps.map((step) => ({ ...step, bend: dot(step.moved, step.turned) })).filter((s) => s.bend > 1e-12);
  const shares = usable.map(({ moved, turned, bend }) => {
    const share = dot(moved, direction) / bend;
    shift(turned, -share);
    return share;
  });
  const newest = usable[0];
  const scaled = newest?.turned.map((turn, i) => turn / curvature[i]);
  const scale = newest ? newest.bend / dot(newest.turned, scaled) : 1;
  for (let i = 0; i < direction.length; i++) direction[i] *= scale / curvature[i];
  for (let s = usable.length - 1; s >= 0; s--) {
    shift(usable[s].moved, shares[s] - dot(usable[s].turned, direction) / usable[s].bend);
  }
  return direction;
}
