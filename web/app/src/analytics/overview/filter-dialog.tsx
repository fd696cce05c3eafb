import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, type SyntheticEvent, useId, useState } from 'react';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { dimensionLabel, valueLabel } from '../shared/dimensions.js';
import { asOptions, type Op, OP_LABELS } from '../shared/operators.js';
import { useRange } from '../shared/range.js';
import { reportQuery } from '../shared/report-source.js';
import { FILTER_FIELDS, useFilters } from './filters.js';
import { useOverview } from './overview-context.js';

// A feature is filtered by its id, which nobody types: its row sets that filter.
const FIELDS = FILTER_FIELDS.filter((field) => field !== 'rule').map((value) => ({
  value,
  label: dimensionLabel(value),
}));

export function FilterDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [filters, setFilters] = useFilters();
  const [range] = useRange();
  const [field, setField] = useState('path');
  const [op, setOp] = useState<Op>('equals');
  const [text, setText] = useState('');
  const listId = useId();

  const { data } = useQuery(reportQuery(useOverview().source, { ...range, metrics: ['visitors'], groupBy: [field] }));
  const known = (data?.rows ?? []).map((row) => row[field] as string | null);
  const byLabel = new Map(known.map((value) => [valueLabel(field, value), value]));

  function onSubmit(event: SyntheticEvent): void {
    event.preventDefault();
    const isKnown = (op === 'equals' || op === 'notEquals') && byLabel.has(text);
    setFilters([...filters, { field, op, value: isKnown ? (byLabel.get(text) ?? null) : text }]);
    onClose();
  }
  return (
    <Dialog title="Add a filter" onClose={onClose}>
      <Form submission={{ onSubmit, isPending: false, error: null }} action="Apply" onCancel={onClose}>
        <SimpleGrid cols={2} spacing="xs">
          <NativeSelect
            label="Dimension"
            data={FIELDS}
            data-autofocus
            value={field}
            onChange={({ target }) => setField(target.value)}
          />
          <NativeSelect
            label="Comparison"
            data={asOptions(OP_LABELS)}
            value={op}
            onChange={({ target }) => setOp(target.value as Op)}
          />
        </SimpleGrid>
        <TextInput
          label="Value"
          description={op === 'matches' ? '* stands for any text.' : undefined}
          required
          autoComplete="off"
          list={listId}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <datalist id={listId}>
          {[...byLabel.keys()].map((label) => (
            <option key={label} value={label} />
          ))}
        </datalist>
      </Form>
    </Dialog>
  );
}
