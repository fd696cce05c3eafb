import { Box, Button, Card, Group, NativeSelect, SegmentedControl, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { getRouteApi } from '@tanstack/react-router';
import { type ReactNode, useMemo, useState } from 'react';
import { client, unwrap } from '../../api/client.js';
import { CsvButton } from '../../sharing/csv-button.js';
import { inProject, useProject } from '../../shell/project.js';
import { PageHeading } from '../../ui/page-heading.js';
import { Section } from '../../ui/section.js';
import { Loaded, LoadingState } from '../../ui/states.js';
import { counted } from '../../ui/words.js';
import { PointPicker } from '../funnels/point-picker.js';
import { JOURNEY_LENGTHS } from '../more-search.js';
import { formatNumber } from '../shared/formats.js';
import { Notes } from '../shared/marks.js';
import { RangePicker } from '../shared/range-picker.js';
import { useRange } from '../shared/range.js';
import { FlowDiagram } from './flow-diagram.js';
import { type Anchor, flowOf, type Pins, type Report, through } from './flow.js';
import { JourneyList, NoJourneys } from './journey-list.js';
import { pointOf, textOf } from './point.js';

const route = getRouteApi('/app/projects/$projectId/journeys');

const MOST_JOURNEYS = 500;
const LISTED = 10;
const PARTIAL = `Where it says “at least”, only the ${MOST_JOURNEYS} commonest ways to that step are counted, so figures may be higher.`;

export function JourneysPage(): ReactNode {
  const { anchor = 'start', at, steps = 4 } = route.useSearch();
  const navigate = route.useNavigate();
  const change = (fields: { anchor?: Anchor; at?: string; steps?: number }): void =>
    void navigate({ search: (search) => ({ ...search, ...fields }), resetScroll: false });

  const [draft, setDraft] = useState({ at, point: pointOf(at) });
  if (draft.at !== at) setDraft({ at, point: at ? pointOf(at) : { ...draft.point, value: '' } });

  const project = useProject();
  const [range] = useRange();
  const query = { ...range, [anchor]: at, limit: MOST_JOURNEYS };
  const needsEnd = anchor === 'end' && !at;
  const reports = useQuery({
    queryKey: ['journeys', project.id, query, steps],
    queryFn: ({ signal }) =>
      Promise.all(
        Array.from({ length: steps }, (_, index) => {
          const params = { ...inProject(project), query: { ...query, steps: index + 1 } };
          return unwrap(client.GET('/api/projects/{projectId}/journeys', { params, signal }));
        }),
      ),
    enabled: !needsEnd,
  });

  return (
    <>
      <PageHeading
        title="Journeys"
        description="Where visitors go from a page, click or event, and how they got there."
      >
        <RangePicker timezone={project.timezone} />
        <CsvButton
          title="Journeys"
          disabled={needsEnd}
          load={(csv) =>
            client.GET('/api/projects/{projectId}/journeys', {
              params: { ...inProject(project), query: { ...query, steps } },
              ...csv,
            })
          }
        />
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
        <Loaded query={reports} loading={<LoadingState rows={1} height={480} />}>
          {(data) => <Explorer key={JSON.stringify([query, steps])} reports={data} anchor={anchor} />}
        </Loaded>
      )}
    </>
  );
}

function Explorer({ reports, anchor }: { reports: Report[]; anchor: Anchor }): ReactNode {
  const { items, totalVisits, notes } = reports.at(-1) as Report;
  const [pins, setPins] = useState<Pins>(new Map());
  const columns = useMemo(() => flowOf(reports, anchor, pins), [reports, anchor, pins]);
  const longer = through(items, pins, anchor).filter(({ steps }) => steps.length > 1);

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
  const first = columns.find(({ distance }) => distance === 0);
  const followed = pins.size > 0 ? (first?.visits ?? 0) : totalVisits;
  return (
    <Stack>
      <Card component="section" aria-label="Flow">
        <FlowDiagram columns={columns} total={followed} anchor={anchor} pins={pins} onToggle={toggle} />
        <Group justify="space-between" gap="xs" mt="md" mih={30}>
          <Text size="xs" c="dimmed" flex="1 1 16rem" role="status">
            {pins.size > 0
              ? `${first?.isPartial ? 'At least ' : ''}${formatNumber(followed)} of ${counted(totalVisits, 'visit')} took the chosen steps.`
              : 'Choose a step to follow only the visits that took it.'}
          </Text>
          {pins.size > 0 && (
            <Button variant="default" size="xs" onClick={() => setPins(new Map())}>
              Show all visits
            </Button>
          )}
        </Group>
        <Notes notes={columns.some(({ isPartial }) => isPartial) ? [...notes, PARTIAL] : notes} />
      </Card>
      {longer.length > 0 && (
        <Section title="Commonest journeys" description="Of two steps or more.">
          <JourneyList journeys={longer.slice(0, LISTED)} totalVisits={totalVisits} />
        </Section>
      )}
    </Stack>
  );
}
