import { ActionIcon, Button, Group, Input, MultiSelect, NativeSelect, Stack } from '@mantine/core';
import { IconPlus, IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { api } from '../../../api/client.js';
import { inProject, useProject } from '../../../shell/project.js';
import { labelOf } from '../../../ui/words.js';
import { ValuePicker } from '../../funnels/point-picker.js';
import { dimensionLabel, PROP } from '../../shared/dimensions.js';
import { type Metric, METRIC_LABELS } from '../../shared/metrics.js';
import { asOptions, OP_LABELS } from '../../shared/operators.js';
import { TIME_UNITS } from '../widgets/stats.js';
import type { Draft, Filter } from './draft.js';

const DIMENSIONS = {
  Time: TIME_UNITS,
  Pages: ['path', 'host', 'query', 'entryPath', 'exitPath'],
  Sources: ['source', 'channel', 'referrer', 'utmSource', 'utmMedium', 'utmCampaign', 'utmContent', 'utmTerm'],
  Visitors: ['country', 'device', 'browser', 'os', 'language'],
  Actions: ['rule', 'event'],
};

const CHARTS = ['line', 'area', 'bar', 'pie', 'table', 'number'];

/** The last two stand for `equals` and `notEquals` with the value `null`. */
const COMPARISONS = {
  ...OP_LABELS,
  'equals null': 'is unknown',
  'notEquals null': 'is known',
};

type Choices = { group: string; items: { value: string; label: string }[] }[];

function useDimensions({ groupBy, filters }: Draft): Choices {
  const events = api.useQuery('get', '/api/projects/{projectId}/events', { params: inProject(useProject()) });
  const seen = events.data?.items.flatMap(({ properties }) => properties.map(({ key }) => PROP + key)) ?? [];
  const inUse = [...groupBy, ...filters.map(({ field }) => field)].filter((field) => field.startsWith(PROP));
  return Object.entries({ ...DIMENSIONS, 'Event properties': [...new Set([...seen, ...inUse])] })
    .filter(([, values]) => values.length > 0)
    .map(([group, values]) => ({ group, items: values.map((value) => ({ value, label: dimensionLabel(value) })) }));
}

export function StatsFields({
  draft,
  onChange,
}: {
  draft: Draft;
  onChange: (fields: Partial<Draft>) => void;
}): ReactNode {
  const dimensions = useDimensions(draft);
  const { filters } = draft;
  return (
    <>
      <MultiSelect
        label="Metrics"
        data={Object.entries(METRIC_LABELS).map(([value, label]) => ({ value: value as Metric, label }))}
        value={draft.metrics}
        onChange={(metrics) => onChange({ metrics })}
      />
      <Group gap="xs" align="start">
        <MultiSelect
          label="Group by"
          flex="1 1 12rem"
          placeholder={draft.groupBy.length === 0 ? 'Nothing: totals' : undefined}
          searchable
          data={dimensions}
          value={draft.groupBy}
          onChange={(groupBy) => onChange({ groupBy })}
        />
        <NativeSelect
          label="Chart"
          disabled={draft.groupBy.length === 0}
          data={[{ value: '', label: 'Automatic' }, ...CHARTS.map((value) => ({ value, label: labelOf(value) }))]}
          value={draft.chart ?? ''}
          onChange={(event) => onChange({ chart: (event.currentTarget.value || undefined) as Draft['chart'] })}
        />
      </Group>
      <Stack gap={6} role="group" aria-label="Filters">
        {filters.length > 0 && <Input.Label component="div">Filters</Input.Label>}
        {filters.map((filter, index) => (
          <FilterFields
            key={index}
            label={`filter ${index + 1}`}
            filter={filter}
            dimensions={dimensions}
            onChange={(next) => onChange({ filters: next ? filters.with(index, next) : filters.toSpliced(index, 1) })}
          />
        ))}
        <Button
          variant="light"
          size="xs"
          mr="auto"
          leftSection={<IconPlus size={14} aria-hidden />}
          onClick={() => onChange({ filters: [...filters, { field: 'path', op: 'equals', value: '' }] })}
        >
          Add filter
        </Button>
      </Stack>
    </>
  );
}

interface FilterProps {
  label: string;
  filter: Filter;
  dimensions: Choices;
  /** Without a filter, it is removed. */
  onChange: (filter?: Filter) => void;
}

function FilterFields({ label, filter, dimensions, onChange }: FilterProps): ReactNode {
  const { field, op, value } = filter;
  // A rule is named by its id, of which no part means anything.
  const comparisons = asOptions(COMPARISONS).slice(0, field === 'rule' ? 2 : undefined);
  return (
    <Group gap={6}>
      <NativeSelect
        aria-label={`Field of ${label}`}
        w="8.5rem"
        data={dimensions}
        value={field}
        onChange={(event) => onChange({ field: event.currentTarget.value, op: 'equals', value: '' })}
      />
      <NativeSelect
        aria-label={`Comparison of ${label}`}
        data={comparisons}
        value={value === null ? `${op} null` : op}
        onChange={(event) => {
          const [next, isNull] = event.currentTarget.value.split(' ');
          onChange({ field, op: next as Filter['op'], value: isNull ? null : (value ?? '') });
        }}
      />
      {value !== null && (
        <ValuePicker
          aria-label={`Value of ${label}`}
          required
          dimension={field}
          value={value}
          onChange={(text) => onChange({ ...filter, value: text })}
        />
      )}
      <ActionIcon variant="subtle" color="gray" aria-label={`Remove ${label}`} onClick={() => onChange()}>
        <IconX size={16} aria-hidden />
      </ActionIcon>
    </Group>
  );
}
