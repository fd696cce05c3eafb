// Revenue is added up in millionths, the finest that an event may state.
const PLACES = 6;

export function toMillionths(amount: string): bigint {
  const [whole, fraction = ''] = amount.split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0'));
}

/** As PostgreSQL reads a `numeric`. */
export const fromMillionths = (millionths: bigint): string => `${millionths}e-${PLACES}`;
