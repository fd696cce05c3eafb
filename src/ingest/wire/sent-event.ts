// These are checked by plain code, because class-validator takes longer over an event than storing it does.
import { PROBLEM_KINDS, type ProblemKind } from '../../click-problems/problem-kind.js';
import { Drop } from '../drops.js';

export const EVENT_TYPES = ['pageview', 'click', 'problem', 'custom'] as const;
const ELEMENT_FIELDS = ['tag', 'text', 'elementId', 'href', 'area', 'track'] as const;
export const MAX_PROPS = 30;

export type SentElement = Partial<Record<(typeof ELEMENT_FIELDS)[number], string | null>>;

/** An event of the right shape, not yet scrubbed. An optional field may be `null`. */
export interface SentEvent {
  type: (typeof EVENT_TYPES)[number];
  url?: string | null;
  referrer?: string | null;
  ageMs?: number | null;
  element?: SentElement;
  kind?: ProblemKind;
  message?: string | null;
  name?: string;
  props?: Record<string, string | number | boolean | null> | null;
  revenue?: { amount: number | string; currency: string } | null;
}

type Json = Record<string, unknown>;
/**
 * What is wrong with a value, to be appended to its name: ` must be text` or `.tag must be text`.
 * It never quotes the value, which is not scrubbed.
 */
type Check = (value: unknown) => string | undefined;

export const isObject = (value: unknown): value is Json =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
export const isAbsent = (value: unknown): value is null | undefined => value === undefined || value === null;

/** Up to 12 digits before the point and 6 after it, or nothing. A number loses the noise of binary fractions. */
export function decimalAmount(amount: unknown): string | undefined {
  const text = typeof amount === 'number' ? String(Number(amount.toFixed(6))) : amount;
  return typeof text === 'string' && /^-?\d{1,12}(\.\d{1,6})?$/.test(text) ? text : undefined;
}

const must =
  (holds: (value: unknown) => boolean, fault: string): Check =>
  (value) =>
    holds(value) ? undefined : ` must be ${fault}`;
const optional =
  (check: Check): Check =>
  (value) =>
    isAbsent(value) ? undefined : check(value);
const oneOf = (choices: readonly unknown[]): Check =>
  must((value) => choices.includes(value), `one of ${choices.join(', ')}`);

function object(checks: Record<string, Check>): Check {
  const entries = Object.entries(checks);
  const unknownField = ` takes only the fields ${Object.keys(checks).join(', ')}`;
  return (value) => {
    if (!isObject(value)) return ' must be an object';
    for (const field in value) if (!Object.hasOwn(checks, field) && !isAbsent(value[field])) return unknownField;
    for (const [field, check] of entries) {
      const fault = check(value[field]);
      if (fault) return `.${field}${fault}`;
    }
    return undefined;
  };
}

const text = must((value) => typeof value === 'string', 'text');
const element = object(Object.fromEntries(ELEMENT_FIELDS.map((field) => [field, optional(text)])));
const props = must(
  (value) =>
    isObject(value) &&
    Object.keys(value).length <= MAX_PROPS &&
    Object.values(value).every((prop) => prop === null || typeof prop !== 'object'),
  `an object of at most ${MAX_PROPS} texts, numbers or booleans`,
);
const revenue = object({
  amount: must((value) => decimalAmount(value) !== undefined, 'a decimal of up to 12 digits and 6 decimal places'),
  currency: must((value) => typeof value === 'string' && /^[a-z]{3}$/i.test(value), 'a code such as EUR'),
});

const type = oneOf(EVENT_TYPES);
const common = { type, url: text, referrer: optional(text), ageMs: optional(must(Number.isFinite, 'a number')) };
const SHAPES: Record<SentEvent['type'], Check> = {
  pageview: object(common),
  click: object({ ...common, element }),
  problem: object({ ...common, kind: oneOf(PROBLEM_KINDS), element, message: optional(text) }),
  custom: object({ ...common, url: optional(text), name: text, props: optional(props), revenue: optional(revenue) }),
};

export function parseEvent(value: unknown): SentEvent | Drop {
  if (!isObject(value)) return new Drop('invalid', 'an event must be an object');
  const typeFault = type(value.type);
  if (typeFault) return new Drop('invalid', `type${typeFault}`);

  const event = value as unknown as SentEvent;
  const fault = SHAPES[event.type](event);
  return fault ? new Drop('invalid', event.type + fault) : event;
}
