import { Button, NativeSelect, Table, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Section } from '../../ui/section.js';
import { LoadingState } from '../../ui/states.js';
import { SPLITS } from '../more-search.js';
import { dimensionLabel, valueLabel } from '../shared/dimensions.js';
import { formatDay, formatNumber, formatPercent } from '../shared/formats.js';
import type { FunnelReport, Split } from './funnels.js';
import classes from './funnels.module.css';

const FIRST_ROWS = 10;

interface Props {
  report: FunnelReport;
  split: Split;
  /** The report is still that of another split or range. */
  isLoading: boolean;
  onChange: (split: Split) => void;
}

export function Splits({ report, split, isLoading, onChange }: Props): ReactNode {
  return (
    <Section
      title="Who converts"
      description="Visitors at each step, by the visit in which they took the first."
      action={
        <NativeSelect
          aria-label="Split by"
          data={SPLITS.map((value) => ({ value, label: dimensionLabel(value) }))}
          value={split}
          onChange={(event) => onChange(event.currentTarget.value as Split)}
        />
      }
    >
      {isLoading ? <LoadingState rows={6} height={32} /> : <SplitTable report={report} split={split} />}
    </Section>
  );
}

function SplitTable({ report: { steps, groups = [] }, split }: { report: FunnelReport; split: Split }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (groups.length === 0) return <Text c="dimmed">Nobody took the first step in this range.</Text>;
  const rows = split === 'day' ? groups.toReversed() : groups;
  const shown = showsAll ? rows : rows.slice(0, FIRST_ROWS);
  const best = Math.max(...shown.map(({ conversionRate }) => conversionRate ?? 0)) || 1;
  return (
    <>
      <Table.ScrollContainer type="native" minWidth={0} tabIndex={0} role="group" aria-label="Splits">
        <Table className={classes.splits}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{dimensionLabel(split)}</Table.Th>
              <Table.Th>Conversion</Table.Th>
              {steps.map(({ name }, index) => (
                <Table.Th key={index} title={name}>
                  {name}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {shown.map(({ value, visitors, conversionRate }) => (
              <Table.Tr key={value}>
                <Table.Th scope="row">
                  {split === 'day' && value ? formatDay(value) : valueLabel(split, value)}
                </Table.Th>
                <Table.Td style={{ '--share': (conversionRate ?? 0) / best }}>{formatPercent(conversionRate)}</Table.Td>
                {visitors.map((count, index) => (
                  <Table.Td key={index}>{formatNumber(count)}</Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      {rows.length > FIRST_ROWS && (
        <Button variant="subtle" size="xs" mx="auto" mt="xs" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${rows.length}`}
        </Button>
      )}
    </>
  );
}
