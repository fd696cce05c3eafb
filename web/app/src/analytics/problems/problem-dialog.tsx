import { Button, Code, Divider, Group, SegmentedControl, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { api, client, type Schemas, unwrap } from '../../api/client.js';
import { ItemHistoryDialog } from '../../changes/item-history-dialog.js';
import { useHasRole, useProject } from '../../shell/project.js';
import { Dialog } from '../../ui/dialog.js';
import { Form } from '../../ui/form.js';
import { Loaded, LoadingState } from '../../ui/states.js';
import { notify } from '../../ui/toasts.js';
import { useApiForm } from '../../ui/use-api-form.js';
import { counted, labelOf } from '../../ui/words.js';
import { daysOf } from '../shared/days.js';
import { dimensionLabel, valueLabel } from '../shared/dimensions.js';
import { describeBucket, formatDay, formatDays, formatNumber } from '../shared/formats.js';
import { useRange } from '../shared/range.js';
import { RankedList } from '../shared/ranked-list.js';
import { TimeSeries } from '../shared/time-series.js';
import { elementName, KindIcon, KINDS, StatusBadge } from './problem-words.js';
import classes from './problems.module.css';
import { clicksOverTime } from './trend.js';

type Details = Schemas['ClickProblemDetailsDto'];

const PROBLEM = '/api/projects/{projectId}/click-problems/{clickProblemId}';
const MOST_BARS = 92;
const MOST_SHARES = 5;

export function ProblemDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const projectId = useProject().id;
  const [range] = useRange();
  const mayEdit = useHasRole('editor');
  const [showsHistory, setShowsHistory] = useState(false);
  const details = api.useQuery(
    'get',
    PROBLEM,
    { params: { path: { projectId, clickProblemId: id }, query: range } },
    { gcTime: 0 },
  );
  const name = details.data ? elementName(details.data) : 'Click problem';

  if (showsHistory) {
    return <ItemHistoryDialog projectId={projectId} itemId={id} name={name} onClose={() => setShowsHistory(false)} />;
  }
  return (
    <Dialog title={name} onClose={onClose} size="54rem">
      <Loaded query={details} loading={<LoadingState rows={3} height={140} />}>
        {(problem) => (
          <Stack gap="lg">
            <Group gap="sm">
              <KindIcon kind={problem.kind} />
              <Text size="sm" flex="1 1 12rem">
                <b>{KINDS[problem.kind].name}.</b> {KINDS[problem.kind].meaning}
              </Text>
              <StatusBadge {...problem} />
              <Button
                variant="default"
                size="xs"
                leftSection={<IconHistory size={14} aria-hidden />}
                onClick={() => setShowsHistory(true)}
              >
                History
              </Button>
            </Group>
            <Evidence problem={problem} />
            {mayEdit && <Divider color="var(--app-line)" />}
            {mayEdit ? (
              <StatusForm problem={problem} onClose={onClose} />
            ) : (
              problem.note && <Text size="sm">Note: {problem.note}</Text>
            )}
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}

function Evidence({ problem }: { problem: Details }): ReactNode {
  const { timezone } = useProject();
  const [range] = useRange();
  const bars = clicksOverTime(problem.trend ?? [], daysOf(range, timezone), MOST_BARS);
  const { tag, elementId, track, area } = problem.element;
  const facts = {
    Visitors: formatNumber(problem.visitors),
    Clicks: formatNumber(problem.clicks),
    'First seen': formatDay(problem.firstDay),
    'Last seen': formatDay(problem.lastDay),
  };
  return (
    <>
      <dl className={classes.facts}>
        {Object.entries(facts).map(([term, value]) => (
          <div key={term}>
            <dt>{term}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <TimeSeries
        label="Clicks over time"
        kind="bar"
        height={150}
        buckets={bars.map((days) => ({ ...describeBucket(days.from, 'day', timezone), label: formatDays(days) }))}
        series={[{ name: 'Clicks', values: bars.map(({ clicks }) => clicks) }]}
      />
      <Code block aria-label="Element" role="group" style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
        {`<${[tag, elementId && `id="${elementId}"`, track && `data-track="${track}"`].filter(Boolean).join(' ')}>`}
        {area && ` in ${area}`}
        {problem.message && `\n${problem.message}`}
      </Code>
      {problem.clicks > 0 && (
        <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="lg">
          <Shares dimension="path" shares={problem.pages} />
          <Shares dimension="browser" shares={problem.browsers} />
          <Shares dimension="device" shares={problem.devices} />
        </SimpleGrid>
      )}
    </>
  );
}

function Shares({ dimension, shares }: { dimension: string; shares: Schemas['ShareDto'][] }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const rows = (showsAll ? shares : shares.slice(0, MOST_SHARES)).map(({ value, clicks }) => ({
    key: value ?? '',
    label: valueLabel(dimension, value),
    size: clicks,
    figures: [formatNumber(clicks)],
  }));
  const heading = dimensionLabel(dimension);
  return (
    <div>
      <RankedList heading={heading} columns={['Clicks']} rows={rows} />
      {shares.length > MOST_SHARES && (
        <Button variant="subtle" size="compact-xs" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer' : `Show all ${counted(shares.length, heading.toLowerCase())}`}
        </Button>
      )}
    </div>
  );
}

const statusOf = ({ status, reopened }: Details): Details['status'] => (reopened ? 'open' : status);

function StatusForm({ problem, onClose }: { problem: Details; onClose: () => void }): ReactNode {
  const params = { path: { projectId: useProject().id, clickProblemId: problem.id } };
  const { form, submission } = useApiForm({
    initialValues: { status: statusOf(problem), note: problem.note ?? '' },
    // The call needs a status, so a note on its own goes with the newest one.
    send: async (_values, { note, status }) => {
      status ??= statusOf(await unwrap(client.GET(PROBLEM, { params })));
      return client.PUT(`${PROBLEM}/status`, { params, body: { status, note } });
    },
    onDone: () => {
      notify(form.isDirty('status') ? `Marked as ${form.values.status}` : 'Note saved');
      onClose();
    },
  });
  return (
    <Form submission={submission} action="Save" disabled={!form.isDirty()} onCancel={onClose}>
      <Group gap="xs" align="start">
        <SegmentedControl
          aria-label="Mark as"
          data={['open', 'fixed', 'ignored'].map((value) => ({ value, label: labelOf(value) }))}
          {...form.getInputProps('status')}
        />
        <TextInput aria-label="Note" placeholder="Add a note" flex="1 1 14rem" {...form.getInputProps('note')} />
      </Group>
    </Form>
  );
}
