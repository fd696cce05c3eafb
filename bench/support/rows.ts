/** A line of the printed table. One with a target says whether it is `met`. */
export interface Row {
  measure: string;
  figure: string;
  target?: string;
  met?: boolean;
}

export const number = (value: number) =>
  value.toLocaleString('en', value < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
export const ms = (value: number) => `${number(value)} ms`;

export function toMarkdown({ measure, figure, target = '', met }: Row) {
  return `| ${measure} | ${figure} | ${target} | ${met === undefined ? '' : met ? 'met' : '**missed**'} |`;
}
