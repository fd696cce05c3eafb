import { parse } from 'csv-parse/sync';

export const readCsv = (text: string): Record<string, string>[] => parse(text, { bom: true, columns: true });
