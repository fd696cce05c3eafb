import type { CsvExport } from '../platform/csv/csv.decorator.js';
import { notesOf, type Table } from '../platform/csv/table.js';
import type { JourneysDto, JourneyStepDto } from './journey.dto.js';

const cellsOf = ({ name, type }: JourneyStepDto, index: number): [string, string][] => [
  [`step${index + 1}`, name],
  [`step${index + 1}Type`, type],
];

export function journeysTable(report: JourneysDto): Table {
  const { items, totalVisits } = report;
  const rows = items.map(({ steps, visits }) => ({ visits, ...Object.fromEntries(steps.flatMap(cellsOf)) }));
  const listedVisits = items.reduce((sum, { visits }) => sum + visits, 0);
  const notes = notesOf(report);
  if (listedVisits < totalVisits) notes.unshift(`Incomplete: these are ${listedVisits} of ${totalVisits} visits.`);
  return { columns: [...new Set(['visits', ...rows.flatMap((row) => Object.keys(row))])], rows, notes };
}

export const JOURNEYS_CSV: CsvExport<JourneysDto> = { name: 'journeys', limit: 500, table: journeysTable };
