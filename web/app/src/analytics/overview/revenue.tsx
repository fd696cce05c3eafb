import type { ReactNode } from 'react';
import { byAmount, formatRevenue, NO_FIGURE, type Revenue } from '../shared/formats.js';
import type { Row } from '../shared/metrics.js';

const MOST_OTHERS = 2;

const revenueOf = (row: Row | undefined): Revenue => (row?.revenue ?? {}) as Revenue;

/** Every currency of the rows. They cannot be added up, so the first, with the largest amount, is the one compared. */
export function currenciesOf(rows: Row[]): string[] {
  const amounts = rows.flatMap((row) => byAmount(revenueOf(row)));
  return [...new Set(amounts.sort(([, one], [, other]) => Number(other) - Number(one)).map(([currency]) => currency))];
}

export const amountIn = (currency: string, row: Row | undefined): string => revenueOf(row)[currency] ?? '0';

const rounded = ([currency, amount]: [string, string]): string =>
  Number(amount).toLocaleString('en', { style: 'currency', currency, notation: 'compact' });

/** A row's amounts in other currencies: rounded to fit, and in full on hover. */
export function OtherCurrencies({ row, besides }: { row: Row | undefined; besides: string }): ReactNode {
  const others = byAmount(revenueOf(row)).filter(([currency]) => currency !== besides);
  const shown = others.slice(0, MOST_OTHERS).map(rounded);
  if (others.length > MOST_OTHERS) shown.push('…');
  return <span title={formatRevenue(Object.fromEntries(others))}>{shown.join(' + ') || NO_FIGURE}</span>;
}
