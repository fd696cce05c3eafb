import type { CsvExport } from '../../platform/csv/csv.decorator.js';
import { notesOf, stack, type Table } from '../../platform/csv/table.js';
import { counted } from '../../setup-runs/words.js';
import type { FunnelReportDto, FunnelSplitDto } from './funnel-report.dto.js';

export function funnelTable(report: FunnelReportDto, { groupBy }: FunnelSplitDto = {}): Table {
  const { countedDays, missingDays, groups } = report;
  const notes = notesOf(report);
  if (missingDays.length > 0) {
    const days = counted(countedDays + missingDays.length, 'day');
    notes.unshift(`Incomplete: counted on ${countedDays} of ${days}. The others are unknown, not zero.`);
  }
  const steps = report.steps.map(({ name, ...figures }, index) => ({
    step: index + 1,
    name,
    ...(countedDays > 0 && figures),
  }));
  const totals = { columns: ['step', 'name', 'visitors', 'dropOff', 'dropOffRate', 'conversionRate'], rows: steps };
  if (!groups || !groupBy) return { ...totals, notes };

  const rows = groups.flatMap(({ value, visitors }) =>
    steps.map(({ step, name }, index) => ({ [groupBy]: value, step, name, visitors: visitors[index] })),
  );
  return stack(
    'section',
    [
      ['steps', { ...totals, notes: [] }],
      ['groups', { columns: [groupBy, 'step', 'name', 'visitors'], rows, notes: [] }],
    ],
    notes,
  );
}

export const FUNNEL_CSV: CsvExport<FunnelReportDto, FunnelSplitDto> = {
  name: 'funnel',
  limit: 500,
  table: funnelTable,
};
