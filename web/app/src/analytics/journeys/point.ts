import type { Point } from '../funnels/steps.js';

/** Reads `/path`, `rule:<id>` or `event:<name>`. */
export function pointOf(text = ''): Point {
  const [, type, value] = /^(rule|event):(.*)$/s.exec(text) ?? [];
  return value === undefined ? { type: 'page', value: text } : { type: type as Point['type'], value };
}

export function textOf({ type, value }: Point): string | undefined {
  if (!value.trim()) return undefined;
  return type === 'page' ? value.trim().replace(/^\/?/, '/') : `${type}:${value}`;
}
