export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** `clickProblem` reads "Click problem", and `dashboardId` "Dashboard". */
export function labelOf(identifier: string): string {
  const words = identifier.replace(/Ids?$/, '').replace(/[A-Z]/g, ' $&').replaceAll('_', ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The server's sentences quote names with straight marks, and the app's with curly ones. */
export const curlQuotes = (sentence: string): string => sentence.replace(/"([^"]*)"/g, '“$1”');
