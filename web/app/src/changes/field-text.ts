import { curlQuotes } from '../ui/words.js';

/** Whether the server puts this field into words, quoting its parts. The others are someone's own text. */
export const isPhrase = (field: string): boolean => ['conditions', 'steps', 'query'].includes(field);

export const fieldText = (field: string, text: string | null): string | null =>
  text && isPhrase(field) ? curlQuotes(text) : text;
