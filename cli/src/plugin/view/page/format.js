// Numbers and kinds of node, in words.

/** @import { Accuracy, Field, Kind, Size } from "./api.js" */

/** @type {Record<number, Intl.NumberFormat>} By significant digits. */
const ROUGH = {
  2: new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 2 }),
  3: new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 }),
};

/** @type {Record<Kind, {sign: string, name: string}>} */
export const KINDS = {
  open: { sign: "", name: "" },
  solution: { sign: "✓", name: "solution" },
  dead: { sign: "✕", name: "dead end" },
  repeat: { sign: "↺", name: "repeated state" },
  cut: { sign: "✂", name: "cut by the bound" },
  panic: { sign: "!", name: "panic" },
};

/**
 * Such as `2,056`, `≈1.7M` or `≥20,000`. A lower limit that includes estimates is `≳1.7M`.
 * @param {number} value
 * @param {Accuracy} accuracy
 * @param {number} error
 */
export function amount(value, accuracy = "exact", error = 0) {
  const isRough = accuracy === "estimated" || error > 0;
  if (!isRough) return (accuracy === "least" ? "≥" : "") + Math.round(value).toLocaleString("en");
  const digits = error > 0 && error < value / 20 ? 3 : 2;
  const text =
    value < 1e15
      ? ROUGH[digits].format(Math.round(value))
      : value.toExponential(digits - 1).replace("+", "");
  return (accuracy === "least" ? "≳" : "≈") + text;
}

/**
 * How well a size's figure is known. Where probes have met no solution, those counted are a minimum.
 * @param {Size} size
 * @param {Field} field
 */
export function accuracyOf(size, field) {
  const isMinimum = size.solutions_error === undefined || size.mayMissSolutions;
  return size.accuracy === "estimated" && field === "solutions" && isMinimum
    ? "least"
    : size.accuracy;
}

/**
 * @param {Size} size
 * @param {Field} field
 */
export const brief = (size, field) =>
  amount(size[field] && Math.max(size[field], 1), accuracyOf(size, field), size[`${field}_error`]);

/**
 * A size's figure, with its standard error if it is an estimate: `≈1.7M ±4%`.
 * @param {Size} size
 * @param {Field} field
 */
export function figure(size, field) {
  const [value, error] = [size[field], size[`${field}_error`]];
  if (value === 0 && size.accuracy !== "exact") return "none met";
  const hasError = accuracyOf(size, field) === "estimated" && error;
  return brief(size, field) + (hasError ? ` ±${Math.ceil((100 * error) / value)}%` : "");
}

/**
 * @param {number} value
 * @param {string} noun
 */
export const counted = (value, noun) => `${amount(value)} ${noun}${value === 1 ? "" : "s"}`;

/**
 * @param {Size | null} size
 * @param {string} unit
 */
export function describe(size, unit) {
  if (!size) return "The puzzle panics here or below.";
  /** @type {(field: Field, noun: string) => string} */
  const told = (field, noun) =>
    size[field] === 0 && size.accuracy !== "exact"
      ? `no ${noun} met`
      : `${figure(size, field)} ${noun}${size[field] === 1 ? "" : "s"}`;
  return `${told("nodes", unit)} below, ${told("solutions", "solution")}`;
}
