import { Box, Button, Card, Group, NativeSelect, SegmentedControl, Stack, Text } from '@mantine/core';
import { getRouteApi } from '@tanstack/react-router';
import { type ReactNode, useMemo, useState } from 'react';
import { api, type Schemas } from '../../api/client.js';
import { inProject, useProject } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { Section } from '../../ui/section.js';
import { Loaded, LoadingState } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { PointPicker } from '../funnels/point-picker.js';
import { JOURNEY_LENGTHS } from '../more-search.js';
import { formatNumber, formatPercent } from '../shared/formats.js';
import { Notes } from '../shared/marks.js';
import { RangePicker } from '../shared/range-picker.js';
import { useRange } from '../shared/range.js';
import { FlowDiagram } from './flow-diagram.js';
import { type Anchor, flowOf, type Pins, through, visitsOf } from './flow.js';
import { JourneyList, NoJourneys } from './journey-list.js';
import { pointOf, textOf } from './point.js';

const route = getRouteApi('/app/projects/$projectId/journeys');

const MOST_JOURNEYS = 500;
const ROWS = 7;
const LISTED = 10;

export function JourneysPage(): ReactNode {
  const { anchor = 'start', at, steps = 4 } = route.useSearch();
  const navigate = route.useNavigate();
  const change = (fields: { anchor?: Anchor; at?: string; steps?: number }): void =>
    void navigate({ search: (search) => ({ ...search, ...fields }), resetScroll: false });

  const [draft, setDraft] = useState({ at, point: pointOf(at) });
  if (draft.at !== at) setDraft({ at, point: pointOf(at) });

  const project = useProject();
  const [range] = useRange();
  const query = { ...range, [anchor]: at, steps, limit: MOST_JOURNEYS };
  const needsEnd = anchor === 'end' && !at;
  const journeys = api.useQuery(
    'get',
    '/api/projects/{projectId}/journeys',
    { params: { ...inProject(project), query } },
    { enabled: !needsEnd },
  );

  return (
    <>
      <PageHeading
        title="Journeys"
        description="Where visitors go from a page, click or event, and how they got there."
      >
        <RangePicker timezone={project.timezone} />
      </PageHeading>
      <Group gap="xs" mb="md">
        <SegmentedControl<Anchor>
          aria-label="Direction"
          data={[
            { value: 'start', label: 'Starting at' },
            { value: 'end', label: 'Leading to' },
          ]}
          value={anchor}
          onChange={(next) => change({ anchor: next })}
        />
        <NativeSelect
          aria-label="Length"
          data={JOURNEY_LENGTHS.map((length) => ({ value: String(length), label: `${length} steps` }))}
          value={steps}
          onChange={(event) => change({ steps: Number(event.currentTarget.value) })}
        />
        <Box flex="1 1 20rem" maw="28rem" miw={0}>
          <PointPicker
            label={`the ${anchor}`}
            whenEmpty={anchor === 'start' ? 'Wherever a visit begins' : 'Choose where they lead'}
            point={draft.point}
            onChange={(point) => setDraft({ at, point })}
            onSettle={(point) => change({ at: textOf(point) })}
          />
        </Box>
      </Group>
      {needsEnd ? (
        <Card>
          <NoJourneys title="Choose an end" description="Pick a page, click or event to see what led up to it." />
        </Card>
      ) : (
        <Loaded query={journeys} loading={<LoadingState rows={1} height={480} />}>
          {(report) => <Explorer key={JSON.stringify(query)} report={report} anchor={anchor} length={steps} />}
        </Loaded>
      )}
    </>
  );
}

interface ExplorerProps {
  report: Schemas['JourneysDto'];
  anchor: Anchor;
  length: number;
}

function Explorer({ report: { items, totalVisits, notes }, anchor, length }: ExplorerProps): ReactNode {
  const [pins, setPins] = useState<Pins>(new Map());
  const journeys = useMemo(() => through(items, pins, anchor), [items, pins, anchor]);
  const columns = useMemo(() => flowOf(journeys, { anchor, length, rows: ROWS }), [journeys, anchor, length]);

  function toggle(distance: number, key: string): void {
    const next = new Map(pins);
    if (!next.delete(distance)) next.set(distance, key);
    setPins(next);
  }

  if (items.length === 0) {
    return (
      <Card>
        <NoJourneys />
      </Card>
    );
  }
  const listedVisits = visitsOf(items);
  return (
    <Stack>
      <Card component="section" aria-label="Flow">
        <FlowDiagram columns={columns} anchor={anchor} pins={pins} onToggle={toggle} />
        <Group justify="space-between" gap="xs" mt="md" mih={30}>
          <Text size="xs" c="dimmed" flex="1 1 16rem" role="status">
            {pins.size > 0
              ? `${formatNumber(visitsOf(journeys))} of ${counted(listedVisits, 'visit')} took the chosen steps.`
              : 'Choose a step to follow only the visits that took it.'}{' '}
            {listedVisits < totalVisits &&
              `Shown are the ${items.length} commonest journeys: ${formatPercent(listedVisits / totalVisits)} of ${counted(totalVisits, 'visit')}. `}
          </Text>
          {pins.size > 0 && (
            <Button variant="default" size="xs" onClick={() => setPins(new Map())}>
              Show all visits
            </Button>
          )}
        </Group>
        <Notes notes={notes} />
      </Card>
      <Section title="Commonest journeys">
        <JourneyList journeys={journeys.slice(0, LISTED)} totalVisits={totalVisits} />
      </Section>
    </Stack>
  );
}
