import type { CsvExport } from '../platform/csv/csv.decorator.js';
import { notesOfPage, type Table } from '../platform/csv/table.js';
import type { ClickProblemPageDto } from './click-problem.dto.js';

export const problemsTable = (page: ClickProblemPageDto, { cursor }: { cursor?: string } = {}): Table => ({
  columns: [
    ...['kind', 'tag', 'text', 'elementId', 'area', 'track', 'path', 'pageCount'],
    ...['clicks', 'visitors', 'status', 'reopened', 'statusNote'],
  ],
  rows: page.items.map(({ element, note, ...problem }) => ({ ...problem, ...element, statusNote: note })),
  notes: notesOfPage(page, cursor),
});

export const CLICK_PROBLEMS_CSV: CsvExport<ClickProblemPageDto, { cursor?: string }> = {
  name: 'click-problems',
  limit: 500,
  table: problemsTable,
};
